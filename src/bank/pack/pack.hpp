// A bank's text with its decoded clips, as one file. docs/designers.md gives the layout.
#pragma once

#include <string_view>

#include "bank/bank.hpp"
#include "bank/parse/tree.hpp"
#include "thud/bank.h"

namespace thud::bank {

bool is_pack(std::string_view data);

// Fills in the bank's text, clips and matches. Samples are kept if `bank.has_audio`.
bool read_pack(std::string_view data, Bank& bank, Report& report);

// False once `write` has refused a piece.
bool write_pack(const Bank& bank, thud_write_fn write, void* user);

}  // namespace thud::bank
