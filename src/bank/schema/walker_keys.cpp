// The keys of a walker type.
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"
#include "bank/walker_type.hpp"

namespace thud::bank {
namespace rows {
namespace {

constexpr KeySpec kAPhase{.min = 0, .max = 1};
constexpr KeySpec kAGait = table("", gait_keys);

// clang-format off
constexpr std::array kGaitKeys{
  number<&Gait::from_speed>("from_speed", {0, 1e3}, 0, "m/s", "The speed from which this gait is used."),
  list("footfalls", kAPhase, {1, 64}, {}, "cycles", "When each foot comes down, from 0 to 1, in the order of the feet's numbers. A cycle covers `step_length` times `feet`."),
};

constexpr std::array kWalkerKeys{
  identifier("base", "`default`", "Another walker type, whose keys this one starts from."),
  number<&WalkerType::scale>("scale", {1e-3, 1e3}, 1, "", "Multiplies every length and speed of the type, and its weight by the cube, so the rhythm stays the same."),
  number<&WalkerType::height>("height", {1e-3, 1e4}, "1.8, in proportion to `step_length`", "m", "The walker's size. It sets how high a stair is, how small a drop is ignored, and how deep the walker must be to be under water."),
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
  whole<&WalkerType::feet>("feet", {1, 64}, 2, "", "The number of feet. They come down in turn unless the type has `gaits`."),
  number<&WalkerType::foot_spacing>("foot_spacing", {0, 100}, 0, "m", "The distance between the left and right tracks. Each foot finds its own ground."),
  number<&WalkerType::weight>("weight", {0.01, 1e6}, kReferenceWeight, "kg", "A heavier walker is louder and lower."),
  identifier<&WalkerType::footwear>("footwear", {}, "Chooses a sound's `footwear` variant, and the shoe of a synthesised step."),
  flag<&WalkerType::first_person>("first_person", false, "The walker's sounds are not panned, and do not fade with distance."),
  number<&WalkerType::crouch_gain>("crouch_gain", kLinearGain, 0.5, "", "Scales the gain when crouching."),
  number<&WalkerType::sneak_gain>("sneak_gain", kLinearGain, 0.25, "", "Scales the gain when sneaking."),
  number<&WalkerType::crouch_stride>("crouch_stride", {0.1, 4}, 0.7, "", "Scales `step_length` when crouching or sneaking."),
  number<&WalkerType::scuff_speed>("scuff_speed", {0.01, 1e3}, "4, in proportion to `speed`", "m/s", "The speed from which a sharp turn or stop makes a scuff."),
  number<&WalkerType::scuff_gain>("scuff_gain", kLinearGain, 0.6, "", "The gain of a scuff."),
  range<&WalkerType::wade_depth>("wade_depth", {0, 100}, "[0.2, 1], in proportion to `height`", "m", "From the first depth, steps become wades, which grow louder until the second."),
  number<&WalkerType::climb_length>("climb_length", {0.01, 100}, "0.35, in proportion to `height`", "m", "The distance between the rungs of a ladder."),
  number<&WalkerType::blend_time>("blend_time", {0, 2}, "0.2, or less for very quick feet", "s", "Events of blended animations that come within this time are one step."),
  number<&WalkerType::max_slope>("max_slope", {0, 90}, 50, "degrees", "A grounded walker that moves quickly down a steeper slope is sliding. At 90, only a report's `sliding` makes it slide."),
  number<&WalkerType::slide_gain>("slide_gain", kLinearGain, 0.8, "", "Scales the gain of the ground's `slide` while the walker slides."),
  range<&WalkerType::splash_speed>("splash_speed", {0, 1e3}, "half of `speed`'s first, and `speed`'s second", "m/s", "The speeds of entry into water that make the lightest and the heaviest splash. A slower entry makes none."),
  number<&WalkerType::swim_gain>("swim_gain", kLinearGain, 0.7, "", "The gain of a swimming stroke at walking speed."),
  number<&WalkerType::stroke_length>("stroke_length", {0.001, 1e3}, "1.3, in proportion to `height`", "m", "The distance that one swimming stroke covers."),
  number<&WalkerType::wet_time>("wet_time", {0, 600}, 8, "s", "How long the walker drips and has wet steps after leaving deep water. 0 turns both off."),
  identifier("wet_layer", "`wet`, if the bank has it", "The surface that sounds on top of the ground while the walker is wet."),
  named("gear", kALevel, 8, "What the walker wears or carries: surfaces by name, each with a level in dB. Their `gear` sounds play with its steps, jumps and landings."),
  named("gaits", kAGait, 16, "Uneven rhythms by name, such as a trot and a gallop. The walker's speed chooses among them."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys walker_keys() { return rows::kWalkerKeys; }
Keys gait_keys() { return rows::kGaitKeys; }

}  // namespace thud::bank
