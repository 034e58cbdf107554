// The steps that turn a bank's checked tables into a Bank.
#pragma once

#include <cstdint>
#include <string_view>

#include "bank/bank.hpp"
#include "bank/parse/clip_finder.hpp"
#include "bank/parse/tree.hpp"

namespace thud::bank {

struct Reading {
  Tables roots;      // the user's text, and then the built-in bank's if it builds on that
  Tables materials;  // the `[synth]` tables of both, whether or not it does
  Bank& bank;
  Report& report;
  ClipFinder& clips;
};

// Adds the bus and its parents if they are new.
std::uint32_t bus_at(Reading& reading, const Node& where, std::string_view path);

void read_buses(Reading& reading);
void read_snapshots(Reading& reading);  // and ducks: last, when every bus is known
void read_walkers(Reading& reading);
void read_surfaces(Reading& reading);

}  // namespace thud::bank
