// Builds a bank's Vocabulary from its own `[vocabulary]` table, its surfaces' names and the built-in table.
#include "bank/names/read_vocabulary.hpp"

#include <algorithm>
#include <array>

#include "bank/names/split_name.hpp"
#include "bank/parse/spelling.hpp"

namespace thud::bank {
namespace {

constexpr std::array<std::pair<std::string_view, Weight>, 3> kWordLists{
    {{"words", Weight::kWord}, {"weak_words", Weight::kWeakWord}, {"hints", Weight::kHint}}};

constexpr std::array<std::pair<std::string_view, Weight>, 2> kOtherLists{
    {{"filler", Weight::kFiller}, {"not_surfaces", Weight::kThing}}};

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    if (const std::string_view word = take_letter_run(text); !word.empty()) words.push_back(word);
  }
  return words;
}

std::span<const Node> children_of(const Node* node) {
  return node != nullptr ? std::span<const Node>(node->children) : std::span<const Node>();
}

class VocabularyReader {
 public:
  VocabularyReader(Bank& bank, Report& report) : bank_(bank), report_(report), vocabulary_(bank.vocabulary) {}

  // The first meaning of a word stands, so the user's own table is read first.
  void read(const Node* own, const Node& built_in) {
    own_ = own;
    built_in_ = &built_in;
    if (own != nullptr) read_table(*own, true);
    read_table(built_in, false);
    for (const Surface& surface : bank_.surfaces) add_surface_name(surface);
    // A compound is split only into known words, so "icecream" needs "cream" to be one.
    for (const std::string& word : phrase_words_)
      vocabulary_.terms.try_emplace(name_of(word), Term{.text = word, .weight = Weight::kThing});
  }

 private:
  void read_table(const Node& table, bool own) {
    for (const auto& [key, weight] : kWordLists) {
      for (const Node& list : children_of(table.find(key))) {
        const Surface* surface = own ? own_surface(list, list.key) : stand_in_for(list.key);
        for (const Node& item : list.children)
          add(item, {item.text, surface, weight, name_of(list.key), own});
      }
    }
    for (const auto& [key, weight] : kOtherLists) {
      for (const Node& item : children_of(table.find(key)))
        add(item, {.text = item.text, .weight = weight, .own = own});
    }
  }

  const Surface* own_surface(const Node& where, std::string_view name) const {
    if (const Surface* surface = bank_.surface(name_of(name))) return surface;
    std::vector<std::string_view> names;
    names.reserve(bank_.surfaces.size());
    for (const Surface& surface : bank_.surfaces) names.emplace_back(surface.text);
    report_.error(where, "there is no surface " + in_quotes(name) + "; " + suggestion(name, names));
    return nullptr;
  }

  // A bank that does not build on the built-in one may lack the surface that a built-in word means. It may
  // have it under a synonym, such as "concrete" for stone, or have one that is much like it.
  const Surface* stand_in_for(std::string_view name) const {
    if (const Surface* surface = bank_.surface(name_of(name))) return surface;
    const Node* chosen = Tables{own_}.inside("similar").find(name);
    if (chosen != nullptr && chosen->type == Node::Type::kText) return own_surface(*chosen, chosen->text);
    for (const Node& synonym : children_of(built_in_->find("words")->find(name))) {
      if (const Surface* surface = bank_.surface(name_of(synonym.text))) return surface;
    }
    const Node* similar = built_in_->find("similar")->find(name);
    return similar != nullptr ? stand_in_for(similar->text) : nullptr;
  }

  void add(const Node& where, Term term) {
    if (where.type != Node::Type::kText) return;
    const std::vector<std::string_view> words = words_in(where.text);
    if (words.empty() || where.text.find_first_of("*0123456789") != std::string::npos) {
      report_.error(where, in_quotes(where.text) +
                               " is not a word or a phrase; write only letters and spaces, or put a " +
                               "pattern in a surface's \"materials\"");
    } else if (words.size() > 1) {
      // A phrase whose surface the bank lacks is left out, and its words then count singly.
      if (term.surface != nullptr || term.weight <= Weight::kThing) add_phrase(words, std::move(term));
    } else {
      term.text = words.front();
      add_word(where, std::move(term));
    }
  }

  void add_word(const Node& where, Term term) {
    const Name name = name_of(term.text);
    const auto [entry, is_new] = vocabulary_.terms.try_emplace(name, term);
    if (!is_new && entry->second.own == term.own && entry->second.group != term.group) {
      report_.error(where,
                    in_quotes(term.text) + " is in the vocabulary twice, with different meanings; keep one");
    }
    if (is_new && term.surface != nullptr && term.weight == Weight::kWord)
      vocabulary_.suggestions.push_back(&entry->second);
  }

  void add_phrase(const std::vector<std::string_view>& words, Term term) {
    Phrase& phrase = vocabulary_.phrases.emplace_back(Phrase{std::move(term)});
    for (const std::string_view word : words) {
      phrase.words.push_back(name_of(word));
      phrase_words_.emplace_back(word);
    }
  }

  // A surface's own name is a word for it. Filler stays filler and a hint stays a hint, so surfaces named
  // "wet" and "ground" do not capture "Wet_Rock" and "Ground_Snow".
  void add_surface_name(const Surface& surface) {
    const std::vector<std::string_view> words = words_in(surface.text);
    if (words.empty() || surface.text.find_first_of("0123456789") != std::string::npos) return;
    Term term{surface.text, &surface, Weight::kWord, surface.name,
              built_in_->find("words")->find(surface.text) == nullptr};
    if (words.size() > 1) return add_phrase(words, std::move(term));
    const auto [entry, is_new] = vocabulary_.terms.try_emplace(name_of(words.front()), term);
    Term& known = entry->second;
    if (is_new || known.own || known.weight <= Weight::kThing) return;
    known.surface = &surface;
    known.own = term.own;
    if (term.own && known.weight == Weight::kWeakWord) known.weight = Weight::kWord;
  }

  Bank& bank_;
  Report& report_;
  Vocabulary& vocabulary_;
  const Node* own_ = nullptr;
  const Node* built_in_ = nullptr;
  std::vector<std::string> phrase_words_;
};

}  // namespace

void read_vocabulary(const Node& own, const Node& built_in, Bank& bank, Report& report) {
  VocabularyReader(bank, report).read(own.find("vocabulary"), *built_in.find("vocabulary"));
}

}  // namespace thud::bank
