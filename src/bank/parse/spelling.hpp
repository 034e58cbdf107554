// Wording for messages about names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace thud::bank {

// In double quotes, and cut short if it is very long.
std::string in_quotes(std::string_view name);

// The known name that `name` is most likely a misspelling of, or "".
std::string_view likely_meant(std::string_view name, const std::vector<std::string_view>& known);

// `did you mean "x"?` if one is near, and else a list to choose from.
std::string suggestion(std::string_view name, const std::vector<std::string_view>& known);

}  // namespace thud::bank
