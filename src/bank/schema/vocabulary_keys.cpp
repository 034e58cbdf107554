// The keys of `[vocabulary]`.
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"

namespace thud::bank {
namespace rows {
namespace {

constexpr Limits kWordCount{0, 1024};
constexpr KeySpec kSomeWords = list("", kAName, kWordCount, {}, "", "");

// clang-format off
constexpr std::array kVocabularyKeys{
  named("words", kSomeWords, 2048, "For each surface, the words and phrases that name its material."),
  named("weak_words", kSomeWords, 2048, "The same for words that give way to any of those, as `tile` does in `grass_tile`."),
  named("hints", kSomeWords, 2048, "The same for places and things that are usually of the surface, such as `beach`."),
  list("filler", kAName, kWordCount, {}, "", "Words that say nothing, such as your studio's prefix."),
  list("not_surfaces", kAName, kWordCount, {}, "", "Things that have no one surface, such as `house`, and misleading phrases, such as `ice cream`."),
  named("similar", kAName, 256, "For a built-in surface that this bank lacks, the surface that takes its words."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys vocabulary_keys() { return rows::kVocabularyKeys; }

}  // namespace thud::bank
