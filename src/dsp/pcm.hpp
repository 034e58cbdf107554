#pragma once

#include <cstdint>

namespace thud {

// A decoded mono clip, as the bank holds it and the mixer reads it. Every sample is finite.
struct Pcm {
  const float* samples = nullptr;  // null when the bank was loaded without audio
  std::uint32_t frames = 0;
  std::uint32_t rate = 48000;
  std::uint32_t loop_start = 0;
  std::uint32_t loop_end = 0;  // exclusive; `frames` when the file has no loop points
  // Set only for a clip that is kept in stereo. Left is samples + side, and right is samples - side.
  const float* side = nullptr;

  double seconds() const { return static_cast<double>(frames) / rate; }
};

}  // namespace thud
