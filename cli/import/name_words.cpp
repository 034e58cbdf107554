#include "import/name_words.hpp"

#include <array>
#include <map>
#include <sstream>

#include "paths.hpp"

namespace thud::cli {
namespace {

struct Synonyms {
  Role role;
  std::string_view meaning;
  const char* words;
};

// clang-format off
constexpr std::array kLexicon = std::to_array<Synonyms>({
  {Role::kKind, "step", "step stepping footstep footfall foot feet fs fts fstep ftstep ftstp foots stp stomp"},
  {Role::kKind, "land", "land landing landed touchdown"},
  {Role::kKind, "jump", "jump jumping takeoff hop leap"},
  {Role::kKind, "scuff", "scuff scuffing scuffle shuffle pivot wander"},
  {Role::kKind, "wade", "wade wading slosh"},
  {Role::kKind, "climb", "climb climbing ladder"},
  {Role::kKind, "swim", "swim swimming"},
  {Role::kKind, "splash", "splash splashing"},
  {Role::kKind, "drip", "drip dripping droplet"},
  {Role::kKind, "skid", "skid skidding"},
  {Role::kKind, "roll", "roll rolling"},
  {Role::kKind, "slide", "slide sliding scrape scraping drag dragging push friction"},
  {Role::kKind, "impact", "impact imp impt hit knock drop collision collide coll bump thud thump bounce clang clank clink clunk bang tap strike"},
  {Role::kGait, "walk", "walk walking wlk"},
  {Role::kGait, "jog", "jog jogging trot"},
  {Role::kGait, "run", "run running"},
  {Role::kGait, "sprint", "sprint sprinting gallop"},
  {Role::kGait, "slow", "slow"},
  {Role::kGait, "fast", "fast quick"},
  {Role::kForce, "light", "light lite soft gentle quiet weak small"},
  {Role::kForce, "medium", "medium med mid"},
  {Role::kForce, "heavy", "heavy hvy hard strong loud big large"},
  {Role::kStance, "crouch", "crouch crouching crouched"},
  {Role::kStance, "sneak", "sneak sneaking stealth tiptoe creep"},
  {Role::kFootwear, "bare", "bare barefoot barefeet"},
  {Role::kFootwear, "boot", "boot"},
  {Role::kFootwear, "trainer", "trainer sneaker"},
  {Role::kFootwear, "heel", "heel highheel stiletto"},
  {Role::kFootwear, "shoe", "shoe loafer"},
  {Role::kFootwear, "sandal", "sandal flipflop"},
  {Role::kFootwear, "slipper", "slipper"},
  {Role::kFootwear, "sock", "sock"},
  {Role::kFootwear, "armour", "armor armour armored armoured"},
  {Role::kFootwear, "hoof", "hoof hooves horse"},
  {Role::kFootwear, "paw", "paw claw dog"},
  {Role::kFoot, "left", "left l lf lt"},
  {Role::kFoot, "right", "right r rf rt"},
  {Role::kWetness, "wet", "wet"},
  {Role::kWetness, "dry", "dry"},
  {Role::kPhase, "start", "start begin"},
  {Role::kPhase, "stop", "stop stopping end halt turn"},
  {Role::kOn, "", "on onto against vs"},
  {Role::kNeutral, "", "oneshot closemic closeup ball loop player sfx snd sound single"},
  {Role::kNoContact, "a creak", "creak creaky creaking squeak squeaky squeaking groan strain stress bend"},
  {Role::kNoContact, "breakage", "break breaking broken broke brk shatter shattering smash smashing crash crack cracking snap crush "
      "crumble destroy destroyed destruction collapse debris shard splinter tear rip gib"},
  {Role::kNoContact, "a weapon", "bullet ricochet ric gun gunshot shot shoot rifle pistol shotgun weapon wpn sword blade knife axe arrow spear "
      "melee punch kick stab slash attack parry grenade projectile laser casing shell reload"},
  {Role::kNoContact, "a tool at work", "dig digging dug mining pickaxe chop saw drill"},
  {Role::kNoContact, "a body that falls or rolls", "bodyfall dodge"},
  {Role::kNoContact, "weather or fire", "rain hail wind thunder fire flame"},
  {Role::kNoContact, "a door or a lid", "open opening close closing shut slam gate hatch drawer lid latch lock unlock"},
  {Role::kOtherSound, "a door or a lid", "door trapdoor"},
  {Role::kOtherSound, "music", "music mus bgm theme song soundtrack ost stinger jingle melody bpm cymbal snare"},
  {Role::kOtherSound, "an ambience", "amb ambi ambience ambiance ambient atmos atmosphere roomtone"},
  {Role::kOtherSound, "a voice", "voice vo vox vocal dialog dialogue speech grunt scream shout yell pain hurt death die effort breath laugh"},
  {Role::kOtherSound, "an interface sound", "ui gui hud menu button pickup"},
  {Role::kOtherSound, "a special effect", "explosion explode magic spell whoosh swoosh"},
  {Role::kOtherSound, "a preview of the pack", "preview"},
  {Role::kOtherSound, "steps on stairs, for which Thud has no variant", "stair staircase upstairs downstairs"},
});
// clang-format on

// A part of words that are run together has at least this many letters, and all of it at most the second.
constexpr std::size_t kShortestJoinedPart = 3;
constexpr std::size_t kLongestJoinedWords = 32;

const Synonyms* meaning_of(const std::string& word) {
  static const auto kByWord = [] {
    std::map<std::string, const Synonyms*> by_word;
    for (const Synonyms& synonyms : kLexicon) {
      std::istringstream words(synonyms.words);
      for (std::string each; words >> each;) by_word[each] = &synonyms;
    }
    return by_word;
  }();
  auto found = kByWord.find(word);
  for (const std::string_view plural : {"s", "es"}) {
    if (found == kByWord.end() && word.ends_with(plural) &&
        word.size() >= kShortestJoinedPart + plural.size())
      found = kByWord.find(word.substr(0, word.size() - plural.size()));
  }
  return found != kByWord.end() ? found->second : nullptr;
}

SoundWord word_of(const std::string& text) {
  const Synonyms* known = meaning_of(text);
  return known != nullptr ? SoundWord{text, known->role, known->meaning} : SoundWord{text};
}

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small(char c) { return c >= 'a' && c <= 'z'; }

// Letters outside ASCII stay in their word, so that the bank's vocabulary can read them. Spaces outside it do
// not.
std::vector<std::string> split_at_separators(std::string name) {
  for (std::size_t at = 0; (at = name.find("\xC2\xA0", at)) != std::string::npos;) name.replace(at, 2, " ");
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool is_letter = is_capital(c) || is_small(c) || static_cast<unsigned char>(c) >= 0x80;
    const bool starts_word = i > 0 && is_capital(c) && (is_small(name[i - 1]) || is_small(name[i + 1]));
    if ((starts_word || !is_letter) && !words.back().empty()) words.emplace_back();
    if (is_letter) words.back() += lower_case({c});
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::vector<SoundWord> split_joined(const std::string& text, const FindMaterial& find_material);

// Takes a known word of `size` letters off one end, and splits the rest. It returns no words if either fails.
std::vector<SoundWord> split_off(const std::string& text, std::size_t size, bool at_front,
                                 const FindMaterial& find_material) {
  const SoundWord part = word_of(at_front ? text.substr(0, size) : text.substr(text.size() - size));
  if (part.role == Role::kUnknown || (size < kShortestJoinedPart && part.text != "fs")) return {};
  const std::string rest = at_front ? text.substr(size) : text.substr(0, text.size() - size);
  std::vector<SoundWord> words;
  if (rest.size() >= kShortestJoinedPart) words = split_joined(rest, find_material);
  // These two are inside no other word, so whatever is joined to them may be unknown.
  if (words.empty() && (part.text.starts_with("footstep") || part.text.starts_with("impact")))
    words = {word_of(rest)};
  if (!words.empty()) words.insert(at_front ? words.begin() : words.end(), part);
  return words;
}

// Returns no words if the text cannot be split. A material is tried whole first, so "boardwalk" stays one
// word.
std::vector<SoundWord> split_joined(const std::string& text, const FindMaterial& find_material) {
  const std::string_view material = find_material(text);
  const bool is_one_material =
      !material.empty() && text.starts_with(material) && text.size() <= material.size() + 1;
  if (meaning_of(text) != nullptr || is_one_material) return {word_of(text)};
  if (text.size() > kLongestJoinedWords) return {};
  for (std::size_t size = text.size() - 1; size >= 2; --size) {
    for (const bool at_front : {true, false}) {
      std::vector<SoundWord> words = split_off(text, size, at_front, find_material);
      if (!words.empty()) return words;
    }
  }
  return material.empty() ? std::vector<SoundWord>() : std::vector{word_of(text)};
}

}  // namespace

std::vector<SoundWord> sound_words_in(std::string_view name, const FindMaterial& find_material) {
  const std::vector<std::string> texts = split_at_separators(std::string(name));
  std::vector<SoundWord> words;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    // "Take_Off" and "Body Fall" are one word each.
    if (i + 1 < texts.size() && texts[i + 1].size() >= kShortestJoinedPart &&
        meaning_of(texts[i] + texts[i + 1]) != nullptr) {
      words.push_back(word_of(texts[i] + texts[i + 1]));
      ++i;
      continue;
    }
    const std::vector<SoundWord> parts =
        texts[i].size() > 2 ? split_joined(texts[i], find_material) : std::vector<SoundWord>();
    if (parts.empty()) words.push_back(word_of(texts[i]));
    words.insert(words.end(), parts.begin(), parts.end());
  }
  return words;
}

}  // namespace thud::cli
