#include "bank/schema/keys.hpp"

#include <array>

#include "bank/sound.hpp"

namespace thud::bank {
namespace {

using enum Shape;
template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

// Words are in the order of their enums.
constexpr Words<3> kOrders{"random", "shuffle", "sequential"};
constexpr Words<4> kFalloffs{"inverse", "inverse_square", "linear", "none"};
constexpr Words<4> kShapes{"block", "plate", "bar", "shell"};
constexpr Words<4> kShoes{"bare", "trainer", "boot", "heel"};
constexpr Words<9> kGestures{"step", "jump", "land", "scuff", "wade", "climb", "impact", "slide", "roll"};

constexpr Key table(std::string_view name, Keys (*members)(), std::string_view help = "") {
  return {.name = name, .shape = kTable, .help = help, .members = members};
}

constexpr Key named(std::string_view name, const Key& item, double most, std::string_view help) {
  return {.name = name, .shape = kTable, .max = most, .help = help, .item = &item};
}

constexpr Key list(std::string_view name, const Key& item, double least, double most, std::string_view help) {
  return {.name = name, .shape = kList, .min = least, .max = most, .help = help, .item = &item};
}

template <std::size_t First, std::size_t Second>
constexpr std::array<Key, First + Second> joined(const std::array<Key, First>& first,
                                                 const std::array<Key, Second>& second) {
  std::array<Key, First + Second> both{};
  std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), both.begin()));
  return both;
}

constexpr Key kAText{.shape = kText};
constexpr Key kAName{.shape = kName};
constexpr Key kAWeight{.max = 1e6};
constexpr Key kALevel{.min = -120, .max = 24};
constexpr Key kAVoxel{.shape = kWhole, .min = 1, .max = 4294967295.0};
constexpr Key kAModeNumber{.min = -120, .max = 24000};
constexpr Key kAMode = list("", kAModeNumber, 3, 3, "");
constexpr Key kASound = table("", sound_keys);
constexpr Key kSomeSettings = table("", setting_keys);
constexpr Key kAWalker = table("", walker_keys);
constexpr Key kABus = table("", bus_keys);
constexpr Key kADuck = table("", duck_keys);
constexpr Key kAMaterial = table("", material_keys);
constexpr Key kASnapshot = named("", kALevel, 1024, "");
constexpr Key kASurface{.shape = kTable, .max = 128, .members = surface_keys, .item = &kASound};

// clang-format off
constexpr std::array kPhysicalKeys{
  Key{"size", kNumber, 0.01, 20, "the material's", "Metres along its longest side. Twice the size rings an octave lower."},
  Key{"shape", kWord, 0, 0, "the material's", "A `shell` is hollow.", kShapes},
  Key{"hardness", kNumber, 0, 1, "the material's, or 0.7", "From foam to steel. Harder is brighter, and what is under 0.35 is a soft partner."},
  Key{"roughness", kNumber, 0, 1, "the material's", "From polished to coarse: the grit of slides, rolls and scuffs."},
  Key{"wetness", kNumber, 0, 1, "0", "From dry to standing in a puddle."},
};

