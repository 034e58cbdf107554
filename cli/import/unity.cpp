// Unity's Audio Random Container. An asset is YAML documents, one for the container and one for each element,
// whose fields all fit on a line.
#include <fmt/core.h>

#include <array>
#include <cmath>

#include "import/importers.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

struct Document {
  std::map<std::string_view, std::string_view> fields;
  std::vector<std::string_view> items;  // the file ids in its list

  std::string_view operator[](std::string_view name) const {
    return fields.contains(name) ? fields.at(name) : "";
  }
  double number(std::string_view name, double otherwise = 0) const {
    return number_in((*this)[name], otherwise);
  }
};

// Of a mapping such as {fileID: 8300000, guid: 0123, type: 3}.
std::string_view member_of(std::string_view mapping, const std::string& name) {
  const std::size_t at = mapping.find(name + ": ");
  if (at == std::string_view::npos) return "";
  mapping.remove_prefix(at + name.size() + 2);
  return mapping.substr(0, mapping.find_first_of(",}"));
}

// By file id.
std::map<std::string_view, Document> documents_in(std::string_view text) {
  std::map<std::string_view, Document> documents;
  Document* document = &documents[""];
  for_each_line(text, [&](std::string_view line) {
    const std::size_t colon = line.find(':');
    if (line.starts_with("---")) {
      document = &documents[line.substr(line.find('&') + 1)];
    } else if (line.starts_with("- ")) {
      document->items.push_back(member_of(line, "fileID"));
    } else if (colon != std::string_view::npos) {
      document->fields[line.substr(0, colon)] = line.substr(std::min(colon + 2, line.size()));
    }
  });
  return documents;
}

// Its ranges are offsets around a base.
void carry_range(const Document& container, const std::string& field, double base, const char* key,
                 DraftTable& table) {
  const bool on = container.number(field + "RandomizationEnabled") != 0;
  const auto end = [&](const char* axis) {
    return base + (on ? number_in(member_of(container[field + "RandomizationRange"], axis), 0) : 0);
  };
  const bool is_level = field == "m_Volume";
  table.set_range(key, end("x"), end("y"), is_level ? -120 : -4800, is_level ? 24 : 4800);
}

}  // namespace

void import_unity(const ImportedFile& file, ClipLocator& locator, Draft& draft) {
  std::map<std::string_view, Document> documents = documents_in(file.text);
  const auto found = std::ranges::find_if(
      documents, [](const auto& entry) { return entry.second.fields.contains("AudioRandomContainer"); });
  if (found == documents.end())
    throw BadInput(to_utf8(file.path) + ": has no AudioRandomContainer; name the container's .asset");
  const Document& container = found->second;
  const auto note = [&](const std::string& text) { draft.notes.push_back(to_utf8(file.path) + ": " + text); };

  std::vector<std::filesystem::path> clips;
  for (const std::string_view id : container.items) {
    const Document& element = documents[id];
    const std::string guid(member_of(element["m_AudioClip"], "guid"));
    const auto clip = locator.by_guid(file, guid);
    if (element.number("m_Enabled", 1) == 0) {
      note("a disabled element was left out");
    } else if (!clip) {
      note(fmt::format("no clip has the guid \"{}\" in its .meta file; give the project's folder with --root",
                       guid));
    } else {
      clips.push_back(*clip);
      if (element.number("m_Volume") != 0)
        note(fmt::format("the own volume of {} was not carried over", to_utf8(clip->filename())));
    }
  }
  if (container.number("m_TriggerMode") != 0)
    note("its automatic trigger and looping were not carried over, since the game's events play a sound");
  if (clips.empty()) return note("it has no clips, and was left out");

  DraftTable& table = table_named_for(file, std::string(container["m_Name"]), draft);
  table.clips = clips;
  const auto mode = static_cast<std::size_t>(std::clamp(container.number("m_PlaybackMode", 2), 0.0, 2.0));
  table.keys["mode"] = std::array{"\"sequential\"", "\"shuffle\"", "\"random\""}[mode];
  if (mode == 2)
    table.keys["avoid_last"] =
        fmt::format("{:.0f}", std::clamp(container.number("m_AvoidRepeatingLast"), 0.0, 32.0));
  table.keys["volume_db"] = fmt::format("{:.1f}", std::clamp(container.number("m_Volume"), -120.0, 24.0));
  carry_range(container, "m_Volume", 0, "random_db", table);
  carry_range(container, "m_Pitch", container.number("m_Pitch"), "random_cents", table);
}

}  // namespace thud::cli
