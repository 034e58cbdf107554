// A pack is a bank's text and its clips in one file. docs/bank.md gives the layout.
#pragma once

#include <string_view>

#include "bank/bank.hpp"
#include "bank/parse/tree.hpp"
#include "thud/bank.h"

namespace thud::bank {

bool is_pack(std::string_view data);

// Fills in the bank's text, clips and matches, or reports why it cannot. The clips are decoded only if
// `bank.has_audio`.
bool read_pack(std::string_view data, Bank& bank, Report& report);

// The caller's hooks. Without `encode`, clips are stored without loss.
struct PackHooks {
  thud_encode_fn encode = nullptr;
  thud_write_fn write = nullptr;
  void* user = nullptr;
};

// Throws a Failure if a hook fails.
void write_pack(const Bank& bank, const PackHooks& hooks);

}  // namespace thud::bank
