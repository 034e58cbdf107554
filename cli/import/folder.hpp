// Drafts a bank from a folder of recordings. Every file is either placed or named in a note that says why it
// is not.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "import/draft.hpp"
#include "thud/bank.h"

namespace thud::cli {

// The first of `banks` that knows a material decides its surface. The draft has only the files that pass
// `is_new`, though the others still decide how the sets are arranged. Throws BadInput if the folder has no
// audio files.
Draft draft_from_folder(const std::filesystem::path& folder, const std::vector<const thud_bank*>& banks,
                        const std::function<bool(const std::filesystem::path&)>& is_new);

}  // namespace thud::cli
