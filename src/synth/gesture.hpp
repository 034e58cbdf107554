// How a sound is played on its material, as a table under `[gestures]` gives it.
// bank/schema/gesture_keys.cpp has each key's default, unit and meaning.
#pragma once

#include <cstdint>
#include <vector>

#include "base/range.hpp"
#include "synth/material.hpp"

namespace thud::synth {

enum class Shoe : std::uint8_t { kBare, kTrainer, kBoot, kHeel };
enum class Striker : std::uint8_t { kHeel, kSole, kHand, kItself };

// One event of a gesture. Each Range is its value at the two ends of the gesture's `speed`.
struct Push {
  Range delay;
  float chance = 0;
  float vary_db = 0;
  Striker striker = Striker::kHeel;
  Range knock_db;
  float softness = 0;
  float chatter = 0;
  float press_db = 0;
  Range stretch;
  float drag_db = 0;
  Range drag_time;
  float bubble_db = 0;
  float bubble_mm = 0;
};

struct Gesture {
  std::uint8_t model = 0;  // An index into kModelNames.
  bool on_floor = false;
  float level_db = 0;
  Range speed;
  float usual_speed = 0;

  std::vector<Push> pushes;
  Range strike_speed;
  float crouch_strike_speed = 0;
  float crouch_stretch = 0;
  float vary_time = 0;
  float vary_contact = 0;
  float mass = 0;
  float size = 0;
  float size_effect = 0;
  float body_size = 0;

  std::vector<float> tread_db;
  Range squeal_hz;
  Octaves tread{};  // The energies of `tread_db`.
};

}  // namespace thud::synth
