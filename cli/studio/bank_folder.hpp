// All that the studio writes: the bank, dropped recordings and packs. Nothing leaves the bank's folder.
// Use it from one thread at a time.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace thud::cli {

class BankFolder {
 public:
  explicit BankFolder(std::filesystem::path bank) : bank_(std::move(bank)), folder_(bank_.parent_path()) {}

  const std::filesystem::path& bank() const { return bank_; }

  // Returns nothing if there is no bank yet. Throws BadInput if it cannot be read.
  std::optional<std::string> read_bank() const;

  // Replaces the bank in one step. Returns false, and writes nothing, if the file no longer holds `expected`.
  bool replace_bank(const std::optional<std::string>& expected, const std::string& text);

  // Stores a recording, and returns the name that it got. If another file has that name, a number is added.
  // If the same file is there already, that one is named.
  std::string add_recording(const std::string& name, std::string_view bytes);

  // Removes a file, but only one that add_recording made since the bank was last saved.
  void take_back(const std::string& name);

  // Packs the saved bank as `thud pack` does, and returns the pack's size in bytes.
  std::uintmax_t write_pack(const std::string& name, bool lossless) const;

 private:
  // Throws BadInput unless the name leads to a visible place inside the folder, even through links.
  std::filesystem::path place_for(const std::string& name) const;

  const std::filesystem::path bank_;
  const std::filesystem::path folder_;
  std::set<std::string> added_;
};

}  // namespace thud::cli
