// Turns a path as the designer wrote it, in any letter case and with wildcards, into the paths of real files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bank/clips/reply.hpp"
#include "bank/parse/tree.hpp"

namespace thud::bank {

// The order in which people expect files: it ignores letter case, and puts "2" before "10".
bool naturally_before(std::string_view a, std::string_view b);

class FileFinder {
 public:
  FileFinder(const thud_bank_source& source, Report& report) : source_(source), report_(report) {}

  // The matches in natural order. It is empty after an error, which is reported at the pattern.
  std::vector<std::string> expand(const Node& pattern);

 private:
  using Entries = std::vector<thud_reply::Entry>;

  const Entries& entries_of(const std::string& folder);

  // Adds to `paths` each entry of the folder that matches one part of a pattern.
  void extend(const std::string& folder, std::string_view part, bool is_last, const Node& pattern,
              std::vector<std::string>& paths);

  const thud_bank_source& source_;
  Report& report_;
  std::map<std::string, Entries> folders_;
};

}  // namespace thud::bank
