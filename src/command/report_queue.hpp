// The reports of one kind that wait for an update. The inbox's lock guards every call.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "base/capacity.hpp"
#include "voice/ranking.hpp"

namespace thud::engine {

// An update works on the front of the one buffer, while reports from other threads go on arriving behind it.
// That takes about half the memory of two buffers.
template <typename T>
class ReportQueue {
 public:
  ReportQueue(Memory& memory, Capacity limit)
      : capacity(limit), items_(limit.size + limit.size / kSpareShare, T{}, memory) {}

  // When the queue is full, the result is the report that was left out, which may be an earlier one.
  template <typename RankOf>
  std::optional<T> add(const T& report, RankOf rank_of) {
    if (end_ < items_.size() && capacity.has_room(end_ - first_)) {
      items_[end_++] = report;
      is_heap_ = false;
      return std::nullopt;
    }
    return voice::displace_weakest(std::span(items_.data() + first_, end_ - first_), is_heap_, report,
                                   rank_of);
  }

  // Call this when the ranks of the reports may have changed.
  void rank_again() { is_heap_ = false; }

  // The caller may use and reorder these without the lock until it calls `release`.
  std::span<T> take() {
    first_ = end_;
    is_heap_ = false;
    return {items_.data(), first_};
  }

  // Frees what was taken, but for `kept`, a part of it that waits for the next update.
  void release(std::span<const T> kept) {
    T* const front = items_.data();
    T* const arrived =
        kept.data() == front ? front + kept.size() : std::copy(kept.begin(), kept.end(), front);
    if (arrived != front + first_) std::copy(front + first_, front + end_, arrived);
    end_ = kept.size() + (end_ - first_);
    first_ = 0;
    is_heap_ = false;
  }

  Capacity capacity;

 private:
  // This fraction more is kept, so that reports still arrive while an update works on a full queue.
  static constexpr std::uint32_t kSpareShare = 32;

  Vector<T> items_;
  std::size_t first_ = 0;  // of those that are arriving
  std::size_t end_ = 0;
  bool is_heap_ = false;
};

}  // namespace thud::engine
