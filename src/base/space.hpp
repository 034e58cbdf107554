// Converts from the game's units and axes. Inside the engine, a Vec is always in metres, while a Pos stays in
// the game's units and is measured from the origin that the game had before it shifted it.
#pragma once

#include <algorithm>

#include "base/vectors.hpp"

namespace thud {

inline constexpr float kGravity = 9.81F;

struct Space {
  double metres_per_unit = 1;
  bool z_up = false;
  bool left_handed = false;

  // Clamps a length or a speed, so that no product of a few of them can overflow a float.
  static float bounded(double value) { return static_cast<float>(std::min(std::max(value, -1e9), 1e9)); }
  static float bounded(float value) { return std::min(std::max(value, -1e9F), 1e9F); }

  float metres(double units) const { return bounded(units * metres_per_unit); }
  Vec metres(Vec units) const { return {metres(units.x), metres(units.y), metres(units.z)}; }
  Vec between(Pos from, Pos to) const {
    return {metres(to.x - from.x), metres(to.y - from.y), metres(to.z - from.z)};
  }
  Pos moved(Pos from, Vec by) const {
    return {from.x + by.x / metres_per_unit, from.y + by.y / metres_per_unit,
            from.z + by.z / metres_per_unit};
  }

  Vec up() const { return z_up ? Vec{0, 0, 1} : Vec{0, 1, 0}; }
  Vec right_of(Vec forward, Vec above) const {
    return left_handed ? cross(above, forward) : cross(forward, above);
  }
  double height(Pos p) const { return z_up ? p.z : p.y; }
  double across(Pos p) const { return z_up ? p.y : p.z; }  // along the horizontal axis that is not X
};

}  // namespace thud
