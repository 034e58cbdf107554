#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "synth/material.hpp"

namespace thud::synth {

inline constexpr Octaves kOctaveHz{125, 250, 500, 1000, 2000, 4000, 8000, 16000};

inline float sum_of(const Octaves& energies) {
  return std::accumulate(energies.begin(), energies.end(), 0.0F);
}

// The same values moved up by so many octaves. For each octave past either end, the last value is multiplied
// by `beyond`, which is from 0 to 1.
inline Octaves shifted(const Octaves& values, float octaves, float beyond) {
  constexpr int kLast = kOctaves - 1;
  const auto value_at = [&](int octave) {
    const int inside = std::clamp(octave, 0, kLast);
    float value = values[static_cast<std::size_t>(inside)];
    for (int past = std::abs(octave - inside); past > 0; --past) value *= beyond;
    return value;
  };
  const float whole = std::floor(octaves);
  const float part = octaves - whole;
  Octaves moved{};
  for (int octave = 0; octave <= kLast; ++octave) {
    const int from = octave - static_cast<int>(whole);
    moved[static_cast<std::size_t>(octave)] = value_at(from) * (1 - part) + value_at(from - 1) * part;
  }
  return moved;
}

// The same for energies, which fall by 9 dB for each octave past the ends.
inline Octaves shifted(const Octaves& energies, float octaves) { return shifted(energies, octaves, 0.125F); }

}  // namespace thud::synth
