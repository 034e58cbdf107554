#pragma once

#include "bank/parse/reading.hpp"

namespace thud::bank {

// Fills in a sound's clips and their weights from `list`, its `clips` key. `sources` are the tables in which
// its `weights` may stand. The sound's other settings must have been read.
void read_clips(Reading& reading, const Node& list, const Tables& sources, Sound& sound);

}  // namespace thud::bank
