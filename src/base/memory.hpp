// Every allocation of an engine goes through its Memory, and so through the game's allocator.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "thud/engine.h"

namespace thud {

class Memory {
 public:
  explicit Memory(thud_allocator hooks = {}) : hooks_(hooks) {}

  void* allocate(std::size_t bytes, std::size_t alignment) {
    void* block = hooks_.allocate != nullptr ? hooks_.allocate(hooks_.user, bytes, alignment)
                                             : ::operator new(bytes, std::align_val_t{alignment});
    if (block == nullptr) throw std::bad_alloc();
    held_.fetch_add(bytes, std::memory_order_relaxed);
    return block;
  }

  void release(void* block, std::size_t bytes, std::size_t alignment) noexcept {
    held_.fetch_sub(bytes, std::memory_order_relaxed);
    if (hooks_.allocate != nullptr) {
      hooks_.release(hooks_.user, block, bytes, alignment);
    } else {
      ::operator delete(block, std::align_val_t{alignment});
    }
  }

  std::size_t held() const { return held_.load(std::memory_order_relaxed); }
  thud_allocator hooks() const { return hooks_; }

 private:
  thud_allocator hooks_;
  std::atomic<std::size_t> held_{0};
};

// Converts from a Memory, so that a container is made as `Vector<int> numbers{memory}`.
template <typename T>
class Allocator {
 public:
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Allocator(Memory& memory) : memory_(&memory) {}
  template <typename U>
  Allocator(const Allocator<U>& other) : memory_(&other.memory()) {}

  T* allocate(std::size_t count) { return static_cast<T*>(memory_->allocate(count * kSize, alignof(T))); }
  void deallocate(T* block, std::size_t count) noexcept {
    memory_->release(block, count * kSize, alignof(T));
  }

  Memory& memory() const { return *memory_; }
  bool operator==(const Allocator&) const = default;

 private:
  static constexpr std::size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer
  Memory* memory_;
};

// This is a struct and not an alias so that its default constructor can be deleted. GCC 12 otherwise tries to
// compile that constructor for any aggregate that holds a Vector, and fails.
template <typename T>
struct Vector : std::vector<T, Allocator<T>> {
  using std::vector<T, Allocator<T>>::vector;
  Vector() = delete;
};

template <typename K, typename T>
using Map = std::unordered_map<K, T, std::hash<K>, std::equal_to<K>, Allocator<std::pair<const K, T>>>;

// Gives an empty vector that can take `capacity` items without allocating again.
template <typename T>
Vector<T> reserved(Memory& memory, std::size_t capacity) {
  Vector<T> items(memory);
  items.reserve(capacity);
  return items;
}

template <typename T>
struct Deleter {
  Memory* memory = nullptr;
  void operator()(T* object) const noexcept {
    object->~T();
    memory->release(object, sizeof(T), alignof(T));
  }
};

// A unique_ptr to an object in an engine's Memory. make_owned creates one.
template <typename T>
using Owned = std::unique_ptr<T, Deleter<T>>;

template <typename T, typename... Arguments>
Owned<T> make_owned(Memory& memory, Arguments&&... arguments) {
  void* block = memory.allocate(sizeof(T), alignof(T));
  try {
    return Owned<T>(new (block) T(std::forward<Arguments>(arguments)...), {&memory});
  } catch (...) {
    memory.release(block, sizeof(T), alignof(T));
    throw;
  }
}

}  // namespace thud
