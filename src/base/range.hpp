#pragma once

#include <algorithm>
#include <cmath>

namespace thud {

// Two numbers that a bank writes as `[a, b]`. For the two ends of a curve, `low` may be the larger.
struct Range {
  float low = 0;
  float high = 0;

  // Where `value` lies, from 0 at `low` to 1 at `high`, clamped.
  float fraction(float value) const {
    if (value >= high) return 1;
    return value <= low ? 0 : (value - low) / (high - low);
  }

  // Interpolates linearly from `low` at 0 to `high` at 1.
  float at(float fraction) const { return low + (high - low) * fraction; }
};

inline float gain_from_db(float db) { return db == 0 ? 1 : std::pow(10.0F, db / 20); }
inline float energy_from_db(float db) { return std::pow(10.0F, db / 10); }
inline float pitch_from_cents(float cents) { return cents == 0 ? 1 : std::exp2(cents / 1200); }

}  // namespace thud
