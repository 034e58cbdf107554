// Adds clips to a bank that a designer has worked on. Text is only ever inserted, so every edit and comment
// stays.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "import/draft.hpp"
#include "thud/thud.hpp"

namespace thud::cli {

class ExistingBank {
 public:
  // Throws BadInput if the bank does not load, or is a pack.
  explicit ExistingBank(const std::string& path);

  const thud_bank* get() const { return bank_.get(); }

  // True for a file that the bank plays, and for one that the designer has taken out of it.
  bool knows(const std::filesystem::path& file) const;

  // Returns the bank's text with the draft's clips in it. Clips that cannot be inserted are taken out of the
  // draft, with a note.
  std::string text_with(Draft& draft) const;

 private:
  std::filesystem::path folder_;
  std::string text_;
  Bank bank_;
  std::set<std::string> known_;  // The fingerprints of the files.
};

// Returns comment lines with a fingerprint of each of the draft's files. By these a later `thud init --add`
// tells a file that the designer has removed from one that is new.
std::string fingerprint_comment(const Draft& draft, const std::filesystem::path& folder);

}  // namespace thud::cli
