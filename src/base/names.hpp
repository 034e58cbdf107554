// Names ignore letter case, and travel as 64-bit hashes so that records hold no pointers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "thud/types.h"

namespace thud {

using Name = thud_name;
inline constexpr Name kNoName = 0;
inline constexpr std::size_t kMaxNameBytes = 255;

// The lower case of a Latin, Greek or Cyrillic letter. The C library's tolower is not used, because it
// depends on the locale and a name must have the same hash everywhere.
constexpr char32_t lower_case(char32_t c) {
  if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7)) return c + 0x20;
  if (c < 0x100) return c;
  if ((c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F)) return c + 0x20;
  if (c >= 0x400 && c <= 0x40F) return c + 0x50;
  if ((c <= 0x137 && c != 0x130) || (c >= 0x14A && c <= 0x177)) return c | 1U;
  if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E)) return c + (c & 1U);
  return c;
}

inline constexpr char32_t kNoBreakSpace = 0xA0;

// Removes the first letter from `text`, which is UTF-8, and gives it in lower case. A no-break space, which
// comes with names pasted from a web page or a spreadsheet, is given as a plain space. Every letter that
// lower_case knows has one or two bytes, so the bytes of longer ones are given singly, with the high bit set
// to keep them distinct.
constexpr char32_t take_letter(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (first < 0x80) return lower_case(first);
  // The figure space and the narrow no-break space, U+2007 and U+202F.
  if (first == 0xE2 && (text.starts_with("\x80\x87") || text.starts_with("\x80\xAF"))) {
    text.remove_prefix(2);
    return ' ';
  }
  if ((first & 0xE0U) != 0xC0 || text.empty()) return 0x80000000U | first;
  const auto second = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  const char32_t letter = (first & 0x1FU) << 6 | (second & 0x3FU);
  return letter == kNoBreakSpace ? ' ' : lower_case(letter);
}

// The hash of a name: 64-bit FNV-1a over its letters. Games store these numbers, so the function must not
// change.
constexpr Name name_of(std::string_view text) {
  if (text.empty()) return kNoName;
  Name hash = 0xcbf29ce484222325ULL;
  while (!text.empty()) hash = (hash ^ take_letter(text)) * 0x100000001b3ULL;
  return hash;
}

// The hash of a bus's path. Either slash may be used, and doubled or trailing slashes are ignored.
constexpr Name name_of_path(std::string_view path) {
  Name hash = kNoName;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    if (!part.empty()) hash = hash * 0x100000001b3ULL + name_of(part);
    path.remove_prefix(part.size() + (part.size() < path.size() ? 1 : 0));
  }
  return hash;
}

// Whether a text fits a pattern, in any letter case. A `*` in the pattern stands for any run of letters.
constexpr bool matches(std::string_view pattern, std::string_view text) {
  std::string_view retry_pattern;
  std::string_view retry_text;
  bool starred = false;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      retry_pattern = pattern;
      retry_text = text;
      starred = true;
    } else if (pattern.empty() || take_letter(pattern) != take_letter(text)) {
      if (!starred) return false;
      take_letter(retry_text);
      pattern = retry_pattern;
      text = retry_text;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

// Without the spaces at its ends, which nobody sees in an editor's field or a spreadsheet's cell.
constexpr std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

// A name together with its spelling. The text is null-terminated, and belongs to a bank or is static.
struct Label {
  Name name = kNoName;
  const char* text = "";
};

constexpr Label label_of(const char* text) { return {name_of(text), text}; }

namespace kinds {
inline constexpr Label kStep = label_of("step");
inline constexpr Label kJump = label_of("jump");
inline constexpr Label kLand = label_of("land");
inline constexpr Label kScuff = label_of("scuff");
inline constexpr Label kWade = label_of("wade");
inline constexpr Label kClimb = label_of("climb");
inline constexpr Label kImpact = label_of("impact");
inline constexpr Label kSlide = label_of("slide");
inline constexpr Label kRoll = label_of("roll");
inline constexpr Label kTyre = label_of("tyre");      // a wheel that rolls on the surface
inline constexpr Label kSkid = label_of("skid");      // a wheel that slips on it
inline constexpr Label kSplash = label_of("splash");  // something enters a liquid
inline constexpr Label kSwim = label_of("swim");      // one stroke in it
inline constexpr Label kDrip = label_of("drip");      // it drips from what has left it
inline constexpr Label kGear = label_of("gear");      // something worn or carried shakes

inline constexpr std::array kAll{kStep, kJump, kLand, kScuff,  kWade, kClimb, kImpact, kSlide,
                                 kRoll, kTyre, kSkid, kSplash, kSwim, kDrip,  kGear};

constexpr bool is_standard(Name kind) {
  for (const Label& standard : kAll) {
    if (standard.name == kind) return true;
  }
  return false;
}
constexpr bool is_wheel(Name kind) { return kind == kTyre.name || kind == kSkid.name; }
constexpr bool is_loop(Name kind) { return kind == kSlide.name || kind == kRoll.name || is_wheel(kind); }
constexpr bool is_contact(Name kind) { return kind == kImpact.name || is_loop(kind); }

// Only a liquid has these kinds, so a volume of snow or of tall grass makes no splash.
constexpr bool needs_liquid(Name kind) {
  return kind == kSplash.name || kind == kSwim.name || kind == kDrip.name;
}

// A bank that lacks one of these kinds is not at fault.
constexpr bool is_optional(Name kind) {
  return kind == kScuff.name || kind == kWade.name || kind == kClimb.name || kind == kGear.name ||
         needs_liquid(kind);
}
constexpr bool is_footwork(Name kind) {
  return kind == kStep.name || kind == kJump.name || kind == kLand.name || kind == kScuff.name ||
         kind == kWade.name || kind == kClimb.name;
}
}  // namespace kinds

}  // namespace thud
