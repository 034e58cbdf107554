// Reads other tools' sound definitions into a draft. Whatever is changed or cannot be carried over goes into
// the draft's notes. A file that cannot be read at all throws BadInput.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/sets.hpp"

namespace thud::cli {

struct ImportedFile {
  std::filesystem::path path;
  std::string text;
};

// Refuses a file over 16 MB, and one that is not text.
ImportedFile read_imported(const std::filesystem::path& path);

// Finds the audio files that the imported files name.
class ClipLocator {
 public:
  // With an empty root, each file's project is the nearest folder above it that has one of the `marks` in it.
  explicit ClipLocator(std::filesystem::path root) : root_(std::move(root)) {}

  std::filesystem::path root_for(const ImportedFile& file, std::initializer_list<const char*> marks) const;

  // Unity names an asset by the GUID in its .meta file.
  std::optional<std::filesystem::path> by_guid(const ImportedFile& file, const std::string& guid);

  // The path may be in any letter case, with either slash.
  static std::optional<std::filesystem::path> by_path(std::filesystem::path folder, std::string relative);

 private:
  std::filesystem::path root_;
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> guids_by_root_;
};

// Calls `visit` with each line, without its indent and its line end.
template <typename Visit>
void for_each_line(std::string_view text, Visit visit) {
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    visit(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
}

// Returns the number at the start of the text, or `otherwise`.
double number_in(std::string_view text, double otherwise);

// The values that the bank accepts.
struct Bounds {
  double min;
  double max;
};
inline constexpr Bounds kLevelBounds{-120, 24};
inline constexpr Bounds kCentsBounds{-4800, 4800};

// Collects the clips and settings of one imported sound, and notes whatever it has to change or leave out.
class ImportedSound {
 public:
  // `origin` says where the sound is from, and starts each note.
  ImportedSound(std::string origin, Draft& draft) : origin_(std::move(origin)), draft_(draft) {}

  void note(const std::string& text) const { draft_.note(origin_ + ": " + text); }
  double clamped(std::string_view what, double value, Bounds bounds) const;

  // Returns false, with a note, for a file that cannot be decoded.
  bool add_clip(const std::filesystem::path& file, double volume_db = 0);
  void set_number(const std::string& key, double value, Bounds bounds);
  void set_range(const std::string& key, double low, double high, Bounds bounds);

  std::vector<DraftClip> clips;
  DraftKeys keys;

 private:
  std::string origin_;
  Draft& draft_;
};

// A Unity container or a Godot randomizer. It has no surface or kind, so those must be read from its names.
struct Container {
  std::filesystem::path file;
  std::string name;  // It is "" if the container has no name but its file's.
  std::vector<DraftClip> clips;
  DraftKeys keys;
};

std::vector<Container> read_unity(const ImportedFile& file, ClipLocator& locator, Draft& draft);
std::vector<Container> read_godot(const ImportedFile& file, const ClipLocator& locator, Draft& draft);

// Places the containers as `thud init` places files, so a walk and a run of one surface become one sound.
void add_containers(const std::vector<Container>& containers, const thud_bank* vocabulary, Draft& draft);

// Surface properties and soundscripts name each other, so they are read together.
void import_source(const std::vector<ImportedFile>& files, const ClipLocator& locator, Draft& draft);

}  // namespace thud::cli