constexpr std::array kSynthKeys = joined(joined(std::array{
  Key{"material", kName, 0, 0, "the surface's `synth`", "A table under `[synth]`, yours or built in, to start from."},
}, kPhysicalKeys), std::array{
  Key{"shoe", kWord, 0, 0, "boot", "For walkers whose `footwear` is none of these.", kShoes},
  Key{"gesture", kWord, 0, 0, "the kind, or impact", "How a kind of your own is made.", kGestures},
  Key{"level_db", kNumber, -120, 24, "0", "The level of all that is synthesised, apart from clips."},
  list("balance_db", kALevel, 9, 9, "Added to that for step, jump, land, scuff, wade, climb, impact, slide and roll."),
  list("modes", kAMode, 0, kMaxModes, "Each is `[Hz, seconds to fall 60 dB, dB]`. They replace those of the shape, and `size` leaves them alone."),
  Key{"density", kNumber, 1, 30000, "750", "kg/m³."},
  Key{"stiffness", kNumber, 1e-5, 1500, "11", "Young's modulus, in GPa."},
  Key{"thickness", kNumber, 0.0005, 0.5, "0.05", "Of a plate, bar or shell, as a share of its size."},
  Key{"alpha", kNumber, 0, 2000, "60", "Rayleigh damping of all modes alike, per second."},
  Key{"beta", kNumber, 0, 1e-3, "2e-6", "Rayleigh damping of high modes, in seconds."},
  Key{"loss", kNumber, 0, 1, "0.01", "The loss factor of its joints and mounting."},
  Key{"ring_db", kNumber, -120, 24, "0", "The energy of the modes."},
  list("noise_db", kALevel, kOctaves, kOctaves, "The energy of the body's noise in each octave from 125 Hz to 16 kHz."),
  Key{"noise_time", kEnds, 0.003, 4, "[0.15, 0.04]", "Seconds for the lowest and the highest of those to fall 60 dB."},
  Key{"rattle", kNumber, 0, 1, "0", "How much it chatters after a blow."},
  list("crunch_db", kALevel, kOctaves, kOctaves, "The energy of a loose or liquid layer in the same octaves."),
  Key{"grains", kNumber, 1, 3000, "200", "Collisions in one footfall: few crackle, and many hiss."},
  Key{"grain_time", kNumber, 0.002, 0.3, "0.015", "Seconds for one to fall 60 dB."},
  Key{"crunch_time", kEnds, 0.002, 2, "[0.03, 0.3]", "Seconds for a foot to sink in, and for the layer to settle."},
  Key{"pebbles", kNumber, 0, 300, "0", "Stones or crystals that ring in one footfall."},
  Key{"pebble_hz", kRange, 100, 16000, "[1500, 7000]", "Their pitches."},
  Key{"pebble_db", kNumber, -120, 24, "-6", "Their energy."},
  Key{"bubbles", kNumber, 0, 300, "0", "Bubbles in one footfall."},
  Key{"bubble_mm", kRange, 0.25, 30, "[0.7, 7]", "Their radii."},
  Key{"bubble_db", kNumber, -120, 24, "-6", "Their energy."},
});

constexpr std::array kMaterialKeys = joined(kSynthKeys, std::array{
  table("feet", synth_keys), table("step", synth_keys), table("jump", synth_keys), table("land", synth_keys),
  table("scuff", synth_keys), table("wade", synth_keys), table("climb", synth_keys), table("impact", synth_keys),
  table("slide", synth_keys), table("roll", synth_keys),
});

