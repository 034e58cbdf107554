// Arithmetic on the C API's positions and vectors, for adapters.
#ifndef THUD_ADAPTERS_MATH_HPP
#define THUD_ADAPTERS_MATH_HPP

#include "thud/types.h"

namespace thud::adapters::math {

inline thud_vec sum(thud_vec a, thud_vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline thud_vec scaled(thud_vec a, float by) { return {a.x * by, a.y * by, a.z * by}; }
inline thud_vec less(thud_vec a, thud_vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline float dot(thud_vec a, thud_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline thud_vec cross(thud_vec a, thud_vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline thud_pos moved(thud_pos from, thud_vec by) { return {from.x + by.x, from.y + by.y, from.z + by.z}; }
inline thud_vec between(thud_pos from, thud_pos to) {
  return {static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y),
          static_cast<float>(to.z - from.z)};
}

}  // namespace thud::adapters::math

#endif
