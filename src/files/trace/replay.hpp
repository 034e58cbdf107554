// Makes the calls that a trace's records stand for. Most follow from their tables in command/tables/.
#pragma once

#include <optional>
#include <string_view>

#include "command/field.hpp"
#include "files/trace/grids.hpp"
#include "files/trace/json_object.hpp"
#include "files/trace/providers.hpp"

namespace thud::files {

// The engine, with stand-ins for the parts of the game that it calls back or reads from.
struct ReplayTarget {
  // `metre` is the length of a metre in the game's units.
  ReplayTarget(thud_engine* target, double metre) : engine(target), providers(target, metre), grids(target) {}

  thud_engine* engine;
  ReplayProviders providers;
  ReplayGrids grids;
};

struct ReplayedCall {
  thud_result result;
  const command::Layout* arguments;  // For giving a message the trace's own names.
};

// Returns nothing if no command has this `op`.
std::optional<ReplayedCall> replay_record(std::string_view op, JsonObject& record, ReplayTarget& target);

}  // namespace thud::files
