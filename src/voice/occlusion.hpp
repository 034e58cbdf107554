// How far walls hide each source, as the game has said, for as long as that source lasts.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"

namespace thud::voice {

class Occlusion {
 public:
  explicit Occlusion(Memory& memory) : entries_(memory) {}

  // `epoch` places the call among the walkers' reports, which take effect later than it does.
  void set(thud_source_type type, Key source, float amount, std::uint64_t epoch) {
    if (amount == 0) return clear(type, source);
    entries_[hash_of(type, source)] = {.source = source, .epoch = epoch, .type = type, .amount = amount};
  }

  // Forgets the source's occlusion, unless it was set after `epoch` and so belongs to the key's next owner.
  void clear(thud_source_type type, Key source, std::uint64_t epoch = UINT64_MAX) {
    const auto found = entries_.find(hash_of(type, source));
    if (found != entries_.end() && found->second.epoch <= epoch) entries_.erase(found);
  }

  float amount(thud_source_type type, Key source) const {
    if (entries_.empty()) return 0;
    const auto found = entries_.find(hash_of(type, source));
    return found != entries_.end() ? found->second.amount : 0;
  }

  // Forgets walkers and played sounds that have gone without being removed. `exists(type, source)` says
  // whether one is there at the end of an update of `dt` seconds. Objects last until the game removes them.
  template <typename Exists>
  void forget_absent(float dt, Exists exists) {
    for (auto place = entries_.begin(); place != entries_.end();) {
      Entry& entry = place->second;
      const bool present = entry.type == THUD_SOURCE_OBJECT || exists(entry.type, entry.source);
      const bool has_ended = entry.type == THUD_SOURCE_PLAY && entry.was_present && !present;
      entry.was_present = present;
      entry.absent_for = present ? 0 : entry.absent_for + dt;
      place = has_ended || entry.absent_for > kLongestAbsence ? entries_.erase(place) : std::next(place);
    }
  }

 private:
  // Seconds of game time for which an occlusion waits for a source that is not there.
  static constexpr float kLongestAbsence = 10;

  struct Entry {
    Key source;
    std::uint64_t epoch;
    thud_source_type type;
    float amount;
    float absent_for = 0;
    bool was_present = false;
  };

  Map<std::uint64_t, Entry> entries_;
};

}  // namespace thud::voice
