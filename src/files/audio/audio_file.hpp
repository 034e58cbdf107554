#pragma once

#include <filesystem>
#include <vector>

#include "thud/bank.h"

namespace thud::files {

struct Decoded {
  thud_audio audio{};  // without its samples
  std::vector<float> samples;
};

// Throws a FileError whose text follows the file's name: "is empty; ...".
Decoded decode(const std::filesystem::path& path);

}  // namespace thud::files
