#pragma once

#include "bank/bank.hpp"
#include "bank/parse/tree.hpp"
#include "thud/bank.h"

namespace thud::bank {

// Loads a bank from its text or from a pack. It gives null if `report` gains an error.
BankRef load(const thud_bank_source& source, Report& report);

BankRef load_built_in();

}  // namespace thud::bank
