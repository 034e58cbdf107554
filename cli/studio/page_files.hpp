// The page's files, which are part of the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace thud::cli {

// `path` is the file's path in the checkout. For work on the page, THUD_STUDIO_SOURCE may name a checkout
// from which the same files are read afresh for each request.
std::optional<std::string> page_file(std::string_view path);

// The paths of the built-in bank's files, from which the page shows inherited values.
std::vector<std::string> built_in_bank_files();

}  // namespace thud::cli