constexpr std::array kSettingKeys{
  list("clips", kAText, 0, kMaxClipsInSound, "Audio files, relative to the bank. `*` stands for any part of a name, and matches sort naturally. `[]` is silence."),
  Key{"synth", kTableOrFlag, 0, 0, "on, without clips or an event", "`true` synthesises it from the surface's keys, on top of any clips. A table changes those keys.", {}, synth_keys},
  Key{"event", kText, 0, 0, "", "A name for the game's own audio engine."},
  Key{"duration", kNumber, 0, 3600, "0.5", "Seconds for which an event without clips holds its voice."},
  Key{"mode", kWord, 0, 0, "random", "How the next clip is chosen.", kOrders},
  Key{"avoid_last", kWhole, 0, 1e6, "1", "Random and shuffle skip this many of the source's latest clips: at most 32, and fewer than there are."},
  list("weights", kAWeight, 0, kMaxClipsInSound, "For random: one for each clip, or for each entry of `clips`."),
  Key{"volume_db", kNumber, -120, 24, "0", "Its level."},
  Key{"random_db", kRange, -120, 24, "[-2, 0]", "Each playing's level is drawn from this."},
  Key{"random_cents", kRange, -4800, 4800, "[-90, 85]", "Each playing's pitch is drawn from this."},
  Key{"speed", kRange, 0, 1e4, "impact [0.5, 8]; loops [0.1, 5]", "m/s at the two ends of `gain` and `pitch`. A slower contact is silent."},
  Key{"gain", kEnds, 0, 16, "contacts [0.1, 1]; else 1", "Linear, at those two speeds."},
  Key{"pitch", kEnds, 0.0625, 16, "impact [0.9, 1.1]; loops [0.8, 1.2]; else 1", "A ratio, at those two speeds."},
  Key{"loop", kFlag, 0, 0, "slide and roll", "A kind of your own plays until it is stopped."},
  Key{"loop_fade", kNumber, 0, 10, "0", "Seconds of cross-fade, made at load, for a loop that does not meet itself."},
  Key{"gain_rate", kNumber, 0.01, 1e4, "4", "The fastest that a loop's gain changes, per second."},
  Key{"pitch_rate", kNumber, 0.01, 1e4, "2", "The same for its pitch."},
  Key{"fade_start", kNumber, 0, 3600, "never", "Seconds after which a one-shot fades out."},
  Key{"fade_time", kNumber, 0, 3600, "0.1", "Seconds that the fade takes."},
  Key{"distance", kRange, 0, 1e9, "[1, 50]", "Metres: full level inside the first, silent past the second."},
  Key{"falloff", kWord, 0, 0, "inverse", "The curve between them.", kFalloffs},
  Key{"far_cutoff", kNumber, 0, 20000, "0: none", "Hz of the low-pass at the far distance."},
  Key{"bus", kText, 0, 0, "the master", "A path such as `sfx/footsteps`. Its parents apply too."},
  Key{"priority", kWhole, 0, 100, "feet 70; else 50", "A sound never takes the voice of a higher one."},
  Key{"max_voices", kWhole, 0, 1e6, "0: no limit", "How many may play at once."},
  Key{"restart", kFlag, 0, 0, "false", "A source's new playing stops its last."},
  Key{"reference_mass", kNumber, 0, 1e9, "0: none", "kg. A heavier body is louder and lower."},
  Key{"cooldown", kNumber, 0, 60, "0.06", "Seconds after a hit in which its body makes only harder ones. A group waits twice as long."},
  Key{"merge_time", kNumber, 0, 10, "0.04", "Seconds: a hit this soon after one as hard, of the same surface, is part of it."},
  Key{"merge_distance", kNumber, 0, 1e4, "0.6", "Metres within which hits merge."},
};

constexpr std::array kSoundKeys = joined(kSettingKeys, std::array{
  named("against", kASound, 256, "Variants by the other surface of a contact, or by a base of it."),
  table("soft", sound_keys, "The variant against a soft partner."),
  named("footwear", kASound, 64, "Variants by the walker's `footwear`."),
  table("crouch", sound_keys, "The variant for a crouching walker."),
  table("sneak", sound_keys, "The variant for a sneaking walker."),
  named("strength", kASound, 16, "Variants by speed, under any names. Each needs `from_speed`."),
  Key{"from_speed", kNumber, 0, 1e4, "", "In a `strength` variant: the m/s from which it plays."},
});

constexpr std::array kSurfaceKeys = joined(std::array{
  Key{"notes", kText, 0, 0, "", "Free text."},
  Key{"base", kName, 0, 0, "", "A surface whose sounds and settings it takes, but never its three mappings."},
  list("materials", kAName, 0, 1024, "The game's physics materials. `*` is a wildcard."),
  list("terrain_layers", kAName, 0, 1024, "The game's splat layers. `*` is a wildcard."),
  list("voxels", kAVoxel, 0, 65536, "The game's voxel types."),
  Key{"noise_radius", kNumber, 0, 1e6, "10", "Metres at which AI hears a sound of gain 1."},
  Key{"synth", kName, 0, 0, "", "A material from which to synthesise each kind that has no clips."},
}, kPhysicalKeys);

