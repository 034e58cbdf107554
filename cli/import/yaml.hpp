// Reads the YAML of Unity's assets and .meta files.
#pragma once

#include <vector>

#include "import/key_values.hpp"

namespace thud::cli {

// Returns a block for each document, whose key is the object's file ID. Keys are in lower case, and the items
// of a sequence are children without keys. Throws BadInput with the line of a fault.
std::vector<KeyValue> parse_unity_yaml(const ImportedFile& file);

}  // namespace thud::cli
