// A sound that the footstep code, the contact code or the game wants played.
#pragma once

#include <cmath>
#include <cstdint>

#include "bank/bank.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"
#include "synth/excitation.hpp"
#include "thud/surfaces.h"

namespace thud::voice {

// Seconds from one noise cue of a loop to the next.
inline constexpr double kLoopNoiseInterval = 0.25;

// How much louder a body is than one of the reference mass. Either mass may be 0, for unknown.
inline float size_gain(float mass, float reference) {
  if (mass <= 0 || reference <= 0 || mass == reference) return 1;
  return std::clamp(std::cbrt(mass / reference), 0.25F, 2.0F);
}

struct Request {
  const bank::Sound* sound = nullptr;
  const bank::Surface* surface = nullptr;
  const bank::Surface* other = nullptr;
  Label kind;
  thud_source_type source_type = THUD_SOURCE_OBJECT;
  thud_decider decided_by = THUD_DECIDED_BY_CALLER;
  Key source = THUD_NO_KEY;
  std::uint64_t key = 0;  // names a loop, or a sound that the game may change; 0 for any other

  double time = 0;
  Pos position{};
  Vec velocity{};          // of the source, for the Doppler effect
  Vec carrier_velocity{};  // of what it happened on: a one-shot moves along at this while it rings
  float gain = 1;          // before the sound's volume and random variation
  float pitch = 1;
  float fade_in = 0;
  Excitation excitation;
  std::uint32_t bus = 0;
  std::int16_t priority = 0;
  std::int8_t foot = -1;
  bool panned = true;
  bool makes_noise = true;  // false when its noise cue comes from elsewhere, as a layer's does from its step
  bool has_walkers_weight = false;  // The mass of a direct sound is that of a walker type.

  // Whose random numbers and clip history it uses. The game's own plays are one source, whatever their keys.
  std::uint64_t stream() const { return hash_of(source_type, source_type == THUD_SOURCE_PLAY ? 0 : source); }

  void take(const bank::Sound& chosen) {
    sound = &chosen;
    bus = chosen.bus;
    priority = static_cast<std::int16_t>(chosen.priority);
  }

  // Makes a loop the same sound of another bank. The result is false if that bank has no such loop.
  bool rebind(const bank::Bank& bank) {
    const auto same_in_bank = [&](const bank::Surface* old) {
      const bank::Surface* found = bank.surface(old->name);
      return found != nullptr ? found : bank.default_surface;
    };
    surface = same_in_bank(surface);
    if (other != nullptr) other = same_in_bank(other);
    const bank::KindSound* entry = surface->find(kind.name);
    if (entry == nullptr) return false;
    kind = entry->kind;
    take(variant_for(*entry->sound, {other, excitation.footwear, excitation.stance, excitation.speed}));
    return sound->loop;
  }

  // A body that is heavier than the reference sounds louder and lower.
  void weigh(float mass, float reference) {
    if (mass <= 0 || reference <= 0 || mass == reference) return;
    gain *= size_gain(mass, reference);
    pitch /= std::clamp(std::sqrt(std::cbrt(mass / reference)), 0.5F, 2.0F);
  }
};

}  // namespace thud::voice
