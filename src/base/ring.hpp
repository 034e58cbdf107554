// A queue from one thread to one other. Neither ever waits.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "base/memory.hpp"

namespace thud {

// It has no full state: the caller never has more than `capacity` items in it.
template <typename T>
class Ring {
 public:
  Ring(Memory& memory, std::uint32_t capacity) : items_(std::bit_ceil(capacity), T{}, memory) {}

  void push(T item) {
    const std::uint32_t at = pushed_.load(std::memory_order_relaxed);
    items_[at & (items_.size() - 1)] = item;
    pushed_.store(at + 1, std::memory_order_release);
  }

  // How many have ever been pushed. It wraps.
  std::uint32_t pushed() const { return pushed_.load(std::memory_order_acquire); }

  // Takes items until `count`, an earlier value of pushed(), have been taken.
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
