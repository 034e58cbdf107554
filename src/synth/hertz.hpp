// Hertz's law of two bodies colliding, which decides how bright a hit is.
#pragma once

#include <array>
#include <cmath>

#include "synth/recipe.hpp"

namespace thud {

inline constexpr float kUsualHitSpeed = 3;   // m/s
inline constexpr float kUsualWalkSpeed = 2;  // m/s
inline constexpr float kUsualPartnerHardness = 0.8F;
inline constexpr float kSizeOfAHeel = 0.2F;  // m: as the blow's length sees it

constexpr bool is_footwork(Gesture gesture) { return gesture < Gesture::kImpact; }

constexpr float hardness_of(Shoe shoe) {
  return std::array{0.38F, 0.5F, 0.64F, 0.9F}[static_cast<std::size_t>(shoe)];
}

// Hardness is the logarithm of stiffness: 0 is foam at 0.3 MPa, and 1 is steel at 100 GPa.
inline float compliance_of(float hardness) { return std::pow(10.0F, 5.5F * (1 - hardness)); }

// Seconds in contact: as size · (1/E*)^(2/5) · speed^(-1/5).
inline float blow_time(float hardness, float partner_hardness, float size, float speed) {
  constexpr float kSteelOnSteel = 2.2e-4F;  // for each metre of size, at the usual speed
  const float compliance = compliance_of(hardness) + compliance_of(partner_hardness);
  const float time = kSteelOnSteel * size * std::pow(compliance, 0.4F) *
                     std::pow(std::max(speed, 0.05F) / kUsualHitSpeed, -0.2F);
  return std::clamp(time, 2e-5F, 0.02F);
}

// The share of its energy that a blow of that length gives to a frequency, less the spectrum's ripples.
inline float blow_energy_at(float hz, float seconds) {
  const float ratio = hz * seconds / 0.7F;
  return 1 / (1 + ratio * ratio * ratio * ratio);
}

}  // namespace thud
