#include "import/importers.hpp"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <sstream>

#include "analysis/clips.hpp"
#include "import/naming.hpp"
#include "paths.hpp"

namespace thud::cli {

namespace fs = std::filesystem;

ImportedFile read_imported(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error)
    throw BadInput(fmt::format("{}: cannot be read ({}); check the path", to_utf8(path), error.message()));
  if (size > (16U << 20))
    throw BadInput(to_utf8(path) + ": is larger than the limit of 16 MB; check that it is the right file");
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  ImportedFile file{path, text.str()};
  if (file.text.starts_with("\xEF\xBB\xBF")) file.text.erase(0, 3);
  if (file.text.find('\0') != std::string::npos) {
    throw BadInput(to_utf8(path) +
                   ": is binary or UTF-16; save it as UTF-8 text (.tres in Godot, Force Text in Unity)");
  }
  return file;
}

double number_in(std::string_view text, double otherwise) {
  const std::string copy(text.substr(0, 64));
  char* end = nullptr;
  const double number = std::strtod(copy.c_str(), &end);
  return end != copy.c_str() && std::isfinite(number) ? number : otherwise;
}

fs::path ClipLocator::root_for(const ImportedFile& file, std::initializer_list<const char*> marks) const {
  if (!root_.empty()) return root_;
  fs::path own = fs::weakly_canonical(fs::absolute(file.path)).parent_path();
  for (fs::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
    std::error_code unreadable;
    if (std::ranges::any_of(marks, [&](const char* mark) { return fs::exists(folder / mark, unreadable); }))
      return folder;
  }
  return own;
}

std::optional<fs::path> ClipLocator::by_guid(const ImportedFile& file, const std::string& guid) {
  fs::path root = root_for(file, {"Assets"});
  if (fs::is_directory(root / "Assets")) root /= "Assets";
  const auto [known, is_new] = guids_.try_emplace(root);
  std::map<std::string, fs::path>& clips = known->second;
  for (const fs::path& clip : is_new ? audio_files_in(root) : std::vector<fs::path>()) {
    const fs::path meta = fs::path(clip) += ".meta";
    if (!fs::exists(meta)) continue;
    for_each_line(read_imported(meta).text, [&](std::string_view line) {
      if (line.starts_with("guid: ")) clips[std::string(line.substr(6))] = clip;
    });
  }
  const auto found = clips.find(guid);
  return found != clips.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<fs::path> ClipLocator::by_path(fs::path folder, std::string relative) {
  std::ranges::replace(relative, '\\', '/');
  std::error_code missing;
  for (const fs::path& part : to_path(relative).relative_path()) {
    fs::path next = folder / part;
    if (!fs::exists(next, missing)) {
      for (const fs::path& entry : fs::directory_iterator(folder, missing)) {
        if (lower_case(to_utf8(entry.filename())) == lower_case(to_utf8(part))) next = entry;
      }
    }
    folder = next;
  }
  return fs::is_regular_file(folder, missing) ? std::optional(folder) : std::nullopt;
}

DraftTable& table_named_for(const ImportedFile& file, std::string name, Draft& draft) {
  if (name.empty()) name = to_utf8(file.path.stem());
  Placement placement = place_by_name(to_utf8(file.path.parent_path().filename()) + '/' + name);
  const auto is_taken = [&] {
    return std::ranges::count(draft.tables, std::vector{placement.surface, placement.kind},
                              &DraftTable::path) > 0;
  };
  if (placement.surface.empty() || placement.kind.empty() || is_taken()) {
    const std::string own = lower_case(name.substr(0, 200));
    placement = {own, placement.kind.empty() ? "step" : placement.kind};
    for (int copy = 2; is_taken(); ++copy) placement.surface = fmt::format("{}_{}", own, copy);
    draft.notes.push_back(
        fmt::format("{}: its name gives no free surface and kind, so it is {}.{}; rename that table",
                    to_utf8(file.path), placement.surface, placement.kind));
  }
  return draft.table({placement.surface, placement.kind});
}

}  // namespace thud::cli
