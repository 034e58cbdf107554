// A loaded bank. It never changes, and nothing in it moves, so pointers into it last as long as it does.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bank/sound.hpp"
#include "base/names.hpp"
#include "base/range.hpp"

namespace thud::bank {

// What a surface plays for one kind.
struct KindSound {
  Label kind;
  const Sound* sound = nullptr;
  bool borrowed = false;  // from the default surface
};

struct Surface {
  std::string text;  // its name as the bank spells it
  Name name = kNoName;
  std::string notes;
  const Surface* base = nullptr;
  float noise_radius = 10;
  float hardness = 0.7F;  // 0 to 1; below kSoftBelow, what strikes it takes its `soft` variant

  std::vector<KindSound> sounds;  // with stand-ins, the base and the default surface already applied

  Label label() const { return {name, text.c_str()}; }

  const KindSound* find(Name kind) const {
    for (const KindSound& entry : sounds) {
      if (entry.kind.name == kind) return &entry;
    }
    return nullptr;
  }

  const Sound* sound(Name kind) const {
    const KindSound* entry = find(kind);
    return entry != nullptr ? entry->sound : nullptr;
  }
};

inline constexpr float kSoftBelow = 0.35F;

struct WalkerType {
  std::string text;
  Name name = kNoName;
  Range speed{2, 8};
  Range gain{0.55F, 1};
  Range step_length{0.85F, 2};
  Range land_speed{3, 15};
  Range land_gain{0.6F, 1};
  float soft_land_gain = 0.7F;
  float jump_gain = 0.8F;
  std::optional<float> foot_gain;
  std::optional<std::uint32_t> bus;
  std::optional<int> priority;

  std::uint32_t feet = 2;  // 1 to 64
  float foot_spacing = 0;  // m between the left and right feet's tracks
  float weight = 75;       // kg; away from 75, heavier is louder and lower
  Name footwear = kNoName;
  bool first_person = false;  // not panned, and never distant
  float crouch_gain = 0.5F;
  float sneak_gain = 0.25F;
  float crouch_stride = 0.7F;  // of step_length, when crouching or sneaking
  float scuff_speed = 4;       // a sharp turn or stop from this speed scuffs
  float scuff_gain = 0.6F;
  Range wade_depth{0.2F, 1};  // from the first, steps are wades; they reach full gain at the second
  float climb_length = 0.35F;
  float blend_time = 0.2F;  // blended clips' events this close together are one step
};

// Another bus is turned down while this one sounds.
struct Duck {
  std::uint32_t bus = 0;
  float db = -6;
  float attack = 0.05F;  // seconds to get there
  float release = 0.5F;  // and to come back
};

struct Bus {
  std::string path;  // with forward slashes; "" for the master
  Name name = kNoName;
  std::uint32_t parent = 0;  // always an earlier bus
  float volume_db = 0;
  bool muted = false;
  std::uint32_t max_voices = 0;  // 0: no limit
  std::vector<Duck> ducks;
};

struct Snapshot {
  std::string text;
  Name name = kNoName;
  std::vector<std::pair<std::uint32_t, float>> bus_db;
};

// Names of the game's physics materials or terrain layers, and the surfaces that they mean.
struct Mapping {
  std::string pattern;
  const Surface* surface = nullptr;
};

struct Bank {
  std::string source;  // the file that it came from, for recordings; "" for the built-in bank
  std::string text;    // kept for packs, as are `matches`
  std::map<std::string, std::vector<const Clip*>> matches;  // the clips of each pattern
  bool has_audio = true;

  std::deque<Clip> clips;
  std::deque<Clip> faded_loops;  // made from those by `loop_fade`
  std::deque<Sound> sounds;
  std::deque<Surface> surfaces;
  const Surface* default_surface = nullptr;
  std::vector<WalkerType> walkers;  // the first is "default"
  std::vector<Bus> buses;           // the first is the master
  std::vector<Snapshot> snapshots;

  std::unordered_map<Name, const Surface*> surfaces_by_name;
  std::unordered_map<Name, std::string> kinds;  // those that some surface has
  std::vector<Mapping> materials;               // the first that matches wins
  std::vector<Mapping> terrain_layers;
  std::unordered_map<std::uint32_t, const Surface*> voxels;

  // No impact, and no slide or roll, sounds below these, in m/s.
  float slowest_impact = 0;
  float slowest_loop = 0;

  // Each gives null for what the bank does not map, and none allocates.
  const Surface* surface(Name name) const;
  const Surface* surface_of_material(std::string_view material) const;
  const Surface* surface_of_terrain_layer(std::string_view layer) const;
  const Surface* surface_of_voxel(std::uint32_t type) const;
  const WalkerType* walker(Name name) const;
  std::optional<std::uint32_t> bus(Name path) const;

  bool has_kind(Name kind) const { return kinds.contains(kind); }
};

using BankRef = std::shared_ptr<const Bank>;

}  // namespace thud::bank
