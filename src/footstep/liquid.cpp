#include "footstep/liquid.hpp"

#include "footstep/constants.hpp"

namespace thud::footstep {

bool is_liquid(const bank::Surface& surface) {
  for (const bank::Surface* kind = &surface; kind != nullptr; kind = kind->base) {
    if (kind->name == kWater) return true;
  }
  return std::ranges::any_of(surface.sounds, [](const bank::KindSound& entry) {
    return !entry.borrowed &&
           (entry.kind.name == kinds::kSplash.name || entry.kind.name == kinds::kSwim.name);
  });
}

Liquid liquid_in(const surface::Found& found, const Space& space) {
  const bool has_depth = found.depth > 0 || found.decided_by == THUD_DECIDED_BY_VOLUME;
  if (!has_depth || !is_liquid(*found.surface)) return {};
  return {found.surface, std::max(space.metres(found.depth), kSurfaceDepth), found.decided_by};
}

Liquid find_liquid(Pos point, surface::World& world, const Space& space) {
  return world.has_media() ? liquid_in(world.find_medium(point), space) : Liquid{};
}

}  // namespace thud::footstep
