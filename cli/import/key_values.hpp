// Valve's KeyValues text.
#pragma once

#include <string>
#include <vector>

#include "import/importers.hpp"

namespace thud::cli {

struct KeyValue {
  std::string key;  // in lower case, as Source ignores it
  std::string value;
  std::vector<KeyValue> children;

  // The last value of that key among the children, or "".
  std::string operator[](std::string_view name) const;
};

std::vector<KeyValue> parse_key_values(const ImportedFile& file);

}  // namespace thud::cli
