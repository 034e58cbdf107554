#include "import/draft.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/json_text.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

constexpr std::string_view kOpening =
    R"(# A Thud bank. Hear it with `thud demo --bank BANK --watch`, and check it with `thud check BANK`.
# docs/bank.md lists the keys.
format = 1

# Whatever is not written here is synthesised by the built-in bank.
built_in = true
)";

std::string toml_key(const std::string& key) {
  constexpr std::string_view kBareLetters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return !key.empty() && key.find_first_not_of(kBareLetters) == std::string::npos ? key : toml_text(key);
}

}  // namespace

DraftTable& Draft::table(const std::vector<std::string>& path) {
  const auto found = std::ranges::find(tables, path, &DraftTable::path);
  return found != tables.end() ? *found : tables.emplace_back(DraftTable{path});
}

void Draft::note(std::string text) {
  if (std::ranges::find(notes, text) == notes.end()) notes.push_back(std::move(text));
}

// TOML has JSON's escapes, and needs one more, for the delete character.
std::string toml_text(std::string_view text) {
  std::string quoted = json_string(text);
  for (std::size_t at = 0; (at = quoted.find('\x7F', at)) != std::string::npos;)
    quoted.replace(at, 1, "\\u007F");
  return quoted;
}

std::string dotted(const std::vector<std::string>& path) {
  std::string text;
  for (const std::string& key : path) text += (text.empty() ? "" : ".") + toml_key(key);
  return text;
}

// Each file is named, since a pattern would later take in new files of other sets without a word.
std::string clip_lines(const std::vector<DraftClip>& clips, const std::filesystem::path& folder) {
  std::string lines;
  for (const DraftClip& clip : clips) {
    const std::string file = toml_text(as_seen_from(folder, clip.file));
    std::string edits =
        clip.cut ? fmt::format(", start = {:.3f}, end = {:.3f}", clip.cut->start, clip.cut->end) : "";
    if (clip.volume_db != 0) edits += fmt::format(", volume_db = {:.1f}", clip.volume_db);
    lines +=
        edits.empty() ? fmt::format("  {},\n", file) : fmt::format("  {{ file = {}{} }},\n", file, edits);
  }
  return lines;
}

std::string text_of(const DraftTable& table, const std::filesystem::path& folder) {
  std::string text = fmt::format("\n[surfaces.{}]\n", dotted(table.path));
  for (const auto& [key, value] : table.keys) text += fmt::format("{} = {}\n", key, value);
  if (!table.clips.empty()) text += fmt::format("clips = [\n{}]\n", clip_lines(table.clips, folder));
  return text;
}

std::string text_of(const Draft& draft, const std::filesystem::path& folder) {
  std::string text(kOpening);
  if (!draft.default_surface.empty())
    text += fmt::format("default_surface = {}\n", toml_text(draft.default_surface));
  for (const DraftTable& table : draft.tables) text += text_of(table, folder);
  return text;
}

}  // namespace thud::cli
