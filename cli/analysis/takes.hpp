// Finds the single footfalls or hits in a long take.
#pragma once

#include <vector>

#include "thud/bank.h"

namespace thud::cli {

// A part of a file, in seconds.
struct Cut {
  double start = 0;
  double end = 0;
};

// Returns a cut for each step or hit, in order, without the silence or the room's noise between them. A file
// that is one sound gives one cut, and a long file in which nothing stands out gives none.
std::vector<Cut> find_events(const thud_audio& audio, bool are_steps);

// Turns a file's own markers into cuts. One that has no end of its own ends where its sound does, or at the
// next. One that only marks where a sound ends is left out.
std::vector<Cut> cuts_at_markers(const thud_audio& audio, const std::vector<Cut>& markers);

}  // namespace thud::cli
