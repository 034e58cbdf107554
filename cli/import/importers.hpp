// Other tools' sound definitions, as tables of a draft. What cannot be carried over goes in its notes, and
// what cannot be read throws BadInput.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/draft.hpp"

namespace thud::cli {

struct ImportedFile {
  std::filesystem::path path;
  std::string text;
};

// Where the clips that those files name are.
class ClipLocator {
 public:
  // An empty root is found from each file: the nearest folder above it that has one of the `marks`.
  explicit ClipLocator(std::filesystem::path root) : root_(std::move(root)) {}

  std::filesystem::path root_for(const ImportedFile& file, std::initializer_list<const char*> marks) const;
  std::optional<std::filesystem::path> by_guid(const ImportedFile& file, const std::string& guid);

  // In any letter case, with either slash.
  static std::optional<std::filesystem::path> by_path(std::filesystem::path folder, std::string relative);

 private:
  std::filesystem::path root_;
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> guids_;  // for each root
};

// Refuses a file over 16 MB.
ImportedFile read_imported(const std::filesystem::path& path);

// Calls `visit` with each line, less its indent and its end.
template <typename Visit>
void for_each_line(std::string_view text, Visit visit) {
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    visit(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
}

// The number at the start of the text, or `otherwise`.
double number_in(std::string_view text, double otherwise);

// The table for a sound that has only a name to go by.
DraftTable& table_named_for(const ImportedFile& file, std::string name, Draft& draft);

void import_unity(const ImportedFile& file, ClipLocator& locator, Draft& draft);
void import_godot(const ImportedFile& file, ClipLocator& locator, Draft& draft);

// Surface properties and soundscripts name each other, so they are read together.
void import_source(const std::vector<ImportedFile>& files, const ClipLocator& locator, Draft& draft);

}  // namespace thud::cli
