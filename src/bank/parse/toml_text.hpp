#pragma once

#include <string_view>

#include "bank/parse/tree.hpp"

namespace thud::bank {

// An empty table, with the reason in `report`, if the text is not TOML or is past a limit.
Node parse_toml(std::string_view text, bool built_in, Report& report);

}  // namespace thud::bank
