#include "import/ucs.hpp"

#include <algorithm>
#include <array>

namespace thud::cli {
namespace {

using Translation = std::pair<std::string_view, std::string_view>;

// clang-format off
constexpr std::array kMaterialCategories = std::to_array<Translation>({
  {"CERM", "ceramic"}, {"CHAIN", "metal"}, {"CLOTH", "cloth"}, {"DIRT", "dirt"}, {"GLAS", "glass"}, {"ICE", "ice"},
  {"LETHR", "leather"}, {"LIQ", "mud"}, {"METL", "metal"}, {"PAPR", "paper"}, {"PLAS", "plastic"}, {"ROCK", "rock"},
  {"RUBR", "rubber"}, {"SNOW", "snow"}, {"WATR", "water"}, {"WOOD", "wood"}});

// Friction covers creaks as well as scrapes, and movement covers nearly anything, so there the description decides.
constexpr std::array kPlayableSubcategories = std::to_array<Translation>({
  {"Impt", "impact"}, {"Splsh", "splash"}, {"Drip", "drip"}, {"Fric", ""}, {"Mvmt", ""}, {"Misc", ""}, {"Hndl", ""}});

// These are categories whose sounds may be named after a material or a hit, and are none of Thud's.
constexpr std::array<std::string_view, 24> kOtherCategories{
  "AMB", "BLLT", "CREA", "DESTR", "DOOR", "DRWR", "DSGN", "EXPL", "FGHT", "FIRE", "GORE", "GUN", "HAIL", "LASR", "MACH",
  "MAG", "MUSC", "RAIN", "SCI", "TOON", "UI", "VOX", "WEAP", "WNDW"};
// clang-format on

}  // namespace

std::optional<UcsName> read_ucs_name(std::string_view name) {
  const std::string_view id = name.substr(0, name.find_first_of("_- "));
  const std::size_t first_small = id.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (first_small == std::string_view::npos || first_small < 3) return std::nullopt;
  const std::string_view category = id.substr(0, first_small - 1);
  const std::string_view subcategory = id.substr(first_small - 1);

  // A name with fewer fields than the standard's four is kept whole.
  std::string_view description = name.substr(std::min(id.size() + 1, name.size()));
  if (std::ranges::count(description, '_') >= 2) {
    for (int field = 0; field < 2; ++field) description = description.substr(0, description.rfind('_'));
  }
  UcsName ucs{std::string(id), std::string(description)};

  if (category == "FEET" || id == "FOLYFeet") {
    ucs.kind = "step";
    ucs.may_be_played = true;
    if (subcategory == "Hors") ucs.description += " hoof";
    return ucs;
  }
  if (std::ranges::count(kOtherCategories, category) > 0) return ucs;
  const auto material = std::ranges::find(kMaterialCategories, category, &Translation::first);
  if (material == kMaterialCategories.end()) return std::nullopt;
  const auto kind = std::ranges::find(kPlayableSubcategories, subcategory, &Translation::first);
  ucs.material = material->second;
  ucs.may_be_played = kind != kPlayableSubcategories.end();
  if (ucs.may_be_played) ucs.kind = kind->second;
  return ucs;
}

}  // namespace thud::cli
