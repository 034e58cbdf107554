#pragma once

#include <array>
#include <cstdint>

#include "synth/body.hpp"
#include "synth/excitation.hpp"
#include "synth/gesture.hpp"
#include "synth/layer.hpp"

namespace thud::synth {

// What may change while it plays.
struct Drive {
  float frame_time;  // seconds of the sound in one frame: pitch over the sample rate
  float speed;       // m/s of a slide or a roll; negative for an ordinary one
};

// One synthesised sound as it plays. It lives in a mixer slot, on the audio thread, and owns no memory.
class Voice {
 public:
  // `recipe` outlasts the playing. A looping gesture that is no slide or roll repeats.
  void start(const SynthRecipe& recipe, const Excitation& excitation, bool loop);

  // Adds the next `frames` mono samples to `out`. Returns false once a one-shot has ended.
  bool render(dsp::RingFn ring, Drive drive, float* out, std::uint32_t frames);

 private:
  void tick(dsp::RingFn ring, Drive drive);
  float follow_pushes(float tick_time);
  float follow_contact(float speed, float tick_time);

  dsp::NoiseBands bands_;
  Body body_;
  Layer layer_;
  std::array<float, dsp::kTickFrames> samples_;
  std::uint32_t samples_left_;
  Pushes pushes_;
  std::array<float, 4> settling_;  // of each push's press, from 1
  std::uint32_t knocked_;
  Random random_;
  const SynthRecipe* recipe_;
  float frame_time_;
  float time_;
  float radius_;
  float turn_;   // of a rolling body, from 0 to 1
  float swell_;  // the slow unevenness of a slide or a roll
  float swell_target_;
  float swell_place_;
  bool loop_;
};

}  // namespace thud::synth
