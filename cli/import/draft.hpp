// The bank that `thud init` or `thud import` is writing, as a list of TOML tables. It builds on the built-in
// bank.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/takes.hpp"

namespace thud::cli {

struct DraftClip {
  std::filesystem::path file;
  std::optional<Cut> cut;  // Without one the whole file plays.
  double volume_db = 0;
};

// Each value is written as TOML.
using DraftKeys = std::map<std::string, std::string>;

struct DraftTable {
  std::vector<std::string> path;  // The keys under [surfaces], such as {"wood", "step", "left"}.
  std::vector<DraftClip> clips;
  DraftKeys keys;
};

struct Draft {
  std::vector<DraftTable> tables;
  std::string default_surface;     // "" keeps the built-in bank's.
  std::vector<std::string> notes;  // What the designer is told: all that was left out, changed or guessed.

  // Returns the table with that path, which is added if there is none.
  DraftTable& table(const std::vector<std::string>& path);

  // Adds a note unless it is there already.
  void note(std::string text);
};

// A TOML string.
std::string toml_text(std::string_view text);

// Such as `wood.step.left`.
std::string dotted(const std::vector<std::string>& path);

// The items of a `clips` list, each on a line of its own with a comma. Paths are relative to the bank's
// `folder`.
std::string clip_lines(const std::vector<DraftClip>& clips, const std::filesystem::path& folder);

// The table with its heading, and the whole bank.
std::string text_of(const DraftTable& table, const std::filesystem::path& folder);
std::string text_of(const Draft& draft, const std::filesystem::path& folder);

}  // namespace thud::cli
