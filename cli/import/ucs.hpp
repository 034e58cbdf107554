// Reads the Universal Category System's file names, in which most commercial libraries ship:
// CatID_FXName_CreatorID_SourceID, as in "WOODImpt_Plank Dropped_AB_LIB".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thud::cli {

struct UcsName {
  std::string category_id;
  std::string
      description;       // The FXName. The creator's and the library's names could mislead, and are left out.
  std::string material;  // The category's material, or "".
  std::string kind;      // The kind of sound that the category is, or "".
  bool may_be_played = false;  // False for categories such as doors and breakage.
};

// Returns nothing for a name that does not start with a CatID.
std::optional<UcsName> read_ucs_name(std::string_view name);

}  // namespace thud::cli
