// A walker type of a bank. schema/walker_keys.cpp has each key's default, unit and meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/names.hpp"
#include "base/range.hpp"

namespace thud::bank {

// A walker of this many kilograms sounds as its clips were recorded.
inline constexpr float kReferenceWeight = 75;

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
};

}  // namespace thud::bank
