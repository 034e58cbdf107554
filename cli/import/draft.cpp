#include "import/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/json_text.hpp"
#include "output/outputs.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOpening =
    R"(# A Thud bank. Hear it with `thud demo --bank BANK --watch`, and check it with `thud check BANK`.
# docs/bank.md lists the keys.
format = 1

# Whatever is not written here is synthesised by the built-in bank.
built_in = true
)";

std::string toml_key(const std::string& key) {
  const bool bare = !key.empty() && key.find_first_not_of(
                                        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") ==
                                        std::string::npos;
  return bare ? key : toml_text(key);
}

// Runs of numbered files become one pattern, if that matches nothing else.
std::vector<fs::path> shortened(const std::vector<fs::path>& clips) {
  const auto stem_of = [](const fs::path& file) {
    const std::string stem = to_utf8(file.stem());
    return stem.substr(0, stem.find_last_not_of("0123456789") + 1);
  };
  std::vector<fs::path> patterns;
  for (auto first = clips.begin(); first != clips.end();) {
    const auto matches = [&](const fs::path& file) {
      return lower_case(to_utf8(file.filename())).starts_with(lower_case(stem_of(*first))) &&
             lower_case(to_utf8(file.extension())) == lower_case(to_utf8(first->extension()));
    };
    const auto last = std::find_if(first, clips.end(), [&](const fs::path& file) {
      return file.parent_path() != first->parent_path() || stem_of(file) != stem_of(*first) || !matches(file);
    });
    const fs::directory_iterator beside(first->has_parent_path() ? first->parent_path() : ".");
    if (last - first > 2 && std::count_if(begin(beside), end(beside), matches) == last - first) {
      patterns.push_back(first->parent_path() / to_path(stem_of(*first) + '*' + to_utf8(first->extension())));
    } else {
      patterns.insert(patterns.end(), first, last);
    }
    first = last;
  }
  return patterns;
}

std::string text_of(const DraftTable& table, const fs::path& folder) {
  std::string text = "\n[surfaces";
  for (const std::string& key : table.path) text += '.' + toml_key(key);
  text += "]\n";
  // A pattern would put them in its own order.
  const bool in_order = table.keys.contains("weights") || table.keys.contains("mode");
  std::vector<std::string> names;
  for (const fs::path& clip : in_order ? table.clips : shortened(table.clips))
    names.push_back(toml_text(as_seen_from(folder, clip)));
  if (names.size() == 1) text += fmt::format("clips = [{}]\n", names.front());
  if (names.size() > 1) text += fmt::format("clips = [\n  {},\n]\n", fmt::join(names, ",\n  "));
  for (const auto& [key, value] : table.keys) text += fmt::format("{} = {}\n", key, value);
  return text;
}

}  // namespace

void DraftTable::set_range(const std::string& key, double low, double high, double lowest, double highest) {
  const auto kept = [&](double value) {
    return std::round(10 * std::clamp(std::isnan(value) ? 0 : value, lowest, highest)) / 10 + 0.0;
  };
  keys[key] = fmt::format("[{}, {}]", std::min(kept(low), kept(high)), std::max(kept(low), kept(high)));
}

DraftTable& Draft::table(const std::vector<std::string>& path) {
  const auto found = std::ranges::find(tables, path, &DraftTable::path);
  return found != tables.end() ? *found : tables.emplace_back(DraftTable{path});
}

// JSON's escapes are TOML's too, but for this one.
std::string toml_text(std::string_view text) {
  std::string quoted = json_string(text);
  for (std::size_t at = 0; (at = quoted.find('\x7F', at)) != std::string::npos;)
    quoted.replace(at, 1, "\\u007F");
  return quoted;
}

void refuse_to_overwrite(const std::string& bank) {
  if (fs::is_regular_file(to_path(bank))) {
    throw BadInput(bank + ": is there already, and was left as it is; name another with -o");
  }
}

void write_draft(const Draft& draft, const std::string& bank, std::string_view ending) {
  std::string text(kOpening);
  std::size_t clips = 0;
  std::size_t sounds = 0;
  for (const DraftTable& table : draft.tables) {
    text += text_of(table, to_path(bank).parent_path());
    clips += table.clips.size();
    sounds += table.clips.empty() ? 0 : 1;
  }
  Outputs outputs;
  outputs.write(bank, text.append(ending));
  refuse_to_overwrite(bank);
  outputs.commit();
  std::FILE* const out = outputs.uses_stdout() ? stderr : stdout;
  for (const std::string& note : draft.notes) fmt::print(out, "{}\n", printable(note));
  const std::string contents =
      clips > 0 ? fmt::format("{} sounds from {} clips", sounds, clips) : "all synthesised";
  fmt::print(out, "{}: {}. Hear it with `thud demo --bank BANK`.\n", printable(bank), contents);
}

}  // namespace thud::cli
