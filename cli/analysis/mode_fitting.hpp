// Finds the decaying sines in a recorded hit, by matching pursuit.
#pragma once

#include <array>
#include <vector>

#include "analysis/clips.hpp"

namespace thud::cli {

struct FittedMode {
  double hz = 0;
  double decay = 0;  // per second
  double amplitude = 0;
};

struct FittedHit {
  std::vector<FittedMode> modes;         // rising
  double ringing_share = 0;              // of the hit's energy
  std::array<double, 8> noise_shares{};  // the rest, in octaves from 125 Hz
  double noise_seconds = 0;              // for that to fall 60 dB
};

FittedHit fit_modes(const MonoClip& clip, std::size_t most_modes);

}  // namespace thud::cli
