#pragma once

#include <cstdint>

#include "base/names.hpp"
#include "base/vectors.hpp"
#include "thud/walkers.h"

namespace thud::footstep {

// Any of the calls about a walker, with no pointers.
struct Report {
  enum class Type : std::uint8_t { kMove, kFoot, kJump, kLand, kRemove };

  Key walker = 0;
  Pos position{};  // of the walker or the foot
  Pos ground_point{};
  Key ground_object = THUD_NO_KEY;
  Name walker_type = kNoName;
  std::uint64_t epoch = 0;
  std::uint32_t ground_part = 0;
  std::uint32_t step = 0;   // how many physics steps came before it since the last update
  std::uint32_t order = 0;  // among all reports
  Vec ground_velocity{};
  float phase = 0;

  float weight = 1;
  float loudness = 0;
  float speed = -1;
  std::uint8_t foot = 0;

  Type type = Type::kMove;
  std::uint8_t drive = THUD_DRIVE_DISTANCE;
  std::uint8_t stance = THUD_STANCE_UPRIGHT;
  bool frame_clock : 1 = false;
  bool grounded : 1 = false;
  bool climbing : 1 = false;
  bool teleported : 1 = false;
  bool planted : 1 = false;
  bool has_position : 1 = false;
  bool resimulated : 1 = false;
};

}  // namespace thud::footstep
