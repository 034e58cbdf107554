// Works out where a sound belongs in a bank from its name and its folders, as sound packs and games spell
// them.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "thud/bank.h"

namespace thud::cli {

// What tells one set of recordings from another of the same surface and kind. What the name does not say is
// "".
struct SetName {
  std::string against;   // The surface that was struck.
  std::string wet;       // "wet".
  std::string footwear;  // Such as "boot".
  std::string stance;    // "crouch" or "sneak".
  std::string gait;      // "slow", "fast", "jog", "run" or "sprint". A walk is "".
  std::string force;     // "light", "medium" or "heavy".
  std::string foot;      // "left" or "right".

  auto operator<=>(const SetName&) const = default;
};

struct Placement {
  std::string surface;
  std::string material;  // The word that gave the surface, such as "concrete" for stone.
  std::string kind;
  SetName set;
  std::string doubt;  // Why the sound should not be placed, or "".
  std::string guess;  // What the designer should check if it is placed, or "".
};

// Steps, jumps and whatever else a walker's feet make.
bool is_footwork(std::string_view kind);
bool is_loop(std::string_view kind);

// `path` has forward slashes and no extension, and starts with the name of the whole pack's folder. The
// file's own name counts first, and then its folders from the nearest. The first of `banks` that knows a
// material decides.
Placement place_by_name(const std::vector<const thud_bank*>& banks, std::string_view path);

}  // namespace thud::cli
