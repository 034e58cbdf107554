#include "bank/names/split_name.hpp"

#include <algorithm>

namespace thud::bank {
namespace {

// Each part of a compound has at least this many bytes. Shorter words are found inside too many others.
constexpr std::size_t kShortestPart = 3;

// A longer run of letters is not searched for compounds, which takes time by the square of its length.
constexpr std::size_t kLongestCompound = 48;

// Returns how many bytes of a separator `text` starts with. Digits are separators, and so are the Unicode
// spaces, dashes and marks that arrive when a name is pasted from a document.
std::size_t separator_size(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text.front());
  if (byte < 0x80) return lower_case(byte) >= 'a' && lower_case(byte) <= 'z' ? 0 : 1;
  if (byte == 0xC2) return std::min<std::size_t>(2, text.size());
  const bool wide =
      text.starts_with("\xE2\x80") || text.starts_with("\xE3\x80") || text.starts_with("\xEF\xBB\xBF");
  return wide ? std::min<std::size_t>(3, text.size()) : 0;
}

bool starts_with_capital(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text.front());
  if ((byte & 0xE0U) != 0xC0 || text.size() < 2) return byte >= 'A' && byte <= 'Z';
  const char32_t letter = (byte & 0x1FU) << 6 | (static_cast<unsigned char>(text[1]) & 0x3FU);
  return lower_case(letter) != letter;
}

// Takes the letters up to the next change of case: "Wood" from "WoodFloor", and "PVC" from "PVCPipe".
std::string_view take_case_word(std::string_view& letters) {
  std::string_view rest = letters;
  bool after_capital = starts_with_capital(rest);
  take_letter(rest);
  while (!rest.empty()) {
    const bool capital = starts_with_capital(rest);
    std::string_view next = rest;
    take_letter(next);
    if (capital && (!after_capital || (!next.empty() && !starts_with_capital(next)))) break;
    after_capital = capital;
    rest = next;
  }
  const std::string_view word = letters.substr(0, letters.size() - rest.size());
  letters = rest;
  return word;
}

}  // namespace

std::string_view take_letter_run(std::string_view& text) {
  while (!text.empty() && separator_size(text) > 0) text.remove_prefix(separator_size(text));
  std::size_t size = 0;
  while (size < text.size() && separator_size(text.substr(size)) == 0) ++size;
  const std::string_view run = text.substr(0, size);
  text.remove_prefix(size);
  return run;
}

SplitName::SplitName(const Vocabulary& vocabulary, std::string_view name) : vocabulary_(vocabulary) {
  while (!name.empty() && count_ < kMaxWords) add_letters(take_letter_run(name));
  join_neighbours();
}

// A plural means what its singular does, unless the vocabulary lists it too.
const Term* SplitName::look_up(std::string_view word) const {
  for (const std::string_view ending : {"", "s", "es"}) {
    if (!ending.empty() && word.size() < ending.size() + kShortestPart) break;
    const std::string_view stem = word.substr(0, word.size() - ending.size());
    if (name_of(word.substr(stem.size())) != name_of(ending)) continue;
    // Only "boxes", "benches" and the like take "es": "tines" are not tins.
    if (ending == "es" && std::string_view("sxhSXH").find(stem.back()) == std::string_view::npos) break;
    if (const auto found = vocabulary_.terms.find(name_of(stem)); found != vocabulary_.terms.end())
      return &found->second;
  }
  return nullptr;
}

void SplitName::add(NameWord word) {
  if (count_ < kMaxWords) words_[count_++] = word;
}

// Changes of case are the best guide to the words. Where they leave one unknown, as in "WOODfloor", the run
// is tried as a compound without them.
void SplitName::add_letters(std::string_view letters) {
  const std::size_t first = count_;
  bool all_known = true;
  for (std::string_view rest = letters; !rest.empty();) {
    const std::string_view word = take_case_word(rest);
    const Term* term = look_up(word);
    if (term == nullptr && add_compound(word)) continue;
    add({word, term});
    all_known = all_known && (term != nullptr || word.size() < kShortestPart);
  }
  if (all_known) return;
  const std::size_t by_case = count_;
  count_ = first;
  if (!add_compound(letters)) count_ = by_case;
}

// Adds the parts only if every one of them is a known word. That is why "woodfloor" has wood in it, and
// "office" has no ice. It changes nothing if it fails.
bool SplitName::add_compound(std::string_view letters) {
  if (letters.size() > kLongestCompound) return false;
  // For each place, the longest known word that starts there and leaves a rest that can be split too.
  std::array<NameWord, kLongestCompound> parts{};
  for (std::size_t start = letters.size(); start-- > 0;) {
    for (std::size_t end = letters.size(); end >= start + kShortestPart && parts[start].term == nullptr;
         --end) {
      if (end < letters.size() && parts[end].term == nullptr) continue;
      const std::string_view part = letters.substr(start, end - start);
      parts[start] = {part, look_up(part)};
    }
  }
  if (parts[0].term == nullptr) return false;
  for (std::size_t start = 0; start < letters.size(); start += parts[start].text.size()) add(parts[start]);
  return true;
}

// "Sand_Stone" and "WallPaper" mean what "sandstone" and "wallpaper" do.
void SplitName::join_neighbours() {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    NameWord word = words_[i];
    const std::string_view next = i + 1 < count_ ? words_[i + 1].text : "";
    std::array<char, kLongestCompound> joined{};
    if (std::min(word.text.size(), next.size()) >= kShortestPart &&
        word.text.size() + next.size() <= joined.size()) {
      next.copy(joined.data() + word.text.copy(joined.data(), word.text.size()), next.size());
      if (const Term* term = look_up({joined.data(), word.text.size() + next.size()})) {
        word = {{word.text.data(), next.data() + next.size()}, term};
        ++i;
      }
    }
    words_[kept++] = word;
  }
  count_ = kept;
}

}  // namespace thud::bank
