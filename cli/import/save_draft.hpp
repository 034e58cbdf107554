// Writes a drafted bank, and tells the designer what is in it and what is not.
#pragma once

#include <string>

#include "import/draft.hpp"

namespace thud::cli {

// Throws BadInput, with `cure`, if the file is there already.
void refuse_to_overwrite(const std::string& bank, std::string_view cure = "name another with -o");

// Writes `text` to the file `bank`, and then prints the draft's notes and a table of its surfaces by kinds.
// If the new text does not load, a new bank is written all the same, with a note, so that it can be mended by
// hand. An existing bank is then left as it was, and this throws BadInput.
void save_draft(const Draft& draft, const std::string& text, const std::string& bank);

}  // namespace thud::cli
