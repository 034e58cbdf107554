#include "bank/schema/read_keys.hpp"

#include <algorithm>
#include <stdexcept>

namespace thud::bank {

std::optional<Node> default_of(const KeySpec& key, Name kind) {
  const auto special = std::ranges::find_if(
      key.by_kind, [&](const KindDefault& entry) { return entry.applies != nullptr && entry.applies(kind); });
  const std::span<const double> numbers =
      (special != key.by_kind.end() ? special->value : key.usual).numbers();
  if (numbers.empty()) return std::nullopt;
  Node node{.flag = numbers.front() != 0, .number = numbers.front()};
  if (key.shape == Shape::kRange || key.shape == Shape::kEnds || key.shape == Shape::kList) {
    for (const double number : numbers) node.children.push_back({.number = number});
  }
  return node;
}

const KeySpec& key_named(Keys keys, std::string_view name) {
  const auto found = std::ranges::find(keys, name, &KeySpec::name);
  if (found == keys.end()) throw std::logic_error("a bank key has no row: " + std::string(name));
  return *found;
}

}  // namespace thud::bank
