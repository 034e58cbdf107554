// A bank that init or import is writing. It builds on the built-in one.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace thud::cli {

struct DraftTable {
  std::vector<std::string> path;  // under [surfaces]
  std::vector<std::filesystem::path> clips;
  std::map<std::string, std::string> keys;  // each value is TOML

  void set_range(const std::string& key, double low, double high, double lowest, double highest);
};

struct Draft {
  std::vector<DraftTable> tables;
  std::vector<std::string> notes;  // what was left out, for the user

  // The first table with that path, which is added if there is none.
  DraftTable& table(const std::vector<std::string>& path);
};

// A TOML string.
std::string toml_text(std::string_view text);

// Throws BadInput if the file is there already.
void refuse_to_overwrite(const std::string& bank);

// Writes it with `ending`, and says what it holds and what was left out.
void write_draft(const Draft& draft, const std::string& bank, std::string_view ending = "");

}  // namespace thud::cli
