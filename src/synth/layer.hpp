// What lies on the solid. Random collisions crunch, after Cook's PhISEM; pebbles and bubbles ring on their
// own.
#pragma once

#include <array>

#include "base/random.hpp"
#include "synth/bands.hpp"

namespace thud::synth {

class Layer {
 public:
  // Deeper water makes larger bubbles.
  void start(const SynthRecipe& recipe, float depth);
  void tune(float frame_time, dsp::NoiseBands& bands);

  // One tick, which holds this share of an ordinary footfall.
  void stir(float share, dsp::NoiseBands& bands, Random& random);

  dsp::Droplets& droplets() { return droplets_; }
  std::uint32_t ringing() const { return ringing_; }

 private:
  void crunch(float energy, dsp::NoiseBands& bands, Random& random) const;
  void add_pebble(float energy, Random& random);
  void add_bubble(float energy, Random& random);
  void ring(float hz, float decay, float energy, float rise, Random& random);

  dsp::Droplets droplets_;
  std::array<float, 16> rises_;  // each one's growth of `spring` in a tick
  const SynthRecipe* recipe_;
  float frame_time_;
  float bubble_scale_;
  float bed_;  // share of a footfall in a tick
  std::uint32_t ringing_;
};

}  // namespace thud::synth
