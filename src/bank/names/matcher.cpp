#include "bank/names/matcher.hpp"

#include <algorithm>
#include <bitset>

#include "bank/names/split_name.hpp"
#include "bank/parse/spelling.hpp"

namespace thud::bank {
namespace {

// An unknown word shorter than this is taken for a prefix or a suffix, such as "MI", "LOD" or "k".
constexpr std::size_t kShortestRealWord = 4;

using WordSet = std::bitset<SplitName::kMaxWords>;

NameMatch by_pattern(const std::vector<Mapping>& mappings, std::string_view name) {
  for (const Mapping& mapping : mappings) {
    if (matches(trimmed(mapping.pattern), trimmed(name)))
      return {mapping.surface, THUD_MATCH_PATTERN, mapping.pattern.c_str()};
  }
  return {};
}

NameMatch by_surface_name(const Bank& bank, std::string_view name) {
  const Surface* surface = bank.surface(name_of(name));
  return surface != nullptr ? NameMatch{surface, THUD_MATCH_SURFACE_NAME, surface->text.c_str()}
                            : NameMatch{};
}

// Returns the words of the name that make up the phrase, or none if one is missing. In a phrase that means a
// surface, "metal" stands for steel and iron too.
WordSet find_phrase(const Phrase& phrase, std::span<const NameWord> words, std::span<const Name> spellings) {
  WordSet used;
  for (const Name wanted : phrase.words) {
    std::size_t i = 0;
    const auto is_wanted = [&] {
      const bool synonym =
          phrase.term.surface != nullptr && words[i].term != nullptr && words[i].term->group == wanted;
      return !used[i] && (spellings[i] == wanted || synonym);
    };
    while (i < words.size() && !is_wanted()) ++i;
    if (i == words.size()) return {};
    used.set(i);
  }
  return used;
}

// A hint is overruled by a thing anywhere in the name, as in "Skybox_Desert". An unknown word after it is
// probably a thing too, since English puts the noun last: "Desert_Eagle".
bool describes_something_else(std::span<const NameWord> words, std::size_t index) {
  const auto is_thing = [](const NameWord& word) {
    return word.term != nullptr && word.term->weight == Weight::kThing;
  };
  const auto is_unknown = [](const NameWord& word) {
    return word.term == nullptr && word.text.size() >= kShortestRealWord;
  };
  return std::ranges::any_of(words, is_thing) || std::ranges::any_of(words.subspan(index + 1), is_unknown);
}

// Keeps the strongest of the terms that it is shown. Of equals it keeps the first, since libraries and
// artists put the material before its details: "concrete_dirt_02".
class StrongestTerm {
 public:
  void consider(const Term& term, std::size_t word_count) {
    const Strength strength{term.weight, word_count, term.own};
    if (best_ == nullptr || strength > strength_) {
      best_ = &term;
      strength_ = strength;
      rival_ = nullptr;
    } else if (term.weight == best_->weight && word_count == std::get<1>(strength_) &&
               term.surface != best_->surface && rival_ == nullptr) {
      rival_ = term.surface;
    }
  }

  NameMatch result() const {
    if (best_ == nullptr) return {};
    // These are in the order of Weight.
    constexpr std::array<thud_match_rule, 5> kRules{THUD_MATCH_NONE, THUD_MATCH_NONE, THUD_MATCH_HINT,
                                                    THUD_MATCH_WEAK_WORD, THUD_MATCH_WORD};
    return {best_->surface, kRules[static_cast<std::size_t>(best_->weight)], best_->text.c_str(), rival_};
  }

 private:
  using Strength = std::tuple<Weight, std::size_t, bool>;

  const Term* best_ = nullptr;
  Strength strength_;
  const Surface* rival_ = nullptr;
};

NameMatch by_words(const Vocabulary& vocabulary, std::string_view name) {
  const SplitName split(vocabulary, name);
  const std::span<const NameWord> words = split.words();
  // A known word is compared by the vocabulary's spelling, so that its plural is in a phrase too.
  std::array<Name, SplitName::kMaxWords> spellings{};
  for (std::size_t i = 0; i < words.size(); ++i)
    spellings[i] = name_of(words[i].term != nullptr ? words[i].term->text : words[i].text);

  StrongestTerm strongest;
  WordSet misleading;
  for (const Phrase& phrase : vocabulary.phrases) {
    const WordSet used = find_phrase(phrase, words, spellings);
    if (phrase.term.surface == nullptr) misleading |= used;
    if (phrase.term.surface != nullptr && used.any()) strongest.consider(phrase.term, used.count());
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Term* term = words[i].term;
    if (term == nullptr || term->surface == nullptr || (misleading[i] && !term->own)) continue;
    if (term->weight != Weight::kHint || !describes_something_else(words, i)) strongest.consider(*term, 1);
  }
  return strongest.result();
}

// A name may be a path. The file's name decides, and its folder only if that says no more than a hint.
NameMatch by_words_of_path(const Vocabulary& vocabulary, std::string_view path) {
  const std::size_t slash = path.find_last_of("/\\");
  const NameMatch file = by_words(vocabulary, path.substr(slash + 1));
  if (slash == std::string_view::npos || (file.surface != nullptr && file.rule != THUD_MATCH_HINT))
    return file;
  const std::string_view folders = path.substr(0, slash);
  const NameMatch folder = by_words(vocabulary, folders.substr(folders.find_last_of("/\\") + 1));
  return folder.surface != nullptr && folder.rule != THUD_MATCH_HINT ? folder : file;
}

}  // namespace

NameMatch match_name(const Bank& bank, std::string_view name, thud_name_use use) {
  NameMatch match = use == THUD_NAME_TAG ? by_surface_name(bank, name) : NameMatch{};
  if (match.surface == nullptr)
    match = by_pattern(use == THUD_NAME_TERRAIN_LAYER ? bank.terrain_layers : bank.materials, name);
  if (match.surface == nullptr) match = by_surface_name(bank, name);
  return match.surface != nullptr ? match : by_words_of_path(bank.vocabulary, name);
}

const char* nearest_known_name(const Bank& bank, std::string_view name) {
  const auto nearest_to = [&](std::string_view text) {
    NearestName nearest(text);
    for (const Surface& surface : bank.surfaces) nearest.consider(surface.text);
    for (const Term* term : bank.vocabulary.suggestions) nearest.consider(term->text);
    return nearest.best();
  };
  std::string_view found = nearest_to(name);
  const SplitName split(bank.vocabulary, name);
  for (const NameWord& word : split.words()) {
    if (found.empty() && word.term == nullptr && word.text.size() >= kShortestRealWord)
      found = nearest_to(word.text);
  }
  // It views a whole string of the bank's, so it ends in a zero.
  return found.empty() ? "" : found.data();
}

}  // namespace thud::bank
