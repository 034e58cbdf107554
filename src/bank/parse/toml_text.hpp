#pragma once

#include <string_view>

#include "bank/parse/tree.hpp"

namespace thud::bank {

// If the text is not TOML or is past a limit, this gives an empty table and puts the reason in `report`.
Node parse_toml(std::string_view text, bool built_in, Report& report);

}  // namespace thud::bank
