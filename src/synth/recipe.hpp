// A synthesised sound, worked out from the bank's keys. Energies are in amplitude² · seconds.
#pragma once

#include <array>
#include <cstdint>

#include "base/range.hpp"

namespace thud {

inline constexpr std::uint32_t kMaxModes = 32;
inline constexpr std::uint32_t kOctaves = 8;  // from 125 Hz to 16 kHz
inline constexpr float kLowestOctaveHz = 125;
inline constexpr float kDecayOfT60 = 6.9078F;  // a decay rate is this over the time to fall by 60 dB

// How the force comes and goes.
enum class Gesture : std::uint8_t { kStep, kJump, kLand, kScuff, kWade, kClimb, kImpact, kSlide, kRoll };
enum class Shoe : std::uint8_t { kBare, kTrainer, kBoot, kHeel };

struct Mode {
  float hz = 0;
  float decay = 0;      // per second, of the amplitude
  float amplitude = 0;  // after a unit impulse
  float life = 0;       // seconds from a blow until it is too faint to keep
};

struct NoiseBand {
  float hz = 0;
  float decay = 0;
  float energy = 0;  // of one ordinary blow or footfall
};

// Small things that ring on their own: pebbles or bubbles.
struct Particles {
  float count = 0;   // in one ordinary footfall
  float energy = 0;  // of them all
  Range hz;
};

struct SynthRecipe {
  Gesture gesture = Gesture::kImpact;
  Shoe shoe = Shoe::kBoot;
  float seconds = 0;  // the longest that a one-shot lasts at pitch 1

  // The solid.
  std::array<Mode, kMaxModes> modes{};  // the longest-lived first
  std::uint32_t mode_count = 0;
  std::array<NoiseBand, kOctaves> body{};  // the ringing that is too dense to list as modes
  float size = 0.3F;
  float hardness = 0.7F;
  float roughness = 0.3F;
  float rattle = 0;
  float usual_blow = 0;  // seconds of contact, for which the levels hold

  // What lies on it, loose or liquid.
  std::array<NoiseBand, kOctaves> crunch{};
  float grains = 0;        // in one ordinary footfall
  float crunch_rise = 0;   // seconds for a foot to sink in
  float crunch_decay = 0;  // per second, as it settles
  Particles pebbles;
  Particles bubbles;

  bool has_layer() const { return grains > 0 || pebbles.count > 0 || bubbles.count > 0; }
};

// No gesture pushes later than this, in seconds, nor stretches the layer's times further than that.
constexpr float last_push_of(Gesture gesture) {
  if (gesture == Gesture::kImpact) return 0.09F;
  return gesture == Gesture::kWade || gesture == Gesture::kScuff ? 0.3F : 0.2F;
}
inline constexpr float kMostStretch = 1.6F;

}  // namespace thud
