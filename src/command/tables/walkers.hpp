// The commands of thud/walkers.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/walkers.h"

namespace thud::command {

THUD_DESCRIBE(thud_walker) {
  return std::array{
      THUD_FIELD(id).required(),
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(type),
      THUD_FIELD(drive).one_of("distance, animation, events, phase, feet"),
      THUD_FIELD(stance).one_of("upright, crouch, sneak"),
      THUD_FIELD(clock).one_of("physics, frame"),
      THUD_FIELD(phase),
      THUD_FIELD(grounded).defaults_to(true),
      THUD_FIELD(climbing),
      THUD_FIELD(teleported),
      THUD_FIELD(has_ground_point),
      THUD_FIELD(ground_point).only_if("has_ground_point").traced_as("ground.point"),
      THUD_FIELD(ground_object).defaults_to(THUD_NO_KEY).traced_as("ground.object"),
      THUD_FIELD(ground_part).traced_as("ground.part"),
      THUD_FIELD(ground_velocity).traced_as("ground.velocity"),
      THUD_FIELD(up),
      THUD_FIELD(scale).defaults_to(1).within(0.001, 1000),
      THUD_FIELD(sliding),
      THUD_FIELD(swimming),
  };
}
inline constexpr auto kWalkerReport = THUD_COMMAND("walker", thud_walker_report, thud_walker);

THUD_DESCRIBE(thud_foot) {
  return std::array{
      THUD_FIELD(walker).traced_as("id").required(),
      THUD_FIELD(foot).within(0, 63).always_traced(),
      THUD_FIELD(planted).defaults_to(true),
      THUD_FIELD(weight).defaults_to(1),
      THUD_FIELD(loudness).at_least(0).clamped_to(0, 16),
      THUD_FIELD(speed).defaults_to(-1),
      THUD_FIELD(has_position),
      THUD_FIELD(position).only_if("has_position").traced_as("pos"),
      THUD_FIELD(ground_object).defaults_to(THUD_NO_KEY).traced_as("ground.object"),
      THUD_FIELD(ground_part).traced_as("ground.part"),
  };
}
inline constexpr auto kFootReport = THUD_COMMAND("foot", thud_foot_report, thud_foot);

inline constexpr auto kWalkerJump = THUD_COMMAND("jump", thud_walker_jump, OneKey);

struct WalkerLanding {
  thud_key walker;
  float speed;
};
THUD_DESCRIBE(WalkerLanding) {
  return std::array{
      THUD_FIELD(walker).traced_as("id").required(),
      THUD_FIELD(speed).required(),
  };
}
inline constexpr auto kWalkerLand = THUD_COMMAND("land", thud_walker_land, WalkerLanding);

inline constexpr std::tuple kWalkerCommands{kWalkerReport, kFootReport, kWalkerJump, kWalkerLand};

}  // namespace thud::command
