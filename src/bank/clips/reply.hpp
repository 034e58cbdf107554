// What the game's hooks answer when the loader asks for a folder's entries or for a clip.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bank/clip.hpp"
#include "thud/bank.h"

struct thud_reply {
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  // The loader sets these before it asks.
  bool keep_samples = true;
  std::uint64_t frames_left = 0;  // how much of THUD_MAX_BANK_FRAMES the bank has not used

  std::vector<Entry> entries;
  std::optional<thud::bank::Clip> clip;
  std::string error;  // it follows the file's name in a message
  bool out_of_memory = false;
};

namespace thud::bank {

inline constexpr const char* kPastBankLimit =
    "is past the bank's limit of 65536 clips or 134217728 frames; use fewer or shorter ones";

// Checks what a hook decoded, and keeps it in the reply as a clip or as an error.
void take_audio(const thud_audio& audio, thud_reply& reply);

}  // namespace thud::bank
