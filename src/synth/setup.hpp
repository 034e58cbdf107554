// What sounds in one playing: which materials, how large, and how they touch. A model fills this in as it
// starts, and both the instrument and the sound's length follow from it.
#pragma once

#include "synth/excitation.hpp"
#include "synth/recipe.hpp"

namespace thud::synth {

// A body's noise moves with its size by this power, and so less than its modes do, because much of the noise
// comes from the small region around the contact.
inline constexpr float kNoiseSizeEffect = 0.6F;

inline constexpr float kFadeOut = 0.025F;  // In seconds, at the end of a one-shot.

struct Setup {
  const Material* body = nullptr;
  float energy = 0;        // Of an ordinary hit, in amplitude² · seconds.
  float scale = 1;         // The body's size over its material's.
  float contact_time = 0;  // In seconds, for an ordinary hit of this playing.
  float damping = 0;       // What the body touches adds this to every decay.
  bool body_noise = true;  // It is false when a recording stands for the body's noise.

  const Material* ground = nullptr;  // The other side of the contact, if it is heard in this voice.
  float ground_share = 0;            // It multiplies the ground's energies.

  const LooseLayer* layer = nullptr;
  float layer_share = 0;  // It multiplies the layer's energies.
  float spray = 1;        // It multiplies the layer's crunch alone.
  float grain_scale = 1;  // Larger grains and bubbles sound lower.
  float stretch = 1;      // The most by which any press stretches the layer's times.

  // In seconds, for a one-shot: when the last force ends, and how long the model itself sounds.
  float last_event = 0;
  float shortest = 0;
};

// How many times larger the body is than one of `size` and `mass`. It is 1 if the game said nothing of that.
float scale_of(const Excitation& excitation, float size, float mass);

// The recipe's material alone, at its own size.
Setup setup_of(const SynthRecipe& recipe);

// A body against the other side of its contact. It leaves the contact time for the model to fill in.
Setup setup_against_partner(const SynthRecipe& recipe, const Excitation& excitation, bool touching);

// The other side's, or an ordinary one's if it is unknown.
float partner_hardness(const Excitation& excitation);
float partner_roughness(const Excitation& excitation);

// The seconds from the start until a one-shot has died away.
float length_of(const Setup& setup);

}  // namespace thud::synth
