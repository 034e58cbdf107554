// The keys of a surface.
#include "bank/schema/keys.hpp"
#include "bank/schema/physical_keys.hpp"
#include "bank/schema/rows.hpp"
#include "bank/surface.hpp"

namespace thud::bank {
namespace rows {
namespace {

constexpr KeySpec kAVoxel{.shape = Shape::kWhole, .min = 1, .max = 4294967295.0};

// clang-format off
constexpr std::array kSurfaceKeys = joined(std::array{
  text("notes", {}, "Free text for people."),
  identifier("base", {}, "A surface whose sounds and settings this one takes. It never takes `materials`, `terrain_layers` or `voxels`."),
  list("materials", kAName, {0, 1024}, {}, "", "The game's physics materials that mean this surface. `*` is a wildcard."),
  list("terrain_layers", kAName, {0, 1024}, {}, "", "The game's terrain layers that mean this surface. `*` is a wildcard."),
  list("voxels", kAVoxel, {0, 65536}, {}, "", "The game's voxel types that mean this surface."),
  number<&Surface::noise_radius>("noise_radius", {0, 1e6}, 10, "m", "The distance at which AI hears a sound of gain 1."),
  identifier("synth", {}, "The material from which each kind that has no clips is synthesised."),
}, kPhysicalKeys);
// clang-format on

}  // namespace
}  // namespace rows

Keys surface_keys() { return rows::kSurfaceKeys; }

}  // namespace thud::bank
