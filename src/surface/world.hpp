// Everything that can say what is at a point, asked in order of rank.
#pragma once

#include <array>

#include "surface/grids.hpp"
#include "surface/objects.hpp"
#include "surface/providers.hpp"

namespace thud::surface {

struct Probe {
  Key object = THUD_NO_KEY;
  std::uint32_t part = 0;
  Pos point{};
  Epoch epoch = kNow;
  Vec inward{};          // for a contact, into the object
  bool movable = false;  // a crate in a puddle is still wood, so volumes do not apply
};

struct Found {
  const bank::Surface* surface = nullptr;  // never null
  thud_decider decided_by = THUD_DECIDED_BY_DEFAULT;
  float depth = 0;  // in the game's units
  const bank::Surface* blended = nullptr;
  float blend = 0;
  std::array<const bank::Surface*, THUD_MAX_LAYERS> layers{};  // the unused are null, and come last

  void add_layer(const bank::Surface* layer);
};

class World {
 public:
  World(Memory& memory, Space space, Log log, std::uint32_t cache_entries, Witness* witness);

  void set_bank(const bank::Bank& bank);
  void set_object(const thud_object& object, double now);
  void remove_object(Key object, Epoch epoch);
  void set_volume(const thud_volume& volume);
  void remove_volume(Key volume);

  Found find(const Probe& probe);
  std::uint64_t lookups() const { return lookups_; }

  Words words;
  Objects objects;
  Grids grids;
  Providers providers;
  Pos shift{};  // all that the game has added to its positions

 private:
  struct Volume {
    Key key;
    Box box;
    const Word* surface;
    std::int32_t priority;
    bool layer;
  };

  void find_around(const Probe& probe, Found& found);
  void find_under(const Probe& probe, Found& found);
  Provided ask(thud_provider_type type, const Probe& probe);

  Memory& memory_;
  Space space_;
  Witness* witness_;
  const bank::Bank* bank_ = nullptr;
  Map<Key, Owned<Volume>> volumes_;
  BoxIndex<Volume> volume_index_;
  std::uint64_t lookups_ = 0;
};

}  // namespace thud::surface
