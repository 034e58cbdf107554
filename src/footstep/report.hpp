// Any of the calls about a walker, as it waits in the inbox. There are thousands of these, so it is kept
// small.
#pragma once

#include <cstdint>

#include "base/names.hpp"
#include "base/vectors.hpp"
#include "thud/walkers.h"

namespace thud::footstep {

struct Report {
  enum class Type : std::uint8_t { kMove, kFoot, kJump, kLand, kRemove };

  // The rest of a thud_walker.
  struct Move {
    Vec feet_offset;  // This leads from the ground point to the feet, in the game's units.
    Vec ground_velocity;
    Vec up;  // This has a length of 1.
    float scale;
    float phase;  // This is from 0 to 1.
  };

  // The rest of a thud_foot, or the speed of a landing.
  struct Event {
    float weight;
    float loudness;
    float speed;
    std::uint32_t foot;
    bool planted;
    bool has_position;
  };

  bool is_supported() const { return (grounded || climbing || sliding) && !swimming; }
  Pos feet() const { return position + Pos{move.feet_offset.x, move.feet_offset.y, move.feet_offset.z}; }

  Key walker = 0;
  // For a foot, this is its position. For a move it is the ground point, which has to be exact because it
  // often lies on the very edge of a volume or a voxel.
  Pos position{};
  Key ground_object = THUD_NO_KEY;
  Name walker_type = kNoName;
  std::uint64_t epoch = 0;
  std::uint32_t ground_part = 0;
  std::uint32_t order = 0;  // This is its place among all reports.
  std::uint16_t step = 0;   // This many physics steps came before it since the last update.

  Type type : 3 = Type::kMove;
  std::uint8_t drive : 3 = THUD_DRIVE_DISTANCE;
  std::uint8_t stance : 2 = THUD_STANCE_UPRIGHT;
  bool frame_clock : 1 = false;
  bool grounded : 1 = false;
  bool climbing : 1 = false;
  bool sliding : 1 = false;
  bool swimming : 1 = false;
  bool teleported : 1 = false;
  bool resimulated : 1 = false;

  union {
    Move move{};
    Event event;
  };
};

}  // namespace thud::footstep
