// From a designer's physical keys to what the synthesiser plays.
#pragma once

#include "bank/parse/tree.hpp"
#include "synth/recipe.hpp"

namespace thud::bank {

// `keys` are the sound's and the surface's tables, and then the material's. `material` is the last alone:
// its noise is written for its own size and hardness, and moves with the designer's.
SynthRecipe make_recipe(const Tables& keys, const Tables& material, Gesture gesture, Report& report);

}  // namespace thud::bank
