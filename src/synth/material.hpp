// What a thing is made of, worked out from a bank's keys when it loads. Every energy here is a share of the
// recipe's, for one ordinary hit or footfall. Every decay is the rate of the amplitude's, per second.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/range.hpp"
#include "dsp/pcm.hpp"

namespace thud::synth {

inline constexpr std::uint32_t kMaxModes = 32;
inline constexpr std::uint32_t kOctaves = 8;  // They run from 125 Hz to 16 kHz.
inline constexpr float kLowestOctaveHz = 125;
inline constexpr float kDecayOfT60 = 6.9078F;  // A decay is this over the time to fall by 60 dB.

// A sound ends when no more than this share of its energy is left, which is 50 dB down.
inline constexpr float kFaintShare = 1e-5F;

using Octaves = std::array<float, kOctaves>;

struct Mode {
  float hz = 0;
  float decay = 0;
  float energy = 0;
};

// One way in which the solid rings. A material has one, or one for each hit that was recorded.
struct Ringing {
  std::vector<Mode> modes;      // The slowest to decay comes first.
  const Pcm* impact = nullptr;  // What the modes leave of a recorded hit.
  float impact_gain = 0;        // It gives that clip the energy of the material's noise.
};

// Small things that ring on their own: pebbles or bubbles.
struct ParticleCloud {
  float count = 0;
  float energy = 0;
  Range hz;
};

// What lies on the solid, loose or liquid.
struct LooseLayer {
  Octaves crunch{};
  float grains = 0;
  float grain_decay = 0;
  float sink_time = 0;  // In seconds.
  float settle_decay = 0;
  float clumping = 0;
  float patchiness = 0;
  ParticleCloud pebbles;
  ParticleCloud bubbles;
  float energy = 0;  // Of the crunch, the pebbles and the bubbles together.
};

struct Material {
  std::vector<Ringing> ringings;  // There is always at least one.
  float steady_decay = 0;         // The part of each mode's decay that does not depend on its pitch.

  // The ringing that is too dense to list as modes.
  Octaves noise{};
  Octaves noise_decay{};
  float noise_pitch = 1;  // The ratio by which the designer's `size` has moved those octaves.
  float early_share = 0;
  float early_decay = 0;
  float click = 0;
  float energy = 0;  // Of the modes, the noise and the click together.

  // The ringing is over when `tail_nepers` of decay have passed at the rate `tail_decay`.
  float tail_decay = 0;
  float tail_nepers = 0;

  float size = 0;
  float mass = 0;
  bool follows_size = false;
  float hardness = 0;
  float roughness = 0;
  float rattle = 0;
  float squeal = 0;
  float usual_contact_time = 0;  // The energies hold for a contact of this many seconds.
  float ground_share = 0;        // How loud it is under a heavy body, beside that body.

  LooseLayer layer;
};

}  // namespace thud::synth
