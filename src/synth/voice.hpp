#pragma once

#include <cstdint>

#include "base/excitation.hpp"
#include "base/synth_recipe.hpp"

namespace thud::synth {

// One synthesised sound as it plays. It lives in a mixer slot, on the audio thread, and owns no memory.
class Voice {
 public:
  // `recipe` outlasts the playing.
  void start(const SynthRecipe& recipe, const Excitation& excitation, bool loop, float sample_rate);

  // The device changed its rate in mid-sound.
  void set_sample_rate(float sample_rate);

  // Adds the next `frames` mono samples to `out`, at most 256. `speed` drives a loop, as Excitation's does.
  // Returns false once a one-shot has ended.
  bool render(float* out, std::uint32_t frames, float pitch, float speed);
};

}  // namespace thud::synth
