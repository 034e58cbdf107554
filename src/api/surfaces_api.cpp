// The functions of thud/surfaces.h.
#include "api/boundary.hpp"
#include "command/tables/surfaces.hpp"

using thud::operator-;
using thud::engine::Engine;
using namespace thud::api;

namespace {

void record_providers(Engine& core) {
  const thud::surface::Providers& providers = core.world.providers;
  record(core, kProviders,
         {providers.count(THUD_PROVIDER_BY_OBJECT), providers.count(THUD_PROVIDER_BY_POSITION)});
}

}  // namespace

void thud_hit_init(thud_hit* hit, size_t size) { initialise(hit, size); }
void thud_provider_init(thud_provider* provider, size_t size) { initialise(provider, size); }

thud_result thud_provider_add(thud_engine* engine, const thud_provider* provider, thud_provider_id* id) {
  if (id != nullptr) *id = {};
  return locked(engine, [&](Engine& core) {
    const thud_provider given = checked(provider, "provider");
    const thud_provider_id added = core.world.providers.add(given);
    if (id != nullptr) *id = added;
    if (given.type == THUD_PROVIDER_BY_POSITION) core.world.has_had_media = true;
    record_providers(core);
  });
}

thud_result thud_provider_remove(thud_engine* engine, thud_provider_id id) {
  return locked(engine, [&](Engine& core) {
    if (core.world.providers.remove(id)) record_providers(core);
  });
}

thud_result thud_cache_invalidate_object(thud_engine* engine, thud_key object) {
  return locked(engine, [&](Engine& core) {
    if (object == THUD_NO_KEY) {
      core.world.providers.forget_all();
    } else {
      core.world.providers.forget_object(object);
    }
    record(core, kInvalidate, {.object = object});
  });
}

thud_result thud_cache_invalidate_region(thud_engine* engine, thud_box region) {
  return locked(engine, [&](Engine& core) {
    const Invalidation given = checked(Invalidation{THUD_NO_KEY, true, region});
    check_corners(region, "region");
    core.world.providers.forget_region({region.min - core.world.shift, region.max - core.world.shift});
    record(core, kInvalidate, given);
  });
}

thud_result thud_surface_query(thud_engine* engine, const thud_hit* hit, thud_surface_info* info) {
  return locked(engine, [&](Engine& core) {
    const thud_hit given = checked(hit, "hit");
    check_struct(info, "info");
    const thud::surface::Found found =
        core.world.find({given.object, given.part, given.point - core.world.shift});
    // It is recorded after the lookup, so that the providers' answers come before it.
    record(core, kSurfaceQuery, given);
    thud_surface_info result{.surface = found.surface->text.c_str(),
                             .surface_name = found.surface->name,
                             .decided_by = found.decided_by,
                             .depth = found.depth,
                             .blended = found.blended != nullptr ? found.blended->text.c_str() : "",
                             .blend = found.blend};
    for (const thud::bank::Surface* layer : found.layers) {
      if (layer != nullptr) result.layers[result.layer_count++] = layer->text.c_str();
    }
    give(info, result, "info");
  });
}
