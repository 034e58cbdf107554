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

struct MixKernels {
  void (*add)(const float* in, std::uint32_t frames, Ramp gain, float* out);
  void (*add_to_pair)(const float* in, std::uint32_t frames, Ramp left_gain, Ramp right_gain, float* left,
                      float* right);
  float (*peak)(const float* in, std::uint32_t frames);
};

const MixKernels& mix_kernels_for(Target target);

}  // namespace thud::dsp
