// Kernels that add a voice to the mix. Buffers are aligned to 64 bytes, and hold a multiple of 16 frames.
#pragma once

#include <cstdint>

#include "dsp/target.hpp"

namespace thud::dsp {

// A gain of `from` at the first frame, which would be `to` one frame past the last.
struct Ramp {
  float from;
  float to;
};

// Two channels that a voice is added to, each through its own ramp.
struct Pair {
  Ramp left_gain;
  Ramp right_gain;
  float* left;
  float* right;
};

// The last outputs of a low-pass's two one-pole stages.
struct LowPassState {
  float first = 0;
  float second = 0;
};

struct MixKernels {
  void (*add)(const float* in, std::uint32_t frames, Ramp gain, float* out);
  void (*add_to_pair)(const float* in, std::uint32_t frames, const Pair& out);
  float (*peak)(const float* in, std::uint32_t frames);

  // In place. Each stage moves toward its input by the share `openness`, from 0 to 1, in every frame.
  void (*low_pass)(float* samples, std::uint32_t frames, float openness, LowPassState& state);
};

const MixKernels& mix_kernels_for(Target target);

}  // namespace thud::dsp
