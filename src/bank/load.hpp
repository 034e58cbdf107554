#pragma once

#include "bank/bank.hpp"
#include "bank/parse/tree.hpp"
#include "thud/bank.h"

namespace thud::bank {

// From text or a pack. Null if `report` has an error.
BankRef load(const thud_bank_source& source, Report& report);

BankRef load_built_in();

}  // namespace thud::bank
