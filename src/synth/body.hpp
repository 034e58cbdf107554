// The solid that rings: its modes and its noise, knocked or rubbed.
#pragma once

#include <array>

#include "base/random.hpp"
#include "synth/bands.hpp"
#include "synth/excitation.hpp"

namespace thud::synth {

using Force = std::array<float, dsp::kTickFrames>;

class Body {
 public:
  void start(const SynthRecipe& recipe, const Excitation& excitation, bool touching, Random& random);
  void tune(float frame_time, dsp::NoiseBands& bands);

  void knock(float energy, float blow, dsp::NoiseBands& bands, Random& random);

  // For one tick, the contact crosses `bumps` a second of the rough profile, with that power.
  void rub(float power, float bumps, dsp::NoiseBands& bands, Random& random);

  // The tick's force, after which it starts again from none.
  const Force& gather_force();
  void end_tick();

  dsp::Modes& modes() { return modes_; }
  std::uint32_t ringing() const { return ringing_; }

 private:
  // sin^1.5, as Hertz found, and of unit area.
  struct Pulse {
    float frames = 0;
    float done = 0;
    float height = 0;
  };

  dsp::Modes modes_;
  std::array<float, kMaxModes> amplitudes_;
  Force force_;
  std::array<Pulse, 2> pulses_;
  const SynthRecipe* recipe_;
  float frame_time_;
  float damping_;      // added to each mode's decay by what it touches
  float since_force_;  // seconds
  float profile_place_, profile_from_, profile_to_;
  std::uint32_t ringing_;
};

}  // namespace thud::synth
