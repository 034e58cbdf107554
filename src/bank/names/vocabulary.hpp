// What the words in a material's name mean. It is read from the `[vocabulary]` tables of a bank and of the
// built-in bank, and matcher.hpp applies it.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/names.hpp"

namespace thud::bank {

struct Surface;

// How much a word says about the surface. Of two words in one name, the one with the later value here
// decides.
enum class Weight : std::uint8_t {
  kFiller,    // It says nothing, as "floor" and "albedo" do.
  kThing,     // It is a thing that has no one surface, such as "house".
  kHint,      // It is a place or a thing that is usually of the surface, such as "beach".
  kWeakWord,  // It names the surface unless another word does, as "tile" does in "grass_tile".
  kWord,      // It is the material itself.
};

struct Term {
  std::string text;
  const Surface* surface = nullptr;  // Null for filler and things, and if the bank lacks the surface.
  Weight weight = Weight::kFiller;
  Name group = kNoName;  // The surface name that it is listed under. A phrase uses this to accept synonyms.
  bool own = false;      // It is from the user's bank, which wins a tie with the built-in one.
};

// Words that mean something together, in any order, such as "metal grate".
struct Phrase {
  Term term;  // A phrase without a surface is misleading, as "ice cream" is, and its words count for nothing.
  std::vector<Name> words;
};

struct Vocabulary {
  std::unordered_map<Name, Term>
      terms;  // It includes each word of each phrase, as a thing if as nothing else.
  std::vector<Phrase> phrases;
  std::vector<const Term*>
      suggestions;  // The words that a misspelling is compared with, in the order written.
};

}  // namespace thud::bank
