// The words with which sound libraries and games say what a recording is of. Materials are not among them:
// those are the bank's vocabulary.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace thud::cli {

enum class Role : std::uint8_t {
  kUnknown,     // It may be a material.
  kKind,        // Its meaning is a kind of sound.
  kGait,        // It says how fast. Some gaits also say that the sound is a step.
  kForce,       // "light", "medium" or "heavy".
  kStance,      // "crouch" or "sneak".
  kFootwear,    // Its meaning is the name of a `footwear` variant.
  kFoot,        // "left" or "right".
  kWetness,     // "wet" or "dry".
  kPhase,       // "start" or "stop".
  kOn,          // It stands between what strikes and what is struck.
  kNeutral,     // It says nothing, and is known so that it is not misread: "One_Shot" is no gun.
  kNoContact,   // It is no impact, slide or roll, but may describe a step: "creaky". Its meaning says what it
                // is.
  kOtherSound,  // It is nothing that Thud plays. Its meaning says what it is.
};

struct SoundWord {
  std::string text;  // It is in lower case.
  Role role = Role::kUnknown;
  std::string_view meaning;
};

// Returns the word of the bank's vocabulary that it finds in a text, or "".
using FindMaterial = std::function<std::string_view(const std::string&)>;

// Splits a name at separators, digits and changes of case. Words that are run together, as in "stepwood", are
// split if every part is a word of the roles above or a material.
std::vector<SoundWord> sound_words_in(std::string_view name, const FindMaterial& find_material);

}  // namespace thud::cli
