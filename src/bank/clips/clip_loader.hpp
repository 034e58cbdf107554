// Gives the clips that a bank's sounds name. Each file is decoded once, each edit of it is made once, and all
// of them together are kept within the bank's limits.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "bank/bank.hpp"
#include "bank/clips/edit.hpp"
#include "bank/clips/file_finder.hpp"

namespace thud::bank {

class ClipLoader {
 public:
  // The bank may already hold the files of a pack.
  ClipLoader(const thud_bank_source& source, Bank& bank, Report& report);

  // The files that match a pattern, each as the edit leaves it. It is empty after an error, which is reported
  // at the pattern.
  std::vector<const Clip*> clips_of(const Node& pattern, const ClipEdit& edit);

  // Call it once, after the last sound has been read. It puts the edited clips into the bank after the files,
  // so that a clip has the same index whether the bank came from text or from a pack.
  void finish();

 private:
  std::vector<const Clip*> files_of(const Node& pattern);
  const Clip* load(const std::string& path, const Node& pattern);
  thud_reply ask_for(const std::string& path) const;
  const Clip* apply(const Clip& file, const ClipEdit& edit, const Node& pattern);

  const thud_bank_source& source_;
  Bank& bank_;
  Report& report_;
  FileFinder finder_;
  std::map<std::string, const Clip*> loaded_;
  std::map<std::string, std::string> failed_;  // why each path failed, so that its hook is asked only once
  std::deque<Clip> edited_;
  std::map<std::pair<std::uint32_t, ClipEdit>, const Clip*> edits_;  // by the index of the file
  std::uint64_t frames_left_ = THUD_MAX_BANK_FRAMES;
};

}  // namespace thud::bank
