#pragma once

namespace thud {

// A synthesised sound, worked out from the bank's keys. Plain data, so that a pack can hold it.
struct SynthRecipe {
  float seconds = 0;  // the longest that a one-shot lasts at pitch 1
};

}  // namespace thud
