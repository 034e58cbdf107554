// The records of a trace that are plain API calls. docs/traces.md describes each one.
#pragma once

#include <optional>
#include <string_view>

#include "files/trace/fields.hpp"
#include "files/trace/grids.hpp"
#include "files/trace/providers.hpp"
#include "thud/engine.h"

namespace thud::files {

inline constexpr std::uint32_t kTraceFormat = 1;

// What the records act on.
struct Stage {
  Stage(thud_engine* target, double metre) : engine(target), providers(target, metre), grids(target) {}

  thud_engine* engine;
  ReplayProviders providers;
  ReplayGrids grids;
};

// Puts the settings of a `start` record into `config`.
void read_start(Fields& fields, thud_config& config);

// The call's result, or nothing for an unknown `op`.
std::optional<thud_result> play_record(std::string_view op, Fields& fields, Stage& stage);

}  // namespace thud::files
