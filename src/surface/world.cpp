#include "surface/world.hpp"

#include <algorithm>
#include <tuple>

#include "surface/constants.hpp"

namespace thud::surface {
namespace {

// Takes the surface, if there is one, and returns whether there was.
bool decide(Found& found, const bank::Surface* surface, thud_decider decider) {
  if (surface == nullptr) return false;
  found.surface = surface;
  found.decided_by = decider;
  return true;
}

// Returns the surface that the object's tag or layer names, or else that of its nearest ancestor that has
// one.
const bank::Surface* inherited(const Objects& objects, const NameTable& names, Key key, Epoch epoch,
                               const InternedName* Object::*name) {
  for (int generation = 0; generation < kMaxAncestors && key != THUD_NO_KEY; ++generation) {
    const Object& object = objects.at(key, epoch);
    if (const bank::Surface* surface = names.surface_of(object.*name)) return surface;
    key = object.parent;
  }
  return nullptr;
}

}  // namespace

void Found::add_layer(const bank::Surface* layer) {
  for (const bank::Surface*& slot : layers) {
    if (slot != nullptr && slot != layer) continue;
    slot = layer;
    return;
  }
}

World::World(Memory& memory, Space space, Log log, std::uint32_t cache_entries, LookupObserver* observer)
    : names(memory, log),
      objects(memory),
      grids(memory, space),
      providers(memory, cache_entries, space.z_up),
      memory_(memory),
      space_(space),
      observer_(observer),
      volumes_(memory),
      volume_index_(memory) {}

void World::set_bank(const bank::Bank& bank) {
  bank_ = &bank;
  names.set_bank(bank);
  providers.forget_all();
}

void World::set_object(const thud_object& object, double now) {
  objects.set(object, names, now);
  providers.forget_object(object.id);
}

void World::remove_object(Key object, Epoch epoch) {
  objects.remove(object, epoch);
  grids.remove(object);
  providers.forget_object(object);
}

void World::set_volume(const thud_volume& volume) {
  Owned<Volume> made = make_owned<Volume>(
      memory_,
      Volume{volume.id, VolumeShape(volume), names.intern(volume.surface), volume.priority, volume.layer});
  Owned<Volume>& kept = volumes_[volume.id];
  volume_index_.add(made->shape.bounds(), made.get());
  if (kept) volume_index_.remove(kept->shape.bounds(), kept.get());
  kept = std::move(made);
  has_had_media = true;
}

void World::remove_volume(Key volume) {
  const auto found = volumes_.find(volume);
  if (found == volumes_.end()) return;
  if (found->second) volume_index_.remove(found->second->shape.bounds(), found->second.get());
  volumes_.erase(found);
}

Found World::find(const Probe& probe) {
  ++lookups_;
  Found found;
  if (!probe.movable) find_around(probe, found);
  if (found.surface == nullptr) {
    find_under(probe, found);
    found.add_layer(inherited(objects, names, probe.object, probe.epoch, &Object::layer));
  }
  return found;
}

Found World::find_medium(Pos point) {
  Found found;
  find_around({.point = point, .off_ground = true}, found);
  if (found.decided_by != THUD_DECIDED_BY_POSITION_PROVIDER || found.depth <= 0) return found;
  // A provider that was written for feet may ignore the height, and give the depth of the water at its bed.
  // Such a provider finds the same depth high in the sky, and then says nothing about a point that is off the
  // ground.
  const Probe sky{.point = space_.moved(point, space_.up() * kSkyMetres), .off_ground = true};
  return ask(THUD_PROVIDER_BY_POSITION, sky).depth == found.depth ? Found{} : found;
}

void World::find_around(const Probe& probe, Found& found) {
  // The higher priority wins, and then the smaller volume, so that a puddle inside a snow field is heard.
  const auto outranks = [](const Volume* a, const Volume* b) {
    const auto rank = [](const Volume& volume) {
      return std::tuple(-std::int64_t{volume.priority}, volume.shape.cubic_size(), volume.key);
    };
    return b == nullptr || rank(*a) < rank(*b);
  };
  const Volume* best = nullptr;
  std::array<const Volume*, THUD_MAX_LAYERS> layers{};
  volume_index_.around(probe.point, [&](const Volume& volume) {
    if (!volume.shape.contains(probe.point) || names.surface_of(volume.surface) == nullptr) return;
    if (!volume.layer && outranks(&volume, best)) best = &volume;
    // This is an insertion sort that keeps the best few layers.
    const Volume* rival = volume.layer ? &volume : nullptr;
    for (const Volume*& held : layers) {
      if (rival != nullptr && outranks(rival, held)) std::swap(rival, held);
    }
  });
  for (const Volume* layer : layers)
    found.add_layer(layer != nullptr ? names.surface_of(layer->surface) : nullptr);

  if (best != nullptr) {
    decide(found, names.surface_of(best->surface), THUD_DECIDED_BY_VOLUME);
    found.depth = Space::bounded(best->shape.depth_of(probe.point, space_));
  } else if (const Provided water = ask(THUD_PROVIDER_BY_POSITION, probe); water.layer) {
    found.add_layer(water.surface);
  } else if (decide(found, water.surface, THUD_DECIDED_BY_POSITION_PROVIDER)) {
    found.depth = water.depth;
  }
}

void World::find_under(const Probe& probe, Found& found) {
  const Object& object = objects.at(probe.object, probe.epoch);
  const Part part = object.part(probe.part);
  if (decide(found, names.surface_of(part.tag), THUD_DECIDED_BY_PART_TAG) ||
      decide(found, names.surface_of(object.tag), THUD_DECIDED_BY_TAG) ||
      decide(found, inherited(objects, names, object.parent, probe.epoch, &Object::tag),
             THUD_DECIDED_BY_ANCESTOR_TAG) ||
      decide(found, ask(THUD_PROVIDER_BY_OBJECT, probe).surface, THUD_DECIDED_BY_OBJECT_PROVIDER) ||
      decide(found,
             bank_->surface_of_voxel(grids.voxel_at(probe.object, probe.point, probe.inward, observer_)),
             THUD_DECIDED_BY_VOXEL)) {
    return;
  }
  const InternedName* material = part.material;
  if (names.surface_of(material, THUD_NAME_MATERIAL) == nullptr) material = object.material;
  // A terrain's physics material is often named "Ground", and such a hint must not hide what is painted on
  // it.
  if (decide(found, names.surface_of(material, THUD_NAME_MATERIAL), THUD_DECIDED_BY_MATERIAL) &&
      !material->is_only_a_hint)
    return;
  const TerrainMix mix = grids.terrain_at(probe.object, probe.point, names, observer_);
  found.blended = mix.second;
  found.blend = mix.share;
  decide(found, mix.strongest, THUD_DECIDED_BY_TERRAIN);
  if (found.surface == nullptr) found.surface = bank_->default_surface;
}

Provided World::ask(thud_provider_type type, const Probe& probe) {
  // A key is often a pointer, which dangles once the game has removed the object, so a provider must not get
  // it.
  const bool gone = objects.removed_between(probe.object, probe.epoch, kNow);
  const thud_hit hit{sizeof hit, gone ? THUD_NO_KEY : probe.object, probe.part, probe.point};
  if (type == THUD_PROVIDER_BY_OBJECT && hit.object == THUD_NO_KEY) return {};
  return providers.ask(type, hit, shift, names, observer_, !probe.off_ground);
}

}  // namespace thud::surface
