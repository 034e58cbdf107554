#include "studio/page_files.hpp"

#include <cstdlib>
#include <fstream>
#include <span>
#include <sstream>

#include "paths.hpp"

namespace thud::cli {
namespace {

struct EmbeddedFile {
  std::string_view path;
  std::span<const unsigned char> bytes;
};

#include "page_files.inc"

}  // namespace

std::optional<std::string> page_file(std::string_view path) {
  static const char* const checkout = std::getenv("THUD_STUDIO_SOURCE");
  for (const EmbeddedFile& file : kEmbeddedFiles) {
    if (file.path != path) continue;
    if (checkout == nullptr) return std::string(file.bytes.begin(), file.bytes.end());
    const std::ifstream source(to_path(checkout) / path, std::ios::binary);
    return (std::ostringstream() << source.rdbuf()).str();
  }
  return std::nullopt;
}

std::vector<std::string> built_in_bank_files() {
  std::vector<std::string> paths;
  for (const EmbeddedFile& file : kEmbeddedFiles) {
    if (file.path.ends_with(".toml")) paths.emplace_back(file.path);
  }
  return paths;
}

}  // namespace thud::cli
