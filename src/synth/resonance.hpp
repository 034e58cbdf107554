// The resonators of one voice, which its body and its layer share, and the particles that ring in them.
#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "base/random.hpp"
#include "dsp/resonators.hpp"
#include "synth/material.hpp"

namespace thud::synth {

// Particles take the lanes below this one, from the top down, and modes those from it upward. The lanes that
// sound are then always one run.
inline constexpr std::uint32_t kFirstModeLane = 16;

// A resonator above this many radians a frame is left out, so that nothing aliases.
inline constexpr float kHighestAngle = 0.9F * std::numbers::pi_v<float>;

// The noise bands' stores of energy.
enum Store : std::uint8_t { kEarlyStore, kTailStore, kGrainStore };

class Resonance {
 public:
  // The bands lie at kOctaveHz times `band_pitch`.
  void start(std::uint64_t seed, float band_pitch);
  void tune(float frame_time);
  void set_detail(float detail) { lowest_lane_ = detail < 1 ? dsp::kLaneGroup : 0; }
  void set_decay(Store store, std::uint32_t band, float decay);

  void add_noise(Store store, const Octaves& shares, float energy) {
    for (std::uint32_t band = 0; band < kOctaves; ++band) bands_.stored[store][band] += shares[band] * energy;
  }

  // Starts a click, a pebble or a bubble in the place of the faintest. A bubble's pitch rises as it decays.
  void add_particle(float hz, float decay, float energy, bool rises);

  // Adds one tick of the particles, the noise and the first `mode_count` modes to `out`, and returns its
  // peak.
  float render(dsp::RingFn ring, std::uint32_t mode_count, float* out);

  // At least dsp::kNoiseForATick random samples of unit power.
  const float* noise();

  dsp::RingingBank& lanes() { return lanes_; }
  Random& random() { return random_; }
  float band_pitch() const { return band_pitch_; }
  float frame_time() const { return frame_time_; }
  float tick_time() const { return frame_time_ * dsp::kTickFrames; }
  float angle_of(float hz) const { return 2 * std::numbers::pi_v<float> * hz * frame_time_; }

 private:
  void age_particles();

  dsp::RingingBank lanes_;
  dsp::NoiseBands bands_;
  std::array<std::uint16_t, kFirstModeLane> ticks_left_;  // Until each particle has died away.
  Random random_;
  float band_pitch_;
  float frame_time_;
  std::uint16_t rising_;      // A bit for each particle whose pitch rises.
  std::uint8_t first_lane_;   // The lowest that sounds.
  std::uint8_t lowest_lane_;  // The lowest that a new particle may take.
};

}  // namespace thud::synth
