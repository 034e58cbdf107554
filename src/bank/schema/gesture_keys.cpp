// The keys of a gesture, and of each of its pushes.
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"
#include "synth/models/all.hpp"

namespace thud::bank {
namespace rows {
namespace {

using synth::Gesture;
using synth::Push;

// In the order of synth::Striker.
constexpr std::array<Text, 4> kStrikers{"heel", "sole", "hand", "itself"};

constexpr KeySpec kAPush = table("", push_keys);

// clang-format off
constexpr std::array kGestureKeys{
  word<&Gesture::model>("model", synth::kModelNames, "pushes", "What plays it."),
  flag<&Gesture::on_floor>("on_floor", false, "It is played on the material's `feet` table, which describes a floor."),
  number<&Gesture::level_db>("level_db", kDecibels, 0, "dB", "Added to the material's level."),
  range<&Gesture::speed>("speed", {0, 1000}, {1.5, 6}, "m/s", "The speeds at the two ends of every pair below. One number stands for both ends."),
  number<&Gesture::usual_speed>("usual_speed", {0.01, 1000}, 2, "m/s", "The speed when the game gives none."),
  list("pushes", kAPush, {0, 16}, {}, "", "What the `pushes` model plays, in order."),
  ends<&Gesture::strike_speed>("strike_speed", {0.05, 100}, {3, 9}, "m/s", "How fast the pushes meet the material. Faster is brighter."),
  number<&Gesture::crouch_strike_speed>("crouch_strike_speed", {0.05, 100}, 0.3, "m/s", "The same for a walker that crouches or sneaks."),
  number<&Gesture::crouch_stretch>("crouch_stretch", {0.25, 4}, 1.3, "", "Multiplies every time for such a walker."),
  number<&Gesture::vary_time>("vary_time", kZeroToOne, 0.2, "octaves", "The deviation of each playing's tempo, or of an impact's rattle."),
  number<&Gesture::vary_contact>("vary_contact", {0, 2}, 0.5, "octaves", "The deviation of each playing's contact time, which stands for the angle of the foot or the body."),
  number<&Gesture::mass>("mass", {0.001, 1e6}, 75, "kg", "The walker or body that the pushes are written for."),
  number<&Gesture::size>("size", {0, 100}, {0, "only the mass counts"}, "m", "Its size."),
  number<&Gesture::size_effect>("size_effect", kZeroToOne, 0.3, "", "How much a larger one slows the pushes and lowers their grains and bubbles."),
  number<&Gesture::body_size>("body_size", {0, 20}, {0, "the material's"}, "m", "The size of the thing that the pushes knock, such as a key on a belt."),
  list<&Gesture::tread_db>("tread_db", kALevel, {synth::kOctaves, synth::kOctaves}, {}, "dB", "For the `tyre` model: the noise of the tread at the usual speed, in each octave from 125 Hz to 16 kHz."),
  ends<&Gesture::squeal_hz>("squeal_hz", {100, 5000}, {800, 1100}, "Hz", "For the `skid` model: the pitch of the squeal."),
};

constexpr std::array kPushKeys{
  ends<&Push::delay>("delay", {0, 2}, 0.0, "s", "The time since the push before it."),
  number<&Push::chance>("chance", kZeroToOne, 1, "", "How often it happens."),
  number<&Push::vary_db>("vary_db", {0, 12}, 2, "dB", "The deviation of each of its levels."),
  ends<&Push::knock_db>("knock_db", kDecibels, {-120, "none"}, "dB", "A hit on the solid. An ordinary heel is 0."),
  word<&Push::striker>("striker", kStrikers, "heel", "What makes that hit. The first two follow the walker's shoe, and the last is another piece of the same material."),
  number<&Push::softness>("softness", {0.1, 20}, 1, "", "Multiplies its contact time. Longer is duller."),
  number<&Push::chatter>("chatter", kZeroToOne, 0, "", "How many re-contacts follow it, if the material's `rattle` is less."),
  number<&Push::press_db>("press_db", kDecibels, {-120, "none"}, "dB", "A load on the loose or liquid layer. A whole footfall is 0."),
  ends<&Push::stretch>("stretch", {0.05, 8}, 1, "", "Multiplies the layer's `crunch_time` for that load."),
  number<&Push::drag_db>("drag_db", kDecibels, {-120, "none"}, "dB", "A short slide over the solid."),
  ends<&Push::drag_time>("drag_time", {0.005, 2}, 0.08, "s", "Its length."),
  number<&Push::bubble_db>("bubble_db", kDecibels, {-120, "none"}, "dB", "One bubble, such as a drip's or the one that follows a splash."),
  number<&Push::bubble_mm>("bubble_mm", {0.25, 60}, 3, "mm", "Its radius."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys gesture_keys() { return rows::kGestureKeys; }
Keys push_keys() { return rows::kPushKeys; }

}  // namespace thud::bank
