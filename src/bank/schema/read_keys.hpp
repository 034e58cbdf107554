// Fills in a struct of the bank's model from checked tables, as the rows of its keys say.
#pragma once

#include <optional>

#include "bank/schema/key_spec.hpp"

namespace thud::bank {

// The default of `key` for a kind of sound, as if the bank had written it. It is empty if the key has none.
std::optional<Node> default_of(const KeySpec& key, Name kind = kNoName);

// The row called `name`, which must be among `keys`.
const KeySpec& key_named(Keys keys, std::string_view name);

// Stores every key whose destination is a member of Model: the nearest table's value, or else the default.
// One table of keys may therefore fill several structs.
template <typename Model>
void read_keys(const Tables& tables, Keys keys, Model& model, Name kind = kNoName) {
  for (const KeySpec& key : keys) {
    if (key.destination.model_type != &type_tag<Model>) continue;
    if (const Node* written = tables.value(key.name)) {
      key.destination.store(&model, *written);
    } else if (const std::optional<Node> usual = default_of(key, kind)) {
      key.destination.store(&model, *usual);
    }
  }
}

// The value of one key, or its default, for a reader that does more with it than store it.
template <typename Value>
Value value_of(const Tables& tables, Keys keys, std::string_view name) {
  const KeySpec& key = key_named(keys, name);
  Value value{};
  if (const Node* written = tables.value(key.name)) {
    assign(value, *written);
  } else if (const std::optional<Node> usual = default_of(key)) {
    assign(value, *usual);
  }
  return value;
}

}  // namespace thud::bank
