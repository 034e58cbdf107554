#include "import/naming.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "paths.hpp"

namespace thud::cli {
namespace {

// A meaning and the words for it. Of two in one name, the earlier here wins.
using Meaning = std::pair<std::string_view, std::string_view>;

constexpr std::array kSurfaces{
    Meaning{"hollow_wood", "hollowwood woodhollow crate barrel deck"},
    Meaning{"sheet_metal", "sheetmetal metalsheet tin plate duct vent"},
    Meaning{"grate", "grate grating metalgrate catwalk chainlink"},
    Meaning{"mud", "mud muddy swamp slime"},
    Meaning{"water", "water puddle splash slosh"},
    Meaning{"snow", "snow snowy"},
    Meaning{"ice", "ice icy"},
    Meaning{"gravel", "gravel pebble rubble"},
    Meaning{"sand", "sand sandy beach"},
    Meaning{"leaves", "leaves leaf foliage straw hay"},
    Meaning{"grass", "grass grassy lawn"},
    Meaning{"carpet", "carpet rug cloth fabric wool"},
    Meaning{"tile", "tile ceramic marble porcelain"},
    Meaning{"glass", "glass"},
    Meaning{"metal", "metal metallic steel iron"},
    Meaning{"wood", "wood wooden plank timber parquet floorboard"},
    Meaning{"stone", "stone concrete rock brick asphalt pavement cement cobble cobblestone"},
    Meaning{"dirt", "dirt soil earth"},
    Meaning{"plastic", "plastic lino linoleum vinyl"},
    Meaning{"rubber", "rubber tire tyre"},
    Meaning{"cardboard", "cardboard paper carton"},
    Meaning{"carpet", "soft"},
};

constexpr std::array kKinds{
    Meaning{"land", "land landing"},
    Meaning{"jump", "jump jumping takeoff"},
    Meaning{"scuff", "scuff skid"},
    Meaning{"wade", "wade wading"},
    Meaning{"climb", "climb climbing ladder"},
    Meaning{"roll", "roll rolling"},
    Meaning{"slide", "slide sliding scrape scraping drag dragging"},
    Meaning{"step", "step footstep foot footfall fs walk walking run running sprint jog sneak"},
    Meaning{"impact", "impact hit smash knock drop collision collide bump thud"},
};

constexpr std::array kStrengths{Meaning{"run", "run running sprint"}, Meaning{"heavy", "heavy hard"},
                                Meaning{"medium", "medium"}, Meaning{"light", "light"}};

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// Split at all but letters and at camel humps, and then each pair of neighbours joined too.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool hump =
        i > 0 && is_upper(c) && (is_lower(name[i - 1]) || (i + 1 < name.size() && is_lower(name[i + 1])));
    if ((hump || !(is_upper(c) || is_lower(c))) && !words.back().empty()) words.emplace_back();
    if (is_upper(c) || is_lower(c)) words.back() += lower_case({c});
  }
  for (std::size_t i = 1, count = words.size(); i < count; ++i) words.push_back(words[i - 1] + words[i]);
  return words;
}

bool lists(std::string_view list, std::string_view word) {
  return !word.empty() &&
         (' ' + std::string(list) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

// Alone, as a plural, or run together with a word of the other list, as in "stepwood".
bool means(std::string_view word, std::string_view list, std::span<const Meaning> partners) {
  if (lists(list, word) || (word.ends_with('s') && lists(list, word.substr(0, word.size() - 1)))) return true;
  const auto is_partner = [&](std::string_view part) {
    return std::ranges::any_of(partners,
                               [&](const Meaning& meaning) { return means(part, meaning.second, {}); });
  };
  for (std::size_t cut = 2; cut + 1 < word.size() && !partners.empty(); ++cut) {
    const std::string_view first = word.substr(0, cut);
    const std::string_view second = word.substr(cut);
    if ((means(first, list, {}) && is_partner(second)) || (means(second, list, {}) && is_partner(first)))
      return true;
  }
  return false;
}

void find_meaning(std::string& found, const std::vector<std::string>& words,
                  std::span<const Meaning> meanings, std::span<const Meaning> partners) {
  for (const Meaning& meaning : meanings) {
    const auto fits = [&](const std::string& word) {
      return word.size() < 32 && means(word, meaning.second, partners);
    };
    if (found.empty() && std::ranges::any_of(words, fits)) found = meaning.first;
  }
}

}  // namespace

Placement place_by_name(std::string_view path) {
  Placement placement;
  while (!path.empty() && (placement.surface.empty() || placement.kind.empty())) {
    const std::size_t start = path.rfind('/') + 1;
    const std::vector<std::string> words = words_of(path.substr(start));
    find_meaning(placement.surface, words, kSurfaces, kKinds);
    find_meaning(placement.kind, words, kKinds, kSurfaces);
    find_meaning(placement.strength, words, kStrengths, {});
    path = path.substr(0, start > 0 ? start - 1 : 0);
  }
  if (placement.kind != (placement.strength == "run" ? "step" : "impact")) placement.strength.clear();
  return placement;
}

}  // namespace thud::cli
