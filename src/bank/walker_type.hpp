// A walker type of a bank. schema/walker_keys.cpp has each key's default, unit and meaning.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "base/range.hpp"

namespace thud::bank {

// A walker of this many kilograms sounds as its clips were recorded.
inline constexpr float kReferenceWeight = 75;

// The default walker type is a person of this height, in metres. Thresholds are written for that person, and
// are scaled by a type's own height.
inline constexpr float kReferenceHeight = 1.8F;

struct Surface;

// The order and spacing in which the feet come down, from some speed upward.
struct Gait {
  struct Beat {
    std::uint32_t foot = 0;
    float phase = 0;  // This is its place in the cycle, from 0 to 1.
  };

  float from_speed = 0;
  std::vector<Beat> beats;  // There is one for each foot, and the earliest comes first.
};

// Something that a walker wears or carries, which sounds as the `gear` of its surface.
struct Gear {
  const Surface* surface = nullptr;
  float gain = 1;
};

struct WalkerType {
  std::string text;  // its name as the bank spells it
  Name name = kNoName;

  Range speed;
  Range gain;
  Range step_length;
  Range land_speed;
  Range land_gain;
  float soft_land_gain = 0;
  float jump_gain = 0;
  std::optional<float> foot_gain;
  std::optional<std::uint32_t> bus;  // an index into Bank::buses
  std::optional<int> priority;

  std::uint32_t feet = 0;
  float foot_spacing = 0;
  float weight = kReferenceWeight;
  Name footwear = kNoName;
  bool first_person = false;
  float crouch_gain = 0;
  float sneak_gain = 0;
  float crouch_stride = 0;
  float scuff_speed = 0;
  float scuff_gain = 0;
  Range wade_depth;
  float climb_length = 0;
  float blend_time = 0;

  float scale = 0;
  float height = 0;
  float max_slope = 0;
  float slide_gain = 0;
  Range splash_speed;
  float swim_gain = 0;
  float stroke_length = 0;
  float wet_time = 0;
  const Surface* wet_layer = nullptr;
  std::vector<Gait> gaits;  // The slowest comes first. With none, the feet come down in turn and evenly.
  std::vector<Gear> gear;

  // A type that gives 0 as its walking speed still needs some speed to measure standing against.
  float walking_speed() const { return std::max({speed.low, speed.high / 20, 1e-4F}); }
  float sprinting_speed() const { return std::max(speed.high, walking_speed()); }
};

}  // namespace thud::bank
