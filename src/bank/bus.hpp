// The mix of a bank: its buses and snapshots. schema/mixing_keys.cpp has each key's default, unit and
// meaning.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/names.hpp"

namespace thud::bank {

// Turns another bus down while the bus that owns this sounds.
struct Duck {
  std::uint32_t bus = 0;  // an index into Bank::buses
  float db = 0;
  float attack = 0;
  float release = 0;
};

struct Bus {
  std::string path;  // with forward slashes; "" for the master
  Name name = kNoName;
  std::uint32_t parent = 0;  // always an earlier bus, so one pass in order meets parents first
  float volume_db = 0;
  bool muted = false;
  std::uint32_t max_voices = 0;  // 0 means no limit
  std::vector<Duck> ducks;
};

struct Snapshot {
  std::string text;  // its name as the bank spells it
  Name name = kNoName;
  std::vector<std::pair<std::uint32_t, float>> bus_db;  // a bus's index, and the dB to add to it
};

}  // namespace thud::bank
