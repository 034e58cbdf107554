// The keys of a sound and of its variants.
#include "bank/clips/edit.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"
#include "bank/sound.hpp"

namespace thud::bank {
namespace rows {
namespace {

// Each is in the order of its enum.
constexpr std::array<Text, 3> kOrders{"random", "shuffle", "sequential"};
constexpr std::array<Text, 4> kFalloffs{"inverse", "inverse_square", "linear", "none"};

constexpr KeySpec kAClip{.shape = Shape::kTableOrText, .members = clip_keys};
constexpr KeySpec kAWeight{.max = 1e6};
constexpr KeySpec kALayer = table("", layer_keys);
constexpr KeySpec kAVariant = table("", sound_keys);

// clang-format off
constexpr std::array kClipKeys{
  text("file", {}, "The audio file. With `*`, each match is changed in the same way."),
  number<&ClipEdit::start>("start", {0, 1e5}, 0, "s", "Where in the file the clip begins."),
  number<&ClipEdit::end>("end", {0, 1e5}, "the file's end", "s", "Where in the file it ends."),
  number<&ClipEdit::volume_db>("volume_db", kDecibels, 0, "dB", "Its level beside the sound's other clips."),
};

constexpr std::array kSettingKeys{
  list("clips", kAClip, {0, kMaxClipsInSound}, {}, "", "Audio files, relative to the bank. `*` stands for any part of a name, and its matches are sorted naturally. An entry may be a table that cuts a file. `[]` is silence."),
  KeySpec{.name = "synth", .shape = Shape::kTableOrFlag, .usual = "on, without clips or an event", .help = "`true` synthesises the sound from the surface's keys, on top of any clips. A table also changes those keys.", .members = synth_keys},
  text("event", {}, "The name of an event in the game's own audio engine. Cues carry it."),
  number<&Sound::duration>("duration", {0, 3600}, 0.5, "s", "How long an event without clips holds its voice."),
  word<&Sound::order>("mode", kOrders, "random", "How the next clip is chosen."),
  whole<&Sound::avoid_last>("avoid_last", {0, 1e6}, 1, "", "Random and shuffle skip this many of the clips that the source played last. It counts as 32 at most, and always leaves one clip."),
  list("weights", kAWeight, {0, kMaxClipsInSound}, {}, "", "How likely each clip is in random mode. Give one for each clip, or one for each entry of `clips`."),
  number<&Sound::volume_db>("volume_db", kDecibels, 0, "dB", "The level of the sound."),
  range<&Sound::random_db>("random_db", kDecibels, {-2, 0}, "dB", "Each time it plays, a change of level is drawn from this range."),
  range<&Sound::random_cents>("random_cents", {-4800, 4800}, {-90, 85}, "cents", "Each time it plays, a change of pitch is drawn from this range."),
  range<&Sound::speed>("speed", {0, 1e4}, {0, 1}, "m/s", "The speeds at the two ends of `gain`, `pitch` and `cutoff`. A contact slower than the first is silent.")
      .but_for("loops", kinds::is_loop, {0.1, 5}).but_for("impacts", kinds::is_contact, {0.5, 8}),
  ends<&Sound::gain>("gain", kLinearGain, 1, "", "The linear gain at those two speeds.")
      .but_for("contacts", kinds::is_contact, {0.1, 1}),
  ends<&Sound::pitch>("pitch", {0.0625, 16}, 1, "", "The pitch, as a ratio, at those two speeds.")
      .but_for("loops", kinds::is_loop, {0.8, 1.2}).but_for("impacts", kinds::is_contact, {0.9, 1.1}),
  ends<&Sound::cutoff_hz>("cutoff", {20, 20000}, "none", "Hz", "The cutoff of a low-pass filter at those two speeds, so that a gentle touch is duller than a hard one."),
  flag<&Sound::stereo>("stereo", false, "Keeps both channels of stereo clips. They are heard when the sound is not panned, as with a `first_person` walker."),
  named("layers", kALayer, kMaxLayers, "Further sounds that play together with this one, under any names."),
  flag<&Sound::loop>("loop", false, "Makes a kind of your own play until it is stopped.")
      .but_for("loops", kinds::is_loop, 1),
  number<&Sound::loop_fade>("loop_fade", {0, 10}, 0, "s", "A cross-fade, made at load, for a loop whose end does not meet its start."),
  number<&Sound::gain_rate>("gain_rate", {0.01, 1e4}, 4, "1/s", "The fastest that a loop's gain changes."),
  number<&Sound::pitch_rate>("pitch_rate", {0.01, 1e4}, 2, "1/s", "The fastest that a loop's pitch changes."),
  number<&Sound::fade_start>("fade_start", {0, 3600}, "never", "s", "The time after which a one-shot fades out."),
  number<&Sound::fade_time>("fade_time", {0, 3600}, 0.1, "s", "How long that fade takes."),
  range<&Sound::distance>("distance", {0, 1e9}, {1, 50}, "m", "The sound has its full level inside the first distance, and is silent past the second."),
  word<&Sound::falloff>("falloff", kFalloffs, "inverse", "How the level falls between those distances."),
  number<&Sound::far_cutoff_hz>("far_cutoff", {0, 20000}, {0, "none"}, "Hz", "The cutoff of a low-pass filter at the far distance."),
  text("bus", "the master", "The path of a bus, such as `sfx/footsteps`. The buses above it apply too."),
  whole<&Sound::priority>("priority", {0, 100}, 50, "", "Settles which of two comparably audible sounds gets a voice: every 10 points count as 5 dB.")
      .but_for("feet", kinds::is_footwork, 70),
  whole<&Sound::max_voices>("max_voices", {0, 1e6}, {0, "no limit"}, "", "How many of this sound may play at once."),
  flag<&Sound::restart>("restart", false, "When a source plays the sound again, its previous one stops."),
  number<&Sound::reference_mass>("reference_mass", {0, 1e9}, {0, "none"}, "kg", "The mass that sounds as recorded. A heavier body is louder and lower."),
  number<&Sound::mass_db>("mass_db", {0, 6}, 0, "dB", "A contact is this much louder for each doubling of its body's mass from 1 kg, or of a wheel's load from 300 kg. The built-in bank has 1, except where your bank gives `gain` or `reference_mass`."),
  number<&Sound::size_db>("size_db", {0, 6}, 0, "dB", "The same for each doubling of the body's length from 0.5 m. The two together stay between -14 and +6 dB."),
  number<&Sound::cooldown>("cooldown", {0, 60}, 0.06, "s", "For this long after a hit, its body sounds only harder hits. A group waits twice as long."),
  number<&Sound::merge_time>("merge_time", {0, 10}, 0.04, "s", "A hit that comes this soon after one as hard, of the same surface, is heard as part of it."),
  number<&Sound::merge_distance>("merge_distance", {0, 1e4}, 0.6, "m", "Hits merge only within this distance."),
};

constexpr std::array kLayerTimingKeys{
  number<&Layer::delay>("delay", {0, 10}, 0, "s", "How long after the sound the layer starts."),
  number<&Layer::chance>("chance", kZeroToOne, 1, "", "The share of the times that the layer plays."),
};

// A layer follows its sound in all that decides whether and where it is heard, so it may set only these.
constexpr std::array kLayerKeys = joined(kLayerTimingKeys, chosen_from(kSettingKeys, {
  "clips", "synth", "event", "duration", "mode", "avoid_last", "weights", "volume_db", "random_db", "random_cents",
  "cutoff", "stereo", "loop_fade", "fade_start", "fade_time", "bus"}));

constexpr std::array kSoundKeys = joined(kSettingKeys, std::array{
  named("against", kAVariant, 256, "Variants by the other surface of a contact, or by a base of that surface."),
  table("soft", sound_keys, "The variant against a soft partner."),
  table("wet", sound_keys, "The variant for a foot or a body on wet ground."),
  named("footwear", kAVariant, 64, "Variants by the walker's `footwear`."),
  table("crouch", sound_keys, "The variant for a crouching walker."),
  table("sneak", sound_keys, "The variant for a sneaking walker."),
  named("strength", kAVariant, 16, "Variants by speed, such as a run or a heavy hit, under any names. Each needs `from_speed`."),
  table("left", sound_keys, "The variant for a left foot."),
  table("right", sound_keys, "The variant for a right foot."),
  number("from_speed", {0, 1e4}, {}, "m/s", "In a `strength` variant, the speed from which it applies."),
});
// clang-format on

}  // namespace
}  // namespace rows

Keys clip_keys() { return rows::kClipKeys; }
Keys layer_keys() { return rows::kLayerKeys; }
Keys layer_timing_keys() { return rows::kLayerTimingKeys; }
Keys sound_keys() { return rows::kSoundKeys; }
Keys setting_keys() { return rows::kSettingKeys; }

}  // namespace thud::bank
