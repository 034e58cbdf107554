#include "bank/parse/spelling.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace thud::bank {

NearestName::Letters::Letters(std::string_view text) {
  while (!text.empty() && size < letters.size()) letters[size++] = take_letter(text);
}

NearestName::NearestName(std::string_view name)
    : name_(name), fewest_edits_(std::max<std::size_t>(1, name_.size / 3) + 1) {}

void NearestName::consider(std::string_view candidate) {
  const Letters other(candidate);
  const std::u32string_view a = name_.view();
  const std::u32string_view b = other.view();
  const auto [shorter, longer] = std::minmax({a.size(), b.size()});
  // A name that is the start of the other counts as two edits from it, however much is missing.
  std::size_t edits = shorter >= 4 && (a.starts_with(b) || b.starts_with(a)) ? 2 : SIZE_MAX;
  if (longer - shorter <= fewest_edits_) edits = std::min(edits, edits_between(a, b));
  // The alphabet settles a tie, so that the order of a hash table decides nothing.
  if (edits < fewest_edits_ || (edits == fewest_edits_ && candidate < best_)) {
    fewest_edits_ = edits;
    best_ = candidate;
  }
}

// Counts the letters added, dropped, changed or swapped. Only the last three rows of the usual table are
// kept.
std::size_t NearestName::edits_between(std::u32string_view a, std::u32string_view b) {
  std::array<std::array<std::uint8_t, kLongestCompared + 1>, 3> rows{};
  for (std::size_t i = 0; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    for (std::size_t j = 0; j <= b.size(); ++j) {
      int edits = static_cast<int>(i + j);
      if (i > 0 && j > 0)
        edits = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        edits = std::min(edits, rows[(i + 1) % 3][j - 2] + 1);
      row[j] = static_cast<std::uint8_t>(edits);
    }
  }
  return rows[a.size() % 3][b.size()];
}

std::string in_quotes(std::string_view name) {
  constexpr std::size_t kLongestShown = 300;
  return '"' + std::string(name.substr(0, kLongestShown)) + (name.size() > kLongestShown ? "...\"" : "\"");
}

std::string_view likely_meant(std::string_view name, const std::vector<std::string_view>& known) {
  NearestName nearest(name);
  for (const std::string_view candidate : known) nearest.consider(candidate);
  return nearest.best();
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
