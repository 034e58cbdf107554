// A triple buffer: one thread publishes whole values, and another reads the newest. Neither ever waits.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace thud {

template <typename T>
class TripleBuffer {
 public:
  explicit TripleBuffer(const T& first) : values_{first, first, first} {}

  // For the writing thread. The draft holds some older value, so overwrite all of it before publishing.
  T& draft() { return values_[draft_]; }
  void publish() { draft_ = between_.exchange(draft_ | kFresh, std::memory_order_acq_rel) & ~kFresh; }

  // For the reading thread. Takes the newest published value, and returns true if there was a new one.
  bool refresh() {
    if ((between_.load(std::memory_order_relaxed) & kFresh) == 0) return false;
    read_ = between_.exchange(read_, std::memory_order_acq_rel) & ~kFresh;
    return true;
  }
  const T& value() const { return values_[read_]; }

 private:
  static constexpr std::uint32_t kFresh =
      4;  // a bit beside the index in between_: the reader has not taken it yet

  std::array<T, 3> values_;
  std::uint32_t draft_ = 0;
  std::atomic<std::uint32_t> between_{1};
  std::uint32_t read_ = 2;
};

}  // namespace thud
