#include "bank/parse/spelling.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace thud::bank {
namespace {

constexpr std::size_t kLongestCompared = 64;

std::u32string letters_of(std::string_view text) {
  std::u32string letters;
  while (!text.empty() && letters.size() < kLongestCompared) letters += take_letter(text);
  return letters;
}

// Letters added, dropped, changed or swapped.
std::size_t edits_between(const std::u32string& a, const std::u32string& b) {
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> edits((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = edits[i * width + j];
      here = i + j;
      if (i == 0 || j == 0) continue;
      here = std::min({edits[(i - 1) * width + j] + 1, edits[i * width + j - 1] + 1,
                       edits[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        here = std::min(here, edits[(i - 2) * width + j - 2] + 1);
      }
    }
  }
  return edits.back();
}

}  // namespace

std::string in_quotes(std::string_view name) {
  constexpr std::size_t kLongestShown = 300;
  return '"' + std::string(name.substr(0, kLongestShown)) + (name.size() > kLongestShown ? "...\"" : "\"");
}

std::string_view likely_meant(std::string_view name, const std::vector<std::string_view>& known) {
  const std::u32string letters = letters_of(name);
  std::size_t fewest = std::max<std::size_t>(1, letters.size() / 3) + 1;
  std::string_view best;
  for (const std::string_view candidate : known) {
    const std::u32string other = letters_of(candidate);
    const bool begins_alike = std::min(letters.size(), other.size()) >= 4 &&
                              (other.starts_with(letters) || letters.starts_with(other));
    const std::size_t edits = std::min(edits_between(letters, other), begins_alike ? 2 : fewest);
    if (edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& known) {
  constexpr std::size_t kMostListed = 48;
  const std::string_view meant = likely_meant(name, known);
  if (!meant.empty()) return "did you mean " + in_quotes(meant) + "?";
  if (known.empty()) return "add it, or remove this";
  std::string list = "use one of ";
  for (std::size_t i = 0; i < std::min(known.size(), kMostListed); ++i)
    list.append(i > 0 ? ", " : "").append(known[i]);
  return list;
}

}  // namespace thud::bank
