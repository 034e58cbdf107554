// The game's world as far as surfaces go. It finds the surface at a point by asking each source in order of
// rank: volumes, tags, providers, voxels, materials and terrain.
#pragma once

#include <array>
#include <atomic>

#include "surface/grids.hpp"
#include "surface/objects.hpp"
#include "surface/providers.hpp"
#include "surface/volume.hpp"

namespace thud::surface {

// Where a foot or a contact touched.
struct Probe {
  Key object = THUD_NO_KEY;
  std::uint32_t part = 0;
  Pos point{};
  Epoch epoch = kNow;
  Vec inward{};             // For a contact, the unit vector that points into the object.
  bool movable = false;     // Volumes do not apply to a moving body: a crate in a puddle is still wood.
  bool off_ground = false;  // The point may be in mid-air, so a depth found there is not cached for feet.
};

// The result of a lookup.
struct Found {
  const bank::Surface* surface = nullptr;  // World::find always sets this.
  thud_decider decided_by = THUD_DECIDED_BY_DEFAULT;
  float depth = 0;                         // How far the point is under water, in the game's units.
  const bank::Surface* blended = nullptr;  // The second surface of blending terrain.
  float blend = 0;                         // Its share, up to 0.5.
  std::array<const bank::Surface*, THUD_MAX_LAYERS> layers{};  // Unused slots are null and come last.

  // Ignores null, a layer that is already there, and a layer for which there is no room.
  void add_layer(const bank::Surface* layer);
};

class World {
 public:
  World(Memory& memory, Space space, Log log, std::uint32_t cache_entries, LookupObserver* observer);

  void set_bank(const bank::Bank& bank);
  void set_object(const thud_object& object, double now);
  void remove_object(Key object, Epoch epoch);
  void set_volume(const thud_volume& volume);
  void remove_volume(Key volume);

  Found find(const Probe& probe);

  // Finds only what surrounds a point, such as water, from volumes and providers by position. The surface is
  // null in the open, and always is when `has_media` is false.
  Found find_medium(Pos point);
  bool has_media() const { return !volumes_.empty() || providers.count(THUD_PROVIDER_BY_POSITION) > 0; }

  std::uint64_t lookups() const { return lookups_; }

  NameTable names;
  Objects objects;
  Grids grids;
  Providers providers;
  Pos shift{};  // The sum of all the shifts of origin that the game has made.

  // Any thread may read this. Until it is set, a body that touches nothing cannot splash, and needs no
  // report.
  std::atomic<bool> has_had_media = false;

 private:
  struct Volume {
    Key key;
    VolumeShape shape;
    const InternedName* surface;
    std::int32_t priority;
    bool layer;
  };

  // The first considers what surrounds the point, such as water. The second considers the object that was
  // hit.
  void find_around(const Probe& probe, Found& found);
  void find_under(const Probe& probe, Found& found);
  Provided ask(thud_provider_type type, const Probe& probe);

  Memory& memory_;
  Space space_;
  LookupObserver* observer_;
  const bank::Bank* bank_ = nullptr;
  Map<Key, Owned<Volume>> volumes_;
  BoxIndex<Volume> volume_index_;
  std::uint64_t lookups_ = 0;
};

}  // namespace thud::surface
