// Finds water, and whatever else can be swum in, among the game's volumes and its providers by position.
#pragma once

#include "surface/world.hpp"

namespace thud::footstep {

inline constexpr Name kWater = name_of("water");

struct Liquid {
  const bank::Surface* surface = nullptr;  // This is null where it is dry.
  float depth = 0;                         // This is in metres under the top.
  thud_decider decided_by = THUD_DECIDED_BY_DEFAULT;
};

// A surface is a liquid if it has a `splash` or `swim` sound, or is "water" or is based on it. A volume of
// snow or of tall grass has a depth too, but nobody swims in it.
bool is_liquid(const bank::Surface& surface);

Liquid liquid_in(const surface::Found& found, const Space& space);

// This costs nothing in a world that has no volumes and no providers by position.
Liquid find_liquid(Pos point, surface::World& world, const Space& space);

}  // namespace thud::footstep
