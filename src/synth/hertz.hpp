// Hertz's law of two bodies that collide. The time for which they touch decides how bright the hit is.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "synth/gesture.hpp"

namespace thud::synth {

// The circumstances in which a material sounds exactly as its keys say.
inline constexpr float kUsualHitSpeed = 3;  // In m/s.
inline constexpr float kUsualPartnerHardness = 0.8F;
inline constexpr float kUsualPartnerRoughness = 0.5F;
inline constexpr float kSizeOfAHeel = 0.2F;  // In metres, as the contact time sees it.

// Two steel bodies touch for this many seconds for each metre of their size, at the usual speed.
inline constexpr float kSteelContactTime = 2.2e-4F;
inline constexpr Range kContactTimes{1e-5F, 0.03F};

// The spectrum of a contact's force is level up to this over the contact time, and falls above it.
inline constexpr float kCornerCycles = 0.7F;

constexpr float hardness_of(Shoe shoe) {
  return std::array{0.38F, 0.5F, 0.64F, 0.9F}[static_cast<std::size_t>(shoe)];
}

// Hardness is the logarithm of stiffness: 0 is foam at 0.3 MPa, and 1 is steel at 100 GPa.
inline float compliance_of(float hardness) { return std::exp2(18.27F * (1 - hardness)); }

// The seconds in contact go as size · compliance^(2/5) · speed^(-1/5).
inline float contact_time(float hardness, float partner_hardness, float size, float speed) {
  const float compliance = compliance_of(hardness) + compliance_of(partner_hardness);
  const float slowness = kUsualHitSpeed / std::max(speed, 0.05F);
  const float time = kSteelContactTime * size * std::pow(compliance * compliance * slowness, 0.2F);
  return std::clamp(time, kContactTimes.low, kContactTimes.high);
}

// The energy that a contact of `seconds` gives to a frequency, beside that of one of `usual_seconds`. It
// changes half as steeply as for Hertz's smooth spheres, because grit and corners keep a real contact bright.
inline float contact_tilt(float hz, float seconds, float usual_seconds) {
  const float now = hz * seconds;
  const float usual = hz * usual_seconds;
  return (kCornerCycles * kCornerCycles + usual * usual) / (kCornerCycles * kCornerCycles + now * now);
}

}  // namespace thud::synth
