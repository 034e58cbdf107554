#pragma once

#include <cstdint>

#include "base/names.hpp"

namespace thud {

// The physical facts of one playing of a sound: all that synthesis knows of what happened.
struct Excitation {
  std::uint64_t seed = 0;   // differs for each playing
  Name footwear = kNoName;  // the walker type's
  float speed = -1;         // m/s: of the gait, the landing, the closing, the slip or the roll; < 0: unknown
  float mass = 0;           // kg, of the body or the walker; 0: unknown
  float radius = 0;         // m, from the body's centre to the contact; 0: unknown
  float partner_hardness = -1;  // 0 to 1, of the other surface; < 0: unknown
  float depth = 0;              // m of water or snow above the foot; 0: unknown
  std::uint8_t stance = 0;      // a thud_stance
  bool held = false;            // the body was already resting on something, which damps it
};

}  // namespace thud
