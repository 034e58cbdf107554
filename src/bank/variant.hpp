// Variants: how a sound changes with the partner, the ground, the walker and the speed.
#pragma once

#include <cstdint>

#include "base/names.hpp"
#include "thud/walkers.h"

namespace thud::bank {

struct Sound;
struct Surface;

// When a variant applies.
struct Condition {
  // What is tested. Where two variants set the same key, the one that tests an earlier of these wins.
  enum class Axis : std::uint8_t { kAgainst, kSoft, kWet, kFootwear, kStance, kStrength, kFoot, kCount };

  Axis axis = Axis::kAgainst;
  std::uint64_t value =
      0;  // the Name of the partner or the footwear, the thud_stance, or 0 for left and 1 for right
  float from_speed = 0;  // for kStrength
};

// The sound that replaces its parent when a condition holds. The loader works out every combination of the
// designer's variants as a tree of these, so that choosing one at run time only follows pointers.
struct Variant {
  Condition condition;
  const Sound* sound = nullptr;
};

// What is known about one playing of a sound.
struct Circumstances {
  const Surface* other = nullptr;
  Name footwear = kNoName;
  thud_stance stance = THUD_STANCE_UPRIGHT;
  float speed = -1;  // negative if it is not known
  int foot = -1;     // even feet are left and odd ones right; negative if no foot made the sound
  bool wet = false;  // the surface, or a layer on top of it, is Surface::wet
};

// The sound with every variant that applies. It does not allocate.
const Sound& variant_for(const Sound& sound, const Circumstances& now);

}  // namespace thud::bank
