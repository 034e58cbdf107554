// Finds the surface that a game's own name for a material, terrain layer or tag means. Nothing here
// allocates.
#pragma once

#include <string_view>

#include "bank/bank.hpp"
#include "thud/surfaces.h"

namespace thud::bank {

struct NameMatch {
  const Surface* surface = nullptr;
  thud_match_rule rule = THUD_MATCH_NONE;
  const char* evidence = "";       // The pattern, name, word or phrase of the bank that decided.
  const Surface* rival = nullptr;  // Another surface that a later word names just as strongly.
};

NameMatch match_name(const Bank& bank, std::string_view name, thud_name_use use);

// Returns the surface name or the word that an unknown name is most likely a misspelling of, or "". It
// compares with the whole vocabulary, so it is meant for messages.
const char* nearest_known_name(const Bank& bank, std::string_view name);

}  // namespace thud::bank
