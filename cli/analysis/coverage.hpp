// What will really play for each surface and kind of sound, and what a game asked for that a bank lacks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "thud/bank.h"

namespace thud::cli {

// How a surface came by its sound for a kind.
enum class Origin {
  kOwn,
  kStandIn,  // its own sound of another kind
  kBase,
  kDefaultSurface,
  kNone,
};

struct Covered {
  std::string surface;
  std::string kind;
  Origin origin = Origin::kNone;
  std::string sound;  // such as "wood.step"; "" if there is none
  std::uint32_t clips = 0;
  bool synthesised = false;
  std::string event;
  std::uint32_t variants = 0;

  bool is_silent() const { return clips == 0 && !synthesised && event.empty(); }
};

// Every surface of the bank, each with every kind that Thud or the bank knows.
std::vector<Covered> coverage_of(const thud_bank* bank);

// What a trace asked for and the bank has no sound of its own for.
struct Gaps {
  struct Asked {
    Covered covered;  // what played instead
    std::uint64_t times = 0;
  };

  std::vector<Asked> sounds;               // the most often asked for come first
  std::vector<std::string> unknown_names;  // the engine's warnings about them
  std::uint64_t without_surface = 0;       // sounds for which nothing in the game named a surface
};

// Replays the trace with the bank. Throws BadInput if it cannot be read.
Gaps gaps_in(const thud_bank* bank, const std::vector<Covered>& coverage, const std::string& trace);

}  // namespace thud::cli
