// The keys that describe a thing physically. A surface, a sound's `synth` table and a material all have them.
#pragma once

#include "bank/parse/material_keys.hpp"
#include "bank/schema/rows.hpp"

namespace thud::bank::rows {

// In the order of synth::Form.
inline constexpr std::array<Text, 4> kForms{"block", "plate", "bar", "shell"};

// clang-format off
inline constexpr std::array kPhysicalKeys{
  number<&MaterialKeys::size>("size", {0.01, 20}, "the material's", "m", "The length of its longest side. Twice the size rings an octave lower."),
  word<&MaterialKeys::shape>("shape", kForms, "the material's", "A `shell` is hollow."),
  number<&MaterialKeys::hardness>("hardness", kZeroToOne, {0.7, "unless its material has one"}, "", "From foam to steel. Harder is brighter, and what is under 0.35 is a soft partner."),
  number<&MaterialKeys::roughness>("roughness", kZeroToOne, "the material's", "", "From polished to coarse: the grit of slides, rolls and scuffs."),
  number<&MaterialKeys::wetness>("wetness", kZeroToOne, 0, "", "From dry to standing in a puddle."),
};
// clang-format on

}  // namespace thud::bank::rows
