// The functions of thud/types.h, and the others that turn a code into words. None needs an engine.
#include <array>

#include "base/names.hpp"
#include "thud/surfaces.h"

#define THUD_QUOTE(text) #text
#define THUD_DOTTED(major, minor, patch) THUD_QUOTE(major) "." THUD_QUOTE(minor) "." THUD_QUOTE(patch)

namespace {

template <std::size_t Count>
const char* word_at(const std::array<const char*, Count>& words, std::int32_t index) {
  return index >= 0 && static_cast<std::size_t>(index) < Count ? words[index] : "unknown";
}

}  // namespace

const char* thud_version_string() {
  return THUD_DOTTED(THUD_VERSION_MAJOR, THUD_VERSION_MINOR, THUD_VERSION_PATCH);
}

const char* thud_result_string(thud_result result) {
  static constexpr std::array kWords{"ok",        "bad argument", "not finite", "full",       "out of memory",
                                     "not found", "bad data",     "file error", "wrong state"};
  return word_at(kWords, result);
}

const char* thud_decider_string(thud_decider decider) {
  static constexpr std::array kWords{
      "caller",          "volume", "position_provider", "part_tag", "tag",    "ancestor_tag",
      "object_provider", "voxel",  "material",          "terrain",  "default"};
  return word_at(kWords, decider);
}

thud_name thud_name_from_string(const char* text) { return text != nullptr ? thud::name_of(text) : 0; }
