// The keys of synthesis: of a material, and of a sound's `synth` table.
#include "bank/schema/keys.hpp"
#include "bank/schema/physical_keys.hpp"
#include "bank/schema/rows.hpp"
#include "synth/recipe.hpp"

namespace thud::bank {
namespace rows {
namespace {

using synth::kMaxModes;
using synth::kOctaves;

// In the order of synth::Shoe.
constexpr std::array<Text, 4> kShoes{"bare", "trainer", "boot", "heel"};

constexpr KeySpec kAModeNumber{.min = -120, .max = 24000};
constexpr KeySpec kAMode = list("", kAModeNumber, {3, 3}, {}, "", "");
constexpr KeySpec kAHit = table("", hit_keys);
constexpr std::array<double, kOctaves> kUsualNoiseDb{-12, -12, -13, -15, -18, -22, -27, -34};

// clang-format off
constexpr std::array kSynthKeys = joined(std::array{
  identifier("material", "the surface's `synth`", "A table under `[synth]`, yours or built in, to start from."),
}, kPhysicalKeys, std::array{
  word<&RecipeKeys::shoe>("shoe", kShoes, "boot", "For walkers whose `footwear` is none of these, nor `paw` (bare) or `hoof` (a heel)."),
  identifier("gesture", "the kind, or impact", "A table under `[gestures]`, yours or built in, that says how the sound is played. Each standard kind has one of its name."),
  number<&RecipeKeys::level_db>("level_db", kDecibels, 0, "dB", "The level of all that is synthesised, apart from clips."),
  list<&RecipeKeys::balance_db>("balance_db", kALevel, {9, kinds::kAll.size()}, {}, "dB", "Added to that for step, jump, land, scuff, wade, climb, impact, slide and roll, and then for tyre, skid, splash, swim, drip and gear."),
  flag("liquid", false, "In a material: its surfaces also have `splash`, `swim` and `drip`."),
  KeySpec{.name = "follow_size", .shape = Shape::kFlag, .usual = "on, unless you write `size` or `modes`", .help = "Each body rings at the size that the game reports, or else at the size that its mass suggests.", .destination = destination<&MaterialKeys::follow_size>()},
  number<&MaterialKeys::mass>("mass", {1e-6, 1e9}, "from its shape and density", "kg", "What a body of `size` weighs."),
  list("modes", kAMode, {0, kMaxModes}, {}, "", "Each is `[Hz, seconds to fall 60 dB, dB]`. They replace those of the shape, and `size` leaves them alone."),
  list("hits", kAHit, {0, 16}, {}, "", "Recorded hits from `thud fit`, which replace the modes. Each is a table of `impact`, a clip, and `modes`."),
  number<&MaterialKeys::density>("density", {1, 30000}, 750, "kg/m³", "The density of the solid."),
  number<&MaterialKeys::stiffness>("stiffness", {1e-5, 1500}, 11, "GPa", "Young's modulus."),
  number<&MaterialKeys::thickness>("thickness", {0.0005, 0.5}, 0.05, "", "Of a plate, bar or shell, as a share of its size."),
  number<&MaterialKeys::alpha>("alpha", {0, 2000}, 60, "1/s", "Rayleigh damping of all modes alike."),
  number<&MaterialKeys::beta>("beta", {0, 1e-3}, 2e-6, "s", "Rayleigh damping of high modes."),
  number<&MaterialKeys::loss>("loss", kZeroToOne, 0.01, "", "The loss factor of its joints and mounting."),
  number<&MaterialKeys::ring_db>("ring_db", kDecibels, 0, "dB", "The energy of the modes."),
  list<&MaterialKeys::noise_db>("noise_db", kALevel, {kOctaves, kOctaves}, kUsualNoiseDb, "dB", "The energy of the body's noise in each octave from 125 Hz to 16 kHz."),
  ends<&MaterialKeys::noise_time>("noise_time", {0.003, 4}, {0.15, 0.04}, "s", "The time for the lowest and the highest of those to fall 60 dB."),
  number<&MaterialKeys::early_share>("early_share", kZeroToOne, 0, "", "The share of that noise which dies away at once, in `early_time`, and leaves a quiet tail."),
  number<&MaterialKeys::early_time>("early_time", {0.002, 1}, 0.015, "s", "The time for that share to fall 60 dB."),
  number<&MaterialKeys::click_db>("click_db", kDecibels, {-120, "none"}, "dB", "The energy of the click with which a hit begins."),
  number<&MaterialKeys::rattle>("rattle", kZeroToOne, 0, "", "How much it chatters after a hit."),
  number<&MaterialKeys::squeal>("squeal", kZeroToOne, 0, "", "How much a skidding tyre squeals on it when it is dry."),
  number<&MaterialKeys::ground_db>("ground_db", kDecibels, -6, "dB", "Its level as the ground under a heavy body, beside that body's."),
  list<&MaterialKeys::crunch_db>("crunch_db", kALevel, {kOctaves, kOctaves}, {}, "dB", "The energy of a loose or liquid layer in the same octaves."),
  number<&MaterialKeys::grains>("grains", {1, 3000}, 200, "", "Collisions in one footfall: few crackle, and many hiss."),
  number<&MaterialKeys::grain_time>("grain_time", {0.002, 0.3}, 0.015, "s", "The time for one to fall 60 dB."),
  ends<&MaterialKeys::crunch_time>("crunch_time", {0.002, 2}, {0.03, 0.3}, "s", "The time for a foot to sink in, and for the layer to settle."),
  number<&MaterialKeys::clumping>("clumping", kZeroToOne, 0.3, "", "From an even flow to giving way in sudden avalanches."),
  number<&MaterialKeys::patchiness>("patchiness", kZeroToOne, 0.3, "", "How much its depth and the size of its grains differ from place to place."),
  number<&MaterialKeys::pebbles>("pebbles", {0, 300}, 0, "", "Stones or crystals that ring in one footfall."),
  range<&MaterialKeys::pebble_hz>("pebble_hz", {100, 16000}, {1500, 7000}, "Hz", "Their pitches."),
  number<&MaterialKeys::pebble_db>("pebble_db", kDecibels, -6, "dB", "Their energy."),
  number<&MaterialKeys::bubbles>("bubbles", {0, 300}, 0, "", "Bubbles in one footfall."),
  range<&MaterialKeys::bubble_mm>("bubble_mm", {0.25, 30}, {0.7, 7}, "mm", "Their radii."),
  number<&MaterialKeys::bubble_db>("bubble_db", kDecibels, -6, "dB", "Their energy."),
});

constexpr std::array kMaterialKeys = joined(kSynthKeys, std::array{
  table("feet", synth_keys), table("step", synth_keys), table("jump", synth_keys), table("land", synth_keys),
  table("scuff", synth_keys), table("wade", synth_keys), table("climb", synth_keys), table("impact", synth_keys),
  table("slide", synth_keys), table("roll", synth_keys), table("tyre", synth_keys), table("skid", synth_keys),
  table("splash", synth_keys), table("swim", synth_keys), table("drip", synth_keys), table("gear", synth_keys),
});

constexpr std::array kHitKeys{
  text("impact", {}, "The clip that holds what the modes leave of the hit."),
  list("modes", kAMode, {0, kMaxModes}, {}, "", "Each is `[Hz, seconds to fall 60 dB, dB]`."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys synth_keys() { return rows::kSynthKeys; }
Keys hit_keys() { return rows::kHitKeys; }
Keys material_keys() { return rows::kMaterialKeys; }

}  // namespace thud::bank
