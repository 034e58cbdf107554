#pragma once

#include "bank/parse/reading.hpp"

namespace thud::bank {

// Where one sound's keys are written.
struct SoundTables {
  const Surface& surface;
  Tables surface_keys;  // the surface's, and then its bases'
  Label kind;
  // The tables of that kind, nearest first, as far as the first that says what to play. There are none if the
  // sound comes from the surface's `synth` alone.
  Tables own;
};

// Whether the table says what its sound plays, with `clips`, `event` or `synth`.
bool names_a_source(const Node& table);

// The `[kinds]` and `[defaults]` tables that apply to a kind, nearest first.
Tables defaults_for(const Reading& reading, Label kind);

// Adds the sound to the bank, and after it its layers and variants.
const Sound& read_sound(Reading& reading, const SoundTables& tables);

}  // namespace thud::bank
