#pragma once

#include <memory>

#include "outputs.hpp"
#include "sink.hpp"

namespace thud::cli {

// One self-contained page about a run.
std::unique_ptr<Sink> make_report(const Output& output, const RunInfo& info);

}  // namespace thud::cli
