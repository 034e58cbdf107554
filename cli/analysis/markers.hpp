// Reads the markers and regions that an audio editor has saved in a WAV or AIFF file.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/takes.hpp"

namespace thud::cli {

// They are in order of time. A marker that is not a region ends where it starts.
std::vector<Cut> read_markers(const std::filesystem::path& file);

}  // namespace thud::cli
