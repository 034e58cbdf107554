// Arithmetic on the API's own positions, vectors and boxes.
#pragma once

#include <algorithm>
#include <cmath>

#include "thud/types.h"

namespace thud {

using Key = thud_key;
using Pos = thud_pos;
using Vec = thud_vec;
using Box = thud_box;

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator-(Vec a) { return {-a.x, -a.y, -a.z}; }
inline Vec operator*(Vec a, float scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec a) { return std::sqrt(dot(a, a)); }

// Gives the zero vector for one that is too short to have a direction.
inline Vec normalised(Vec a) {
  const float size = length(a);
  return size > 1e-12F ? a * (1 / size) : Vec{};
}

// Projects `a` onto the plane that has the unit vector `normal`.
inline Vec flattened(Vec a, Vec normal) { return a - normal * dot(a, normal); }

inline Pos operator+(Pos a, Pos b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Pos operator-(Pos a, Pos b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline bool operator==(Pos a, Pos b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

inline bool contains(const Box& box, Pos p) {
  return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y && p.z >= box.min.z &&
         p.z <= box.max.z;
}

inline bool overlap(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

// Moves `value` toward `target` by at most `step`.
inline float approach(float value, float target, float step) {
  return std::clamp(target, value - step, value + step);
}

}  // namespace thud
