// What every test file includes.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/rig.hpp"

namespace thud::test {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

inline double count_of(const Cues& cues) { return static_cast<double>(cues.size()); }

// With neighbouring repeats folded.
inline Words runs(Words words) {
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

inline Cues after(const Cues& cues, double time) {
  Cues later = cues;
  std::erase_if(later, [&](const Cue& cue) { return cue.time < time; });
  return later;
}

inline void PrintTo(const Cue& cue, std::ostream* out) {
  *out << cue.kind_text << " of " << cue.source << " on " << cue.surface_text << " at " << cue.time << " s, "
       << cue.speed << " m/s";
}

}  // namespace thud::test