constexpr std::array kWalkerKeys{
  Key{"speed", kRange, 0, 1e3, "[2, 8]", "m/s of a walk and a sprint, along the ground and relative to it."},
  Key{"gain", kEnds, 0, 16, "[0.55, 1]", "Of a step at those two speeds."},
  Key{"step_length", kEnds, 0.01, 1e3, "[0.85, 2]", "Metres from one footfall to the next at those speeds."},
  Key{"land_speed", kRange, 0, 1e3, "[3, 15]", "m/s. A slower landing sounds as a step."},
  Key{"land_gain", kEnds, 0, 16, "[0.6, 1]", "At those two speeds."},
  Key{"soft_land_gain", kNumber, 0, 16, "0.7", "Of that slower landing."},
  Key{"jump_gain", kNumber, 0, 16, "0.8", "Of a jump."},
  Key{"foot_gain", kNumber, 0, 16, "from speed", "Of an animation event that gives no loudness."},
  Key{"bus", kText, 0, 0, "the sound's", "For all that it sounds."},
  Key{"priority", kWhole, 0, 100, "the sound's", "For all that it sounds."},
  Key{"feet", kWhole, 1, 64, "2", "They come down in turn."},
  Key{"foot_spacing", kNumber, 0, 100, "0", "Metres between the left and right tracks. Each foot finds its own ground."},
  Key{"weight", kNumber, 0.01, 1e6, "75", "kg. Heavier is louder and lower."},
  Key{"footwear", kName, 0, 0, "", "Chooses a sound's `footwear` variant, and the shoe of synthesis."},
  Key{"first_person", kFlag, 0, 0, "false", "It is not panned, and never distant."},
  Key{"crouch_gain", kNumber, 0, 16, "0.5", "Scales its gain when crouching."},
  Key{"sneak_gain", kNumber, 0, 16, "0.25", "Scales its gain when sneaking."},
  Key{"crouch_stride", kNumber, 0.1, 4, "0.7", "Scales `step_length` when crouching or sneaking."},
  Key{"scuff_speed", kNumber, 0.5, 1e3, "4", "m/s from which a sharp turn or stop scuffs."},
  Key{"scuff_gain", kNumber, 0, 16, "0.6", "Of a scuff."},
  Key{"wade_depth", kRange, 0, 100, "[0.2, 1]", "Metres: from the first, steps are wades, which grow until the second."},
  Key{"climb_length", kNumber, 0.01, 100, "0.35", "Metres between rungs."},
  Key{"blend_time", kNumber, 0, 2, "0.2", "Seconds within which blended clips' events are one step."},
};

constexpr std::array kDuckKeys{
  Key{"db", kNumber, -120, 0, "-6", "How far down."},
  Key{"attack", kNumber, 0, 60, "0.05", "Seconds to get there."},
  Key{"release", kNumber, 0, 60, "0.5", "Seconds to come back."},
};

constexpr std::array kBusKeys{
  Key{"volume_db", kNumber, -120, 24, "0", "Its level."},
  Key{"mute", kFlag, 0, 0, "false", "Silences it and all under it."},
  Key{"max_voices", kWhole, 0, 1e6, "0: no limit", "How many may play on it and under it."},
  named("ducks", kADuck, 64, "Other buses, by path, that are turned down while it sounds."),
};

constexpr std::array kBankKeys{
  Key{"format", kWhole, 1, 1e9, "1", "The version of this format."},
  Key{"built_in", kFlag, 0, 0, "false", "Starts from the built-in bank, and replaces only what is written here."},
  Key{"default_surface", kName, 0, 0, "the first", "Sounds where nothing else is known, and lends the kinds that others lack."},
  table("defaults", setting_keys, "Keys for every sound that does not set them."),
  named("kinds", kSomeSettings, 128, "The same for each kind, ahead of `defaults`."),
  named("surfaces", kASurface, 2048, "Surfaces by name. A table under one is a kind of sound."),
  named("walkers", kAWalker, 1024, "Walker types by name. Each starts from `default`."),
  named("buses", kABus, 1024, "Buses by path."),
  named("snapshots", kASnapshot, 256, "For each name, dB to add to buses."),
  named("synth", kAMaterial, 1024, "Materials for synthesis, by name."),
};
// clang-format on

}  // namespace

Keys bank_keys() { return kBankKeys; }
Keys surface_keys() { return kSurfaceKeys; }
Keys sound_keys() { return kSoundKeys; }
Keys setting_keys() { return kSettingKeys; }
Keys walker_keys() { return kWalkerKeys; }
Keys bus_keys() { return kBusKeys; }
Keys duck_keys() { return kDuckKeys; }
Keys synth_keys() { return kSynthKeys; }
Keys material_keys() { return kMaterialKeys; }

}  // namespace thud::bank
