// A lock-free ring buffer with one producer thread and one consumer thread.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "base/memory.hpp"

namespace thud {

// It does not check for overflow, so its users must make sure that it never holds more than `capacity` items.
template <typename T>
class Ring {
 public:
  Ring(Memory& memory, std::uint32_t capacity) : items_(std::bit_ceil(capacity), T{}, memory) {}

  void push(T item) {
    const std::uint32_t at = pushed_.load(std::memory_order_relaxed);
    items_[at & (items_.size() - 1)] = item;
    pushed_.store(at + 1, std::memory_order_release);
  }

  // The number of items that have ever been pushed, which wraps around at 2^32.
  std::uint32_t pushed() const { return pushed_.load(std::memory_order_acquire); }

  // Gives `take` every remaining item that had been pushed when pushed() returned `count`.
  template <typename Take>
  void pop_until(std::uint32_t count, Take take) {
    while (popped_ != count) take(items_[popped_++ & (items_.size() - 1)]);
  }

 private:
  Vector<T> items_;
  std::atomic<std::uint32_t> pushed_{0};
  std::uint32_t popped_ = 0;
};

}  // namespace thud
