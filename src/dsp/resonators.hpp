// Banks of two-pole resonators, one to a lane: the modes, noise bands and particles of synthesis.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "dsp/target.hpp"

namespace thud::dsp {

inline constexpr std::uint32_t kTickFrames = 32;
inline constexpr std::uint32_t kMostLanes = 16;
inline constexpr std::uint32_t kNoiseStride = 17;  // past the lanes, so that no band repeats its neighbour
inline constexpr std::uint32_t kNoiseForATick = kTickFrames * kNoiseStride;

// In position and velocity, which keeps low modes in tune at high rates where the direct form cannot:
//   velocity' = drag · velocity - spring · position + force,  position' = position + velocity
template <std::uint32_t Count>
struct alignas(64) Resonators {
  static_assert(Count % kMostLanes == 0);
  std::array<float, Count> position, velocity, spring, drag, gain;

  // Per frame: `angle` in radians and `decay` of the amplitude. An impulse then rings at gain / sin(angle).
  void tune(std::uint32_t index, float angle, float decay) {
    const float loss = -std::expm1(-decay);
    const float half = std::sin(angle / 2);
    const float bend = 4 * (1 - loss) * half * half;
    spring[index] = loss * loss + bend;
    drag[index] = 1 - 2 * loss - bend;
  }

  void silence(std::uint32_t index) { position[index] = velocity[index] = gain[index] = 0; }
};

using Modes = Resonators<32>;
using Droplets = Resonators<16>;

// Resonators that filter noise, each under its own envelope.
struct NoiseBands : Resonators<16> {
  std::array<float, 16> level;  // of the noise
  std::array<float, 16> fall;   // its factor for each frame
  std::array<float, 16> power;  // to add to the square of `level` as the tick begins; the kernel clears it
};

// The first so many of each sound. The rest of a vector must be silent.
struct Tick {
  Modes* modes;
  std::uint32_t mode_count;
  const float* force;  // kTickFrames, on every mode
  NoiseBands* bands;
  std::uint32_t band_count;
  const float* noise;  // kNoiseForATick
  Droplets* droplets;
  std::uint32_t droplet_count;
};

// Writes kTickFrames of their sum.
using RingFn = void (*)(const Tick& tick, float* out);
RingFn ring_for(Target target);

}  // namespace thud::dsp
