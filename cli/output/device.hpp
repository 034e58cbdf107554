#pragma once

#include <memory>
#include <string>

#include "output/sink.hpp"

namespace thud::cli {

// A sink that plays its audio, and so takes as long as that does. Null, with the reason, if there is no
// device.
std::unique_ptr<Sink> open_device(const RunInfo& info, std::string& reason);

}  // namespace thud::cli
