// Godot's AudioStreamRandomizer, as the resource of a .tres file or as sub-resources of a scene.
#include <fmt/format.h>

#include <cmath>

#include "analysis/clips.hpp"
#include "import/importers.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

struct Section {
  std::string_view heading;
  std::map<std::string, std::string_view> properties;

  std::string_view operator[](const std::string& name) const {
    return properties.contains(name) ? properties.at(name) : "";
  }
};

// What is in the first quotes after `opening`.
std::string quoted_after(std::string_view text, std::string_view opening) {
  std::size_t at = text.find(opening);
  if (at != std::string_view::npos) at = text.find('"', at);
  std::string value;
  while (at != std::string_view::npos && ++at < text.size() && text[at] != '"') {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    value += text[at];
  }
  return value;
}

std::vector<Section> sections_in(std::string_view text) {
  std::vector<Section> sections(1);
  for_each_line(text, [&](std::string_view line) {
    const std::size_t equals = line.find(" = ");
    if (line.starts_with('[')) {
      sections.push_back({line});
    } else if (equals != std::string_view::npos) {
      sections.back().properties[std::string(line.substr(0, equals))] = line.substr(equals + 3);
    }
  });
  return sections;
}

void carry_settings(const Section& section, const std::vector<double>& weights, DraftTable& table) {
  const double mode = number_in(section["playback_mode"], 0);  // no repeats, random, sequential
  table.keys["mode"] = mode == 2 ? "\"sequential\"" : "\"random\"";
  if (mode != 2) table.keys["avoid_last"] = mode == 0 ? "1" : "0";
  if (mode != 2 && std::ranges::min(weights) != std::ranges::max(weights))
    table.keys["weights"] = fmt::format("[{}]", fmt::join(weights, ", "));
  const double scale = std::max(number_in(section["random_pitch"], 1), 1.0);
  const double cents = 100 * number_in(section["random_pitch_semitones"], 12 * std::log2(scale));
  const double db = number_in(section["random_volume_offset_db"], 0);
  table.set_range("random_cents", -cents, cents, -4800, 4800);
  table.set_range("random_db", -db, db, -120, 24);
}

void import_randomizer(const ImportedFile& file, const Section& section,
                       const std::map<std::string, std::string>& paths, const ClipLocator& locator,
                       Draft& draft) {
  const auto note = [&](const std::string& text) { draft.notes.push_back(to_utf8(file.path) + ": " + text); };
  std::vector<std::filesystem::path> clips;
  std::vector<double> weights;
  for (std::size_t index = 0; index < section.properties.size() + 256; ++index) {
    const std::string_view stream = section[fmt::format("stream_{}/stream", index)];
    if (stream.empty() || stream == "null") continue;
    const auto named = paths.find(quoted_after(stream, "ExtResource"));
    const std::string path = named != paths.end() ? named->second : "";
    const auto clip = path.starts_with("res://")
                          ? ClipLocator::by_path(locator.root_for(file, {"project.godot"}), path.substr(6))
                          : ClipLocator::by_path(std::filesystem::absolute(file.path).parent_path(), path);
    if (clip && has_audio_extension(*clip)) {
      clips.push_back(*clip);
      weights.push_back(std::clamp(number_in(section[fmt::format("stream_{}/weight", index)], 1), 0.0, 1e6));
    } else if (clip || path.empty()) {
      note(fmt::format("stream {} is not an audio file, and was left out", index));
    } else {
      note(path + " was not found; give the project's folder with --root");
    }
  }
  if (clips.empty()) return note("a randomizer has no clips, and was left out");
  DraftTable& table = table_named_for(file, quoted_after(section["resource_name"], ""), draft);
  table.clips = clips;
  carry_settings(section, weights, table);
}

}  // namespace

void import_godot(const ImportedFile& file, ClipLocator& locator, Draft& draft) {
  std::map<std::string, std::string> paths;
  std::string own_type;
  bool found = false;
  for (const Section& section : sections_in(file.text)) {
    const std::string type = quoted_after(section.heading, " type=");
    if (section.heading.starts_with("[gd_resource")) own_type = type;
    if (section.heading.starts_with("[ext_resource"))
      paths[quoted_after(section.heading, " id=")] = quoted_after(section.heading, " path=");
    const bool is_own = section.heading == "[resource]";
    if ((is_own ? own_type : type) != "AudioStreamRandomizer" ||
        !(is_own || section.heading.starts_with("[sub_resource")))
      continue;
    import_randomizer(file, section, paths, locator, draft);
    found = true;
  }
  if (!found)
    throw BadInput(to_utf8(file.path) +
                   ": has no AudioStreamRandomizer; name a .tres or .tscn that holds one");
}

}  // namespace thud::cli
