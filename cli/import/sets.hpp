// Arranges sets of recordings as a sound and its variants, so that a sneak is never mixed into a walk.
#pragma once

#include <vector>

#include "import/draft.hpp"
#include "import/naming.hpp"

namespace thud::cli {

// One file of a folder, or one container of another tool, with the settings that it brings.
struct Recording {
  Placement placement;
  std::vector<DraftClip> clips;
  DraftKeys keys;
};

// Adds a table for each surface and kind, with a variant for each set. Recordings of one set share a table.
void add_sounds(const std::vector<Recording>& recordings, Draft& draft);

}  // namespace thud::cli
