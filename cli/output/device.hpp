#pragma once

#include <memory>
#include <string>

#include "output/sink.hpp"

namespace thud::cli {

// Gives a sink that plays its audio on the default device, and so holds the run to real time. If there is no
// device, it gives null and sets `reason`.
std::unique_ptr<Sink> open_device(const RunInfo& info, std::string& reason);

}  // namespace thud::cli
