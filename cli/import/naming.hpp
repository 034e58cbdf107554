// Reads the surface and the kind of a sound from its name, as sound packs and games spell them.
#pragma once

#include <string>
#include <string_view>

namespace thud::cli {

// What a name does not say is "".
struct Placement {
  std::string surface;  // one of the built-in bank's
  std::string kind;
  std::string strength;  // "light", "medium", "heavy" or "run"
};

// `path` has forward slashes. The file's own name counts first, and then its folders from the nearest.
Placement place_by_name(std::string_view path);

}  // namespace thud::cli
