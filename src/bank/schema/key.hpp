// How a key of a bank is described. One table of these drives the checks, the suggestions, the JSON Schema
// and the reference in the docs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "bank/parse/tree.hpp"

namespace thud::bank {

enum class Shape : std::uint8_t {
  kFlag,
  kNumber,  // from `min` to `max`
  kWhole,
  kText,
  kName,   // text of 1 to kMaxNameBytes
  kWord,   // one of `words`, in any letter case
  kRange,  // [low, high], in that order
  kEnds,   // [a, b] in either order, or one number for both
  kList,   // from `min` to `max` of `item`; a lone text stands for a list of one
  kTable,  // of `members`, and of `item` under any other name; of at most `max` entries, if set
  kTableOrFlag,
};

struct Key;
using Keys = std::span<const Key>;

struct Key {
  std::string_view name;
  Shape shape = Shape::kNumber;
  double min = 0;
  double max = 0;
  std::string_view preset;  // the default, as the docs give it
  std::string_view help;    // a sentence or two, with the unit
  std::span<const std::string_view> words = {};
  Keys (*members)() = nullptr;
  const Key* item = nullptr;
};

// Reports all that is wrong with `node` and marks it faulty, so that what remains can be read unchecked.
void check(Node& node, const Key& key, Report& report);

}  // namespace thud::bank
