#pragma once

#include "bank/bank.hpp"
#include "bank/parse/tree.hpp"

namespace thud::bank {

// Call this once the surfaces are read. The built-in vocabulary serves every bank, with `built_in = true` or
// not.
void read_vocabulary(const Node& own, const Node& built_in, Bank& bank, Report& report);

}  // namespace thud::bank
