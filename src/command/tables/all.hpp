// Every command, for the code that must know them all: the trace's reader, the scripts and the tests.
#pragma once

#include <tuple>

#include "command/tables/bank.hpp"
#include "command/tables/contacts.hpp"
#include "command/tables/engine.hpp"
#include "command/tables/mixing.hpp"
#include "command/tables/sounds.hpp"
#include "command/tables/surfaces.hpp"
#include "command/tables/walkers.hpp"
#include "command/tables/world.hpp"

namespace thud::command {

// Calls `visit` with each command of one of the tables' lists.
template <typename List, typename Visit>
constexpr void for_each_in(const List& commands, Visit visit) {
  std::apply([&](const auto&... command) { (visit(command), ...); }, commands);
}

// Calls `visit` with each command but those of kPlayerCommands. The reader searches in this order, so the
// commonest come first.
template <typename Visit>
constexpr void for_each_command(Visit visit) {
  for_each_in(kContactCommands, visit);
  for_each_in(kWalkerCommands, visit);
  for_each_in(kEngineCommands, visit);
  for_each_in(kWorldCommands, visit);
  for_each_in(kSharedCommands, visit);
  for_each_in(kSurfaceCommands, visit);
  for_each_in(kSoundCommands, visit);
  for_each_in(kMixingCommands, visit);
}

}  // namespace thud::command
