// The functions with which the tables of keys are written, one for each shape of value:
//
//   number<&WalkerType::weight>("weight", {0.01, 1e6}, 75, "kg", "A heavier walker is louder and lower.")
//          where it is stored    name      limits     default unit  help
//
// read_keys then fills in the member. A key whose value needs more than storing leaves the member out.
#pragma once

#include <algorithm>
#include <type_traits>

#include "bank/schema/key_spec.hpp"

namespace thud::bank::rows {

struct Limits {
  double min = 0;
  double max = 0;
};

inline constexpr Limits kDecibels{-120, 24};
inline constexpr Limits kLinearGain{0, 16};
inline constexpr Limits kZeroToOne{0, 1};

template <typename Model, typename Value>
Model model_of(Value Model::*member);

template <auto Member>
constexpr Destination destination() {
  if constexpr (std::is_null_pointer_v<decltype(Member)>) {
    return {};
  } else {
    using Model = decltype(model_of(Member));
    return {&type_tag<Model>,
            [](void* model, const Node& value) { assign(static_cast<Model*>(model)->*Member, value); }};
  }
}

using Text = std::string_view;

template <auto Member = nullptr>
constexpr KeySpec number(Text name, Limits limits, Default usual, Text unit, Text help) {
  return {name, Shape::kNumber, limits.min, limits.max, usual, unit, help, destination<Member>()};
}

template <auto Member = nullptr>
constexpr KeySpec whole(Text name, Limits limits, Default usual, Text unit, Text help) {
  return {name, Shape::kWhole, limits.min, limits.max, usual, unit, help, destination<Member>()};
}

template <auto Member = nullptr>
constexpr KeySpec range(Text name, Limits limits, Default usual, Text unit, Text help) {
  return {name, Shape::kRange, limits.min, limits.max, usual, unit, help, destination<Member>()};
}

template <auto Member = nullptr>
constexpr KeySpec ends(Text name, Limits limits, Default usual, Text unit, Text help) {
  return {name, Shape::kEnds, limits.min, limits.max, usual, unit, help, destination<Member>()};
}

template <auto Member = nullptr>
constexpr KeySpec flag(Text name, bool usual, Text help) {
  return {name, Shape::kFlag, 0, 1, usual ? 1 : 0, "", help, destination<Member>()};
}

template <auto Member = nullptr>
constexpr KeySpec text(Text name, Default usual, Text help) {
  return {name, Shape::kText, 0, 0, usual, "", help, destination<Member>()};
}

// The member may be a std::string, or a Name, which takes the text's hash.
template <auto Member = nullptr>
constexpr KeySpec identifier(Text name, Default usual, Text help) {
  return {name, Shape::kName, 0, 0, usual, "", help, destination<Member>()};
}

// The member is an enum whose values are in the order of `words`. A default that is one of the words is
// stored.
template <auto Member = nullptr>
constexpr KeySpec word(Text name, std::span<const Text> words, Default usual, Text help) {
  const auto found = std::ranges::find(words, usual.meaning());
  if (found != words.end()) usual = static_cast<double>(found - words.begin());
  return {name, Shape::kWord, 0, 0, usual, "", help, destination<Member>(), {}, words};
}

// The limits are on the number of items. A list of numbers can be stored in a std::vector<float>.
template <auto Member = nullptr>
constexpr KeySpec list(Text name, const KeySpec& item, Limits count, Default usual, Text unit, Text help) {
  KeySpec key{name, Shape::kList, count.min, count.max, usual, unit, help, destination<Member>()};
  key.item = &item;
  return key;
}

// A table with fixed keys.
constexpr KeySpec table(Text name, Keys (*members)(), Text help = "") {
  return {.name = name, .shape = Shape::kTable, .help = help, .members = members};
}

// A table of at most `most` entries under names that the designer chooses.
constexpr KeySpec named(Text name, const KeySpec& item, double most, Text help) {
  return {.name = name, .shape = Shape::kTable, .max = most, .help = help, .item = &item};
}

template <std::size_t... Counts>
constexpr auto joined(const std::array<KeySpec, Counts>&... parts) {
  std::array<KeySpec, (Counts + ...)> all{};
  auto next = all.begin();
  ((next = std::ranges::copy(parts, next).out), ...);
  return all;
}

// Some rows of another table, so that they are not written twice.
template <std::size_t Count>
constexpr std::array<KeySpec, Count> chosen_from(Keys keys, const Text (&names)[Count]) {
  std::array<KeySpec, Count> chosen{};
  for (std::size_t i = 0; i < Count; ++i) chosen[i] = *std::ranges::find(keys, names[i], &KeySpec::name);
  return chosen;
}

// Items of lists that several tables share.
inline constexpr KeySpec kAName{.shape = Shape::kName};
inline constexpr KeySpec kALevel{.min = kDecibels.min, .max = kDecibels.max};

}  // namespace thud::bank::rows
