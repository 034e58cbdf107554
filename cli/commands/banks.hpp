// Loading the bank that a command was given. Its messages go to standard error, and errors throw BadInput.
#pragma once

#include <memory>
#include <string>

#include "thud/files.h"
#include "thud/thud.hpp"

namespace thud::cli {

// "" is the built-in bank.
Bank load_bank(const std::string& path, bool audio = true);

// What the surface plays for that kind. With no kind it only checks that there is such a surface.
thud_sound_entry sound_of(const thud_bank* bank, const std::string& surface, const std::string& kind);

// Throws BadInput, which lists those that there are.
void require_walker_type(const thud_bank* bank, const std::string& type);

class WatchedBank {
 public:
  WatchedBank(const std::string& path, bool watch);

  // Null for the built-in bank.
  const thud_bank* get() const { return watcher_ ? thud_watcher_bank(watcher_.get()) : bank_.get(); }

  bool changed();

 private:
  std::string path_;
  Bank bank_;
  std::unique_ptr<thud_watcher, decltype(&thud_watcher_destroy)> watcher_{nullptr, thud_watcher_destroy};
};

}  // namespace thud::cli
