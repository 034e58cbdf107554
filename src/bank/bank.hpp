// A loaded bank. It never changes, and nothing in it moves, so pointers into it last as long as it does.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bank/sound.hpp"
#include "base/names.hpp"
#include "base/range.hpp"

namespace thud::bank {

struct Surface {
  std::string text;  // its name as the bank spells it
  Name name = kNoName;
  const Surface* base = nullptr;
  float noise_radius = 10;
  float hardness = 0.7F;  // 0 to 1; below kSoftBelow, what strikes it takes its `soft` variant

  // By kind, with stand-ins, the base and the default surface already applied.
  std::vector<std::pair<Name, const Sound*>> sounds;

  Label label() const { return {name, text.c_str()}; }

  const Sound* sound(Name kind) const {
    for (const auto& [own_kind, found] : sounds) {
      if (own_kind == kind) return found;
    }
    return nullptr;
  }
};

inline constexpr float kSoftBelow = 0.35F;

struct WalkerType {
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

struct Bank {
  std::string source;  // the file that it came from, for recordings; "" for the built-in bank
  std::deque<Clip> clips;
  std::deque<Sound> sounds;
  std::deque<Surface> surfaces;
  const Surface* default_surface = nullptr;
  std::vector<WalkerType> walkers;  // the first is "default"
  std::vector<Bus> buses;           // the first is the master
  std::vector<Snapshot> snapshots;

  // Each gives null for what the bank does not map, and none allocates.
  const Surface* surface(Name name) const;
  const Surface* surface_of_material(std::string_view material) const;
  const Surface* surface_of_terrain_layer(std::string_view layer) const;
  const Surface* surface_of_voxel(std::uint32_t type) const;
  const WalkerType* walker(Name name) const;
};

using BankRef = std::shared_ptr<const Bank>;

// Parses the built-in bank's text.
BankRef load_built_in();

}  // namespace thud::bank

// What the C API hands out.
struct thud_bank {
  thud::bank::BankRef bank;
};
