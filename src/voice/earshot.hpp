// Estimates how loud something would be at the nearest listener before its surface, and so its sound, is
// known. It is a small value, so that the inbox can keep a copy for the threads that report.
#pragma once

#include <array>
#include <cstdint>

#include "bank/bank.hpp"
#include "base/space.hpp"
#include "thud/mixing.h"
#include "voice/ranking.hpp"

namespace thud::voice {

// The gain of a sound at a distance in metres. Each curve reaches 0 at the far end of `range`.
float distance_gain(Range range, bank::Falloff falloff, float distance);

class Earshot {
 public:
  // Groups of a bank's sounds, each of which carries as far as the furthest of its members.
  enum class Family : std::uint8_t { kFootsteps, kImpacts, kLoops, kAny };

  explicit Earshot(Space space) : space_(space) {}

  void set_bank(const bank::Bank& bank);
  const bank::Bank& bank() const { return *bank_; }

  // With no `positions` nothing is heard. Until the first call everything is as loud as at its source.
  void set_listeners(std::span<const Pos> positions);

  // `loudness` is a linear gain at the source, and 0 for something at rest.
  Rank rank(Family family, Pos position, float loudness, Key source) const;
  Rank rank_walker(Name type, Pos position, Key walker) const;

 private:
  Space space_;
  const bank::Bank* bank_ = nullptr;
  std::array<Range, 4> reach_{};  // by family, in metres
  std::array<Pos, THUD_MAX_LISTENERS> listeners_{};
  std::uint32_t listener_count_ = 0;
  bool has_listeners_ = false;
};

}  // namespace thud::voice
