// The keys at the top level of a bank.
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"

namespace thud::bank {
namespace rows {
namespace {

constexpr KeySpec kSomeSettings = table("", setting_keys);
constexpr KeySpec kASurfacesSound = table("", sound_keys);
constexpr KeySpec kASurface{
    .shape = Shape::kTable, .max = 128, .members = surface_keys, .item = &kASurfacesSound};
constexpr KeySpec kAWalker = table("", walker_keys);
constexpr KeySpec kABus = table("", bus_keys);
constexpr KeySpec kASnapshot = named("", kALevel, 1024, "");
constexpr KeySpec kAGesture = table("", gesture_keys);
constexpr KeySpec kAMaterial = table("", material_keys);

// clang-format off
constexpr std::array kBankKeys{
  whole("format", {1, 1e9}, kBankFormat, "", "The version of this format."),
  flag("built_in", false, "Starts from the built-in bank, and replaces only what is written here."),
  identifier("default_surface", "the first", "The surface that sounds where nothing else is known. It also lends its sounds to surfaces that lack a kind."),
  table("defaults", setting_keys, "Keys for every sound that does not set them."),
  named("kinds", kSomeSettings, 128, "Keys for every sound of one kind, such as `[kinds.step]`. They win over `defaults`."),
  named("surfaces", kASurface, 2048, "Surfaces by name. A table under a surface is a kind of sound."),
  table("vocabulary", vocabulary_keys, "More words by which the names of materials are matched to surfaces. See [surfaces](surfaces.md#adding-words)."),
  named("walkers", kAWalker, 1024, "Walker types by name. Each starts from the one named `default`."),
  named("buses", kABus, 1024, "Buses by path."),
  named("snapshots", kASnapshot, 256, "Mixer snapshots by name. Each gives the dB to add to some buses."),
  named("synth", kAMaterial, 1024, "Materials for synthesis, by name."),
  named("gestures", kAGesture, 256, "The ways in which synthesis plays a material, by name."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys bank_keys() { return rows::kBankKeys; }

}  // namespace thud::bank
