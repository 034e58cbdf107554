// Splits a recorded hit into decaying sines, found by matching pursuit, and the impact that they leave.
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
  std::vector<FittedMode> modes;         // In rising order.
  double ringing_share = 0;              // The modes' share of the hit's energy.
  std::array<double, 8> noise_shares{};  // The rest, in octaves from 125 Hz.
  double noise_seconds = 0;              // The time for that to fall 60 dB.
  MonoClip impact;                       // The rest as sound. It is empty if the clip is silent.
};

FittedHit fit_modes(const MonoClip& clip, std::size_t most_modes);

}  // namespace thud::cli
