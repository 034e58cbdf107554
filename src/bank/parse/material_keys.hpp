// The keys of synthesis as a bank writes them. schema/synthesis_keys.cpp has each one's default and meaning.
#pragma once

#include <optional>
#include <vector>

#include "base/range.hpp"
#include "synth/gesture.hpp"
#include "synth/shape_modes.hpp"

namespace thud::bank {

struct MaterialKeys {
  // These three have these values when neither the sound, its surface nor its material gives one.
  float size = 0.3F;
  synth::Form shape = synth::Form::kBlock;
  float roughness = 0.3F;

  float hardness = 0;
  float wetness = 0;
  std::optional<bool> follow_size;
  std::optional<float> mass;
  float density = 0;
  float stiffness = 0;
  float thickness = 0;
  float alpha = 0;
  float beta = 0;
  float loss = 0;
  float ring_db = 0;
  std::vector<float> noise_db;
  Range noise_time;
  float early_share = 0;
  float early_time = 0;
  float click_db = 0;
  float rattle = 0;
  float squeal = 0;
  float ground_db = 0;

  std::vector<float> crunch_db;
  float grains = 0;
  float grain_time = 0;
  Range crunch_time;
  float clumping = 0;
  float patchiness = 0;
  float pebbles = 0;
  Range pebble_hz;
  float pebble_db = 0;
  float bubbles = 0;
  Range bubble_mm;
  float bubble_db = 0;
};

// The keys in which sounds that share a material may differ.
struct RecipeKeys {
  synth::Shoe shoe = synth::Shoe::kBoot;
  float level_db = 0;
  std::vector<float> balance_db;
};

}  // namespace thud::bank
