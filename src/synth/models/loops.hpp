// What the models of continuous contact have in common.
#pragma once

#include <algorithm>
#include <cmath>

#include "synth/body.hpp"
#include "synth/hertz.hpp"

namespace thud::synth {

inline constexpr float kSlowestContact = 1e-3F;  // In m/s. Anything slower is at rest, and silent.

// A fast contact gives the energy of this many ordinary hits in a second.
inline constexpr float kContactPower = 5;

// The power at a speed. It levels off above `half_speed`, since the cue's gain follows the speed too.
inline float contact_power(float speed, float half_speed) {
  return kContactPower * speed / (speed + half_speed);
}

// A faster contact passes each bump sooner, and so is brighter.
inline Touch at_speed(Touch usual, float usual_speed, float speed) {
  const float time = usual.contact_time * std::sqrt(usual_speed / speed);
  return {std::clamp(time, kContactTimes.low, kContactTimes.high), usual.place};
}

// Moves a phase from 0 to 1 on by so many turns.
inline float turned(float phase, float turns) {
  phase += turns;
  return phase < 1 ? phase : phase - std::floor(phase);
}

}  // namespace thud::synth
