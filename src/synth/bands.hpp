// Eight octaves of noise in one half of a dsp::NoiseBands.
#pragma once

#include <cmath>
#include <numbers>

#include "dsp/resonators.hpp"
#include "synth/recipe.hpp"

namespace thud::synth {

inline constexpr std::uint32_t kBodyBands = 0;
inline constexpr std::uint32_t kLayerBands = kOctaves;

// Anything higher is left out, so nothing aliases.
inline constexpr float kHighestAngle = 0.9F * std::numbers::pi_v<float>;

inline float angle_of(float hz, float frame_time) { return 2 * std::numbers::pi_v<float> * hz * frame_time; }

// Makes the band's output as strong as its `level`, for noise of unit power.
inline void tune_band(dsp::NoiseBands& bands, std::uint32_t index, float hz, float decay, float frame_time) {
  constexpr float kQ = 1.7F;
  const float angle = angle_of(hz, frame_time);
  bands.fall[index] = std::exp(-decay * frame_time);
  if (angle > kHighestAngle) {
    bands.spring[index] = bands.drag[index] = 0.5F;
    bands.silence(index);
    return;
  }
  const float width = std::sin(angle) / (2 * kQ) + angle * angle / 60;
  bands.tune(index, angle, width);
  const float spring = bands.spring[index];
  const float kept = std::exp(-2 * width);
  bands.gain[index] = std::sqrt(-std::expm1(-2 * width) * spring * (2 * (1 + kept) - spring) / (1 + kept));
}

}  // namespace thud::synth
