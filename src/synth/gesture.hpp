// How a foot or a body meets the ground, as a few pushes in time.
#pragma once

#include <array>
#include <cstdint>

#include "base/random.hpp"
#include "synth/excitation.hpp"
#include "synth/recipe.hpp"

namespace thud::synth {

// Amounts are energies, where 1 is that of an ordinary heel or hit.
struct Push {
  float time = 0;
  float knock = 0;      // on the solid
  float blow = 0;       // seconds that the knock lasts
  float press = 0;      // on the layer
  float stretch = 1;    // of the layer's times, up to kMostStretch
  float drag = 0;       // of a sole along the ground
  float drag_time = 0;  // seconds over which that swells and fades
};

struct Pushes {
  std::array<Push, 4> list{};
  std::uint32_t count = 0;

  void add(const Push& push) { list[count++] = push; }
};

// None for a slide or a roll.
Pushes pushes_for(const SynthRecipe& recipe, const Excitation& excitation, Random& random);

}  // namespace thud::synth
