// The steps that turn a bank's checked tables into a Bank.
#pragma once

#include <cstdint>
#include <string_view>

#include "bank/bank.hpp"
#include "bank/clips/clip_loader.hpp"
#include "bank/parse/read_recipe.hpp"
#include "bank/parse/tree.hpp"

namespace thud::bank {

// What those steps share.
struct Reading {
  Tables roots;  // the user's text, and then the built-in bank's if it builds on that
  RecipeReader recipes;
  Bank& bank;
  Report& report;
  ClipLoader& clips;
  std::size_t combinations = 0;  // how many of the bank's sounds mix several variants
};

// Gives the index of the bus at a path, after adding it and its parents if they are new.
std::uint32_t bus_at(Reading& reading, const Node& where, std::string_view path);

// Null, with an error at `where`, if the bank has no such surface.
const Surface* surface_named(Reading& reading, const Node& where, std::string_view name);

void read_buses(Reading& reading);
void read_snapshots(Reading& reading);  // and ducks; it must come last, when every bus is known
void read_walkers(Reading& reading);
void read_surfaces(Reading& reading);

}  // namespace thud::bank
