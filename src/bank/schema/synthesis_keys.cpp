// The keys of synthesis: of a material, and of a sound's `synth` table.
#include "bank/schema/keys.hpp"
#include "bank/schema/physical_keys.hpp"
#include "bank/schema/rows.hpp"
#include "synth/recipe.hpp"

namespace thud::bank {
namespace rows {
namespace {

// Each is in the order of its enum.
constexpr std::array<Text, 4> kShoes{"bare", "trainer", "boot", "heel"};
constexpr std::array<Text, 9> kGestures{"step",  "jump",   "land",  "scuff", "wade",
                                        "climb", "impact", "slide", "roll"};

constexpr KeySpec kAModeNumber{.min = -120, .max = 24000};
constexpr KeySpec kAMode = list("", kAModeNumber, {3, 3}, {}, "", "");
constexpr std::array<double, kOctaves> kUsualNoiseDb{-12, -12, -13, -15, -18, -22, -27, -34};

// clang-format off
constexpr std::array kSynthKeys = joined(std::array{
  identifier("material", "the surface's `synth`", "A table under `[synth]`, yours or built in, to start from."),
}, kPhysicalKeys, std::array{
  word("shoe", kShoes, "boot", "For walkers whose `footwear` is none of these."),
  word("gesture", kGestures, "the kind, or impact", "How a kind of your own is made."),
  number("level_db", kDecibels, 0, "dB", "The level of all that is synthesised, apart from clips."),
  list("balance_db", kALevel, {9, 9}, {}, "dB", "Added to that for step, jump, land, scuff, wade, climb, impact, slide and roll."),
  list("modes", kAMode, {0, kMaxModes}, {}, "", "Each is `[Hz, seconds to fall 60 dB, dB]`. They replace those of the shape, and `size` leaves them alone."),
  number("density", {1, 30000}, 750, "kg/m³", "The density of the solid."),
  number("stiffness", {1e-5, 1500}, 11, "GPa", "Young's modulus."),
  number("thickness", {0.0005, 0.5}, 0.05, "", "Of a plate, bar or shell, as a share of its size."),
  number("alpha", {0, 2000}, 60, "1/s", "Rayleigh damping of all modes alike."),
  number("beta", {0, 1e-3}, 2e-6, "s", "Rayleigh damping of high modes."),
  number("loss", kZeroToOne, 0.01, "", "The loss factor of its joints and mounting."),
  number("ring_db", kDecibels, 0, "dB", "The energy of the modes."),
  list("noise_db", kALevel, {kOctaves, kOctaves}, kUsualNoiseDb, "dB", "The energy of the body's noise in each octave from 125 Hz to 16 kHz."),
  ends("noise_time", {0.003, 4}, {0.15, 0.04}, "s", "The time for the lowest and the highest of those to fall 60 dB."),
  number("rattle", kZeroToOne, 0, "", "How much it chatters after a blow."),
  list("crunch_db", kALevel, {kOctaves, kOctaves}, {}, "dB", "The energy of a loose or liquid layer in the same octaves."),
  number("grains", {1, 3000}, 200, "", "Collisions in one footfall: few crackle, and many hiss."),
  number("grain_time", {0.002, 0.3}, 0.015, "s", "The time for one to fall 60 dB."),
  ends("crunch_time", {0.002, 2}, {0.03, 0.3}, "s", "The time for a foot to sink in, and for the layer to settle."),
  number("pebbles", {0, 300}, 0, "", "Stones or crystals that ring in one footfall."),
  range("pebble_hz", {100, 16000}, {1500, 7000}, "Hz", "Their pitches."),
  number("pebble_db", kDecibels, -6, "dB", "Their energy."),
  number("bubbles", {0, 300}, 0, "", "Bubbles in one footfall."),
  range("bubble_mm", {0.25, 30}, {0.7, 7}, "mm", "Their radii."),
  number("bubble_db", kDecibels, -6, "dB", "Their energy."),
});

constexpr std::array kMaterialKeys = joined(kSynthKeys, std::array{
  table("feet", synth_keys), table("step", synth_keys), table("jump", synth_keys), table("land", synth_keys),
  table("scuff", synth_keys), table("wade", synth_keys), table("climb", synth_keys), table("impact", synth_keys),
  table("slide", synth_keys), table("roll", synth_keys),
});
// clang-format on

}  // namespace
}  // namespace rows

Keys synth_keys() { return rows::kSynthKeys; }
Keys material_keys() { return rows::kMaterialKeys; }

}  // namespace thud::bank
