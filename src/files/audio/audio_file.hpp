#pragma once

#include <filesystem>
#include <vector>

#include "thud/bank.h"

namespace thud::files {

struct Decoded {
  thud_audio audio{};  // its `samples` pointer is not set
  std::vector<float> samples;
};

// Decodes a whole file. It throws a FileError whose text is written to follow the file's name, as "is empty;
// ..." does.
Decoded decode(const std::filesystem::path& path);

}  // namespace thud::files
