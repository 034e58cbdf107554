// Loads a bank from text that is not saved yet. It decodes each clip once, and again only when the file
// changes. Any thread may use it.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/advice.hpp"
#include "analysis/clips.hpp"
#include "thud/thud.hpp"

namespace thud::cli {

struct LoadedBank {
  Bank bank;  // It is null if there is an error among the findings.
  std::vector<Finding> findings;
};

class ClipStore {
 public:
  explicit ClipStore(std::filesystem::path bank) : bank_(std::move(bank)) {}

  // The page may read only what is in the bank's folder, and what the saved bank itself names outside it.
  // This takes note of the latter.
  void allow_files_of(const std::string& saved_text);

  LoadedBank load(const std::string& text, bool with_audio);

  // As load, but it throws BadInput with the first error.
  Bank require(const std::string& text, bool with_audio);

  // `name` is as a bank would write it. Throws BadInput with what is wrong, without the name.
  AudioFile clip(const std::string& name);

 private:
  struct Decoded {
    std::filesystem::file_time_type written;
    std::uintmax_t size;
    AudioFile file;
  };

  // What the hooks of one load need.
  struct Loading {
    ClipStore& store;
    bool is_saved_text;
    std::vector<Finding> findings;
  };

  static void list_folder(void* loading, const char* path, thud_reply* reply);
  static void load_clip(void* loading, const char* path, thud_reply* reply);
  Bank load(const std::string& text, bool with_audio, Loading& loading) const;

  // Returns where the file or folder is, or nothing if it may not be read.
  std::optional<std::filesystem::path> locate(const std::string& name, bool is_in_saved_text);

  const std::filesystem::path bank_;
  std::mutex mutex_;
  std::set<std::filesystem::path> allowed_outside_;
  std::map<std::string, Decoded> decoded_;
};

}  // namespace thud::cli
