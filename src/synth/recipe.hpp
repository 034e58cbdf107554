#pragma once

#include <memory>

#include "synth/gesture.hpp"
#include "synth/material.hpp"

namespace thud {

// A synthesised sound: a gesture that is played on a material. Many sounds of a bank share each of the two.
struct SynthRecipe {
  std::shared_ptr<const synth::Material> material;
  std::shared_ptr<const synth::Gesture> gesture;
  float energy = 0;  // What 0 dB stands for in both of them, in amplitude² · seconds.
  synth::Shoe shoe = synth::Shoe::kBoot;
};

}  // namespace thud
