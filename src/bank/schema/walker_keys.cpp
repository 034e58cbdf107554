// The keys of a walker type.
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"
#include "bank/walker_type.hpp"

namespace thud::bank {
namespace rows {
namespace {

// clang-format off
constexpr std::array kWalkerKeys{
  range<&WalkerType::speed>("speed", {0, 1e3}, {2, 8}, "m/s", "The speeds of a walk and of a sprint, along the ground and relative to it."),
  ends<&WalkerType::gain>("gain", kLinearGain, {0.55, 1}, "", "The gain of a step at those two speeds."),
  ends<&WalkerType::step_length>("step_length", {0.01, 1e3}, {0.85, 2}, "m", "The distance from one footfall to the next at those two speeds."),
  range<&WalkerType::land_speed>("land_speed", {0, 1e3}, {3, 15}, "m/s", "The falling speeds of the lightest and the heaviest landing. A slower landing sounds as a step."),
  ends<&WalkerType::land_gain>("land_gain", kLinearGain, {0.6, 1}, "", "The gain of a landing at those two speeds."),
  number<&WalkerType::soft_land_gain>("soft_land_gain", kLinearGain, 0.7, "", "The gain of a landing so slow that it sounds as a step."),
  number<&WalkerType::jump_gain>("jump_gain", kLinearGain, 0.8, "", "The gain of a jump."),
  number<&WalkerType::foot_gain>("foot_gain", kLinearGain, "from speed", "", "The gain of an animation event that gives no loudness."),
  text("bus", "the sound's", "The bus for all of this walker's sounds."),
  whole<&WalkerType::priority>("priority", {0, 100}, "the sound's", "", "The priority of all of this walker's sounds."),
  whole<&WalkerType::feet>("feet", {1, 64}, 2, "", "The number of feet. They come down in turn."),
  number<&WalkerType::foot_spacing>("foot_spacing", {0, 100}, 0, "m", "The distance between the left and right tracks. Each foot finds its own ground."),
  number<&WalkerType::weight>("weight", {0.01, 1e6}, kReferenceWeight, "kg", "A heavier walker is louder and lower."),
  identifier<&WalkerType::footwear>("footwear", {}, "Chooses a sound's `footwear` variant, and the shoe of a synthesised step."),
  flag<&WalkerType::first_person>("first_person", false, "The walker's sounds are not panned, and do not fade with distance."),
  number<&WalkerType::crouch_gain>("crouch_gain", kLinearGain, 0.5, "", "Scales the gain when crouching."),
  number<&WalkerType::sneak_gain>("sneak_gain", kLinearGain, 0.25, "", "Scales the gain when sneaking."),
  number<&WalkerType::crouch_stride>("crouch_stride", {0.1, 4}, 0.7, "", "Scales `step_length` when crouching or sneaking."),
  number<&WalkerType::scuff_speed>("scuff_speed", {0.5, 1e3}, 4, "m/s", "The speed from which a sharp turn or stop makes a scuff."),
  number<&WalkerType::scuff_gain>("scuff_gain", kLinearGain, 0.6, "", "The gain of a scuff."),
  range<&WalkerType::wade_depth>("wade_depth", {0, 100}, {0.2, 1}, "m", "From the first depth, steps become wades, which grow louder until the second."),
  number<&WalkerType::climb_length>("climb_length", {0.01, 100}, 0.35, "m", "The distance between the rungs of a ladder."),
  number<&WalkerType::blend_time>("blend_time", {0, 2}, 0.2, "s", "Events of blended animations that come within this time are one step."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys walker_keys() { return rows::kWalkerKeys; }

}  // namespace thud::bank
