// Banks of two-pole resonators, one to a SIMD lane. They are the modes, the particles and the noise bands of
// synthesis, and they run in ticks of a few frames, between which a voice strikes and retunes them.
#pragma once

#include <array>
#include <cstdint>

#include "dsp/target.hpp"

namespace thud::dsp {

inline constexpr std::uint32_t kTickFrames = 32;
inline constexpr std::uint32_t kLaneGroup = 8;  // Resonators are turned on and off this many at a time.
inline constexpr std::uint32_t kBandCount = 8;
inline constexpr std::uint32_t kNoiseForATick = kTickFrames * kBandCount;

// The state is a position and a velocity, which keeps a low mode in tune at a high sample rate where the
// direct form cannot. Each frame does this, and the position is the output:
//   velocity' = drag · velocity - spring · position,  position' = position + velocity
template <std::uint32_t Count>
struct alignas(32) Resonators {
  static_assert(Count % kLaneGroup == 0);
  std::array<float, Count> position, velocity, spring, drag;

  // `angle` is in radians a frame, up to pi, and `decay` is the amplitude's rate of decay a frame. Series
  // stand in for sin and exp, because a voice tunes dozens of these on the audio thread as it starts.
  void tune(std::uint32_t index, float angle, float decay) {
    const float loss = decay / (1 + decay * (0.5F + decay * (1.0F / 12)));
    const float x = angle * angle / 4;
    const float sinc = 1 - x * (1.0F / 6 - x * (1.0F / 120 - x * (1.0F / 5040 - x * (1.0F / 362880))));
    const float bend = 4 * (1 - loss) * x * sinc * sinc;
    spring[index] = loss * loss + bend;
    drag[index] = 1 - 2 * loss - bend;
  }

  void silence(std::uint32_t index) { position[index] = velocity[index] = spring[index] = drag[index] = 0; }

  // The square of the velocity that makes a resonator at rest ring with an amplitude of 1.
  float unit_kick_squared(std::uint32_t index) const { return spring[index] * (1 - spring[index] / 4); }
};

using RingingBank = Resonators<48>;

// Resonators that filter noise. Each band's level follows the sum of a few stores of energy, each of which
// drains at its own rate, so one band can fall quickly at first and slowly afterwards.
struct NoiseBands : Resonators<kBandCount> {
  static constexpr std::uint32_t kStores = 3;
  using PerBand = std::array<float, kBandCount>;

  PerBand gain;  // The noise is scaled by this and by the root of the energy released in the tick.
  std::array<PerBand, kStores> stored;
  std::array<PerBand, kStores> release;  // The share of what is stored that one tick releases.
};

struct Tick {
  RingingBank* ringing;
  std::uint32_t first;  // The lanes from here up to `end` ring. Both are multiples of kLaneGroup.
  std::uint32_t end;
  NoiseBands* bands;
  const float* noise;  // kNoiseForATick samples.
};

// Adds kTickFrames of their sum to `out`, and returns the peak of the result.
using RingFn = float (*)(const Tick& tick, float* out);
RingFn ring_for(Target target);

}  // namespace thud::dsp
