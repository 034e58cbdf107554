#pragma once

#include <memory>

#include "output/outputs.hpp"
#include "output/sink.hpp"

namespace thud::cli {

// One self-contained page about a run.
std::unique_ptr<Sink> make_report(const Output& output, const RunInfo& info);

}  // namespace thud::cli
