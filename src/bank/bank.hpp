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

#include "bank/bus.hpp"
#include "bank/names/vocabulary.hpp"
#include "bank/sound.hpp"
#include "bank/surface.hpp"
#include "bank/walker_type.hpp"
#include "base/names.hpp"
#include "base/range.hpp"

namespace thud::bank {

// Names of the game's physics materials or terrain layers, and the surfaces that they mean.
struct Mapping {
  std::string pattern;
  const Surface* surface = nullptr;
};

struct Bank {
  std::string source;  // the file that it came from, which a trace names; "" for the built-in bank
  bool has_audio = true;
  // Every copy of a bank has the same id, so that a mixer can tell whether cues come from its own bank.
  std::uint32_t id = 0;

  // A pack stores the bank's text, and the files that each pattern in it matched.
  std::string text;
  std::map<std::string, std::vector<const Clip*>> matches;

  std::deque<Clip> clips;  // the files, and then the edited copies of them that sounds play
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
  Vocabulary vocabulary;  // names/matcher.hpp applies it, after the two lists of patterns

  // The lowest speeds, in m/s, at which any impact and any contact loop sounds. Slower contacts need no
  // lookup.
  float slowest_impact = 0;
  float slowest_loop = 0;

  // These give null or nothing for a name that the bank lacks. They do not allocate.
  const Surface* surface(Name name) const;
  const Surface* surface_of_voxel(std::uint32_t type) const;
  const WalkerType* walker(Name name) const;
  std::optional<std::uint32_t> bus(Name path) const;

  bool has_kind(Name kind) const { return kinds.contains(kind); }
};

using BankRef = std::shared_ptr<const Bank>;

}  // namespace thud::bank
