// Splits a name such as "MI_WoodFloor043" or "metalgrate01a" into its words. It never allocates.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "bank/names/vocabulary.hpp"

namespace thud::bank {

struct NameWord {
  std::string_view text;       // It points into the name.
  const Term* term = nullptr;  // Null if the vocabulary does not know it.
};

class SplitName {
 public:
  // Words after this many are ignored. Real names have fewer than ten.
  static constexpr std::size_t kMaxWords = 32;

  SplitName(const Vocabulary& vocabulary, std::string_view name);

  std::span<const NameWord> words() const { return {words_.data(), count_}; }

 private:
  const Term* look_up(std::string_view word) const;
  void add(NameWord word);
  void add_letters(std::string_view letters);
  bool add_compound(std::string_view letters);
  void join_neighbours();

  const Vocabulary& vocabulary_;
  std::array<NameWord, kMaxWords> words_{};
  std::size_t count_ = 0;
};

// Takes the next run of letters off `text`, with the separators and digits before it. It is empty at the end.
std::string_view take_letter_run(std::string_view& text);

}  // namespace thud::bank
