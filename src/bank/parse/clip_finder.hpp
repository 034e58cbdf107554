// Finds the clips that a bank's patterns name, and decodes each once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bank/bank.hpp"
#include "bank/parse/tree.hpp"
#include "thud/bank.h"

// A hook's answer.
struct thud_reply {
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  std::vector<Entry> entries;
  std::optional<thud::bank::Clip> clip;
  std::string error;
  bool keep_samples = true;
  bool out_of_memory = false;
};

namespace thud::bank {

// Checks what a hook decoded, and keeps it as mono.
void take_audio(const thud_audio& audio, thud_reply& reply);

// Letter case and leading zeros apart, so that "2" comes before "10".
bool naturally_before(std::string_view a, std::string_view b);

class ClipFinder {
 public:
  ClipFinder(const thud_bank_source& source, Bank& bank, Report& report)
      : source_(source), bank_(bank), report_(report) {}

  // Empty after an error, which is reported at the pattern.
  std::vector<const Clip*> find(const Node& pattern);

 private:
  using Entries = std::vector<thud_reply::Entry>;

  thud_reply ask(thud_path_fn hook, const std::string& path) const;
  const Entries& entries_of(const std::string& folder);
  std::vector<std::string> expand(const Node& pattern);
  void extend(const std::string& folder, std::string_view part, bool is_last, const Node& pattern,
              std::vector<std::string>& paths);
  const Clip* load(const std::string& path, const Node& pattern);

  const thud_bank_source& source_;
  Bank& bank_;
  Report& report_;
  std::map<std::string, Entries> folders_;
  std::map<std::string, const Clip*> loaded_;
  std::map<std::string, std::string> failed_;
  std::uint64_t frames_ = 0;
};

}  // namespace thud::bank
