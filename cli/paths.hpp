// The tool's strings are UTF-8 on every system.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

#include "messages.hpp"

namespace thud::cli {

inline std::filesystem::path to_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// Of ASCII letters only.
inline std::string lower_case(std::string text) {
  for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return text;
}

// How a bank in `folder` names the file.
inline std::string as_seen_from(const std::filesystem::path& folder, const std::filesystem::path& file) {
  namespace fs = std::filesystem;
  // Through links, ".." leads somewhere else than it seems to.
  const auto real = [](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path));
  };
  const std::u8string text =
      (real(file.parent_path()) / file.filename()).lexically_proximate(real(folder)).generic_u8string();
  return {text.begin(), text.end()};
}

// Under a folder, leaving out what is hidden.
template <typename Visit>
void for_each_file(const std::filesystem::path& folder, Visit visit) {
  namespace fs = std::filesystem;
  constexpr int kMostEntries = 500000;
  int seen = 0;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    if (++seen > kMostEntries)
      throw BadInput(to_utf8(folder) + ": holds more than the limit of 500000 files; name a smaller folder");
    std::error_code broken_link;
    if (entry->path().filename().native().front() == '.') {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(broken_link)) {
      visit(entry->path());
    }
  }
}

}  // namespace thud::cli
