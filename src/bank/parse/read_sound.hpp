#pragma once

#include "bank/parse/reading.hpp"

namespace thud::bank {

// Where one sound's keys are written.
struct SoundTables {
  const Surface& surface;
  Tables surface_keys;  // the surface's, and then its bases'
  Label kind;
  Tables own;  // nearest first, as far as the one that says what it plays; empty if only `synth` makes it
};

// Whether the table says what its sound plays.
bool names_a_source(const Node& table);

// The `[kinds]` and `[defaults]` tables that apply to a kind, nearest first.
Tables defaults_for(const Reading& reading, Label kind);

// Adds the sound and its variants to the bank.
const Sound& read_sound(Reading& reading, const SoundTables& tables);

}  // namespace thud::bank
