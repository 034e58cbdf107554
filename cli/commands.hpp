// Each command lives in a file of its own, and is listed here.
#pragma once

#include "program.hpp"

namespace thud::cli {

// In the order of the help.
inline void add_commands([[maybe_unused]] Program& program) {}

}  // namespace thud::cli
