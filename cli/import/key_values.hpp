// A tree of keys and values, and the parser of Valve's KeyValues text, in which Source keeps its scripts.
#pragma once

#include <string>
#include <vector>

#include "import/importers.hpp"

namespace thud::cli {

struct KeyValue {
  std::string key;  // It is in lower case, since Source ignores case.
  std::string value;
  std::vector<KeyValue> children;

  // Returns the last child with that key, or an empty one.
  const KeyValue& child(std::string_view name) const;
  const std::string& operator[](std::string_view name) const { return child(name).value; }
};

std::vector<KeyValue> parse_key_values(const ImportedFile& file);

}  // namespace thud::cli
