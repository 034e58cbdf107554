// The random distributions of synthesis. Sizes in nature vary by ratios, so most are log-normal.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace thud::synth {

// `vary` stays within this many standard deviations, so that a sound's length has a bound.
inline constexpr float kMostDeviations = 2;

// Nearly normal, with a mean of 0 and a deviation of 1. It is the sum of four even draws.
inline float normal(Random& random) {
  const std::uint64_t bits = random.next();
  const std::uint64_t pairs = (bits & 0x0000FFFF0000FFFFULL) + (bits >> 16 & 0x0000FFFF0000FFFFULL);
  const auto sum = static_cast<std::int32_t>((pairs & 0xFFFFFFFFULL) + (pairs >> 32));
  return (static_cast<float>(sum) * 0x1p-16F - 2) * 1.732F;
}

// A ratio with a median of 1, whose logarithm has a deviation of so many octaves.
inline float vary(Random& random, float octaves) {
  return std::exp2(octaves * std::clamp(normal(random), -kMostDeviations, kMostDeviations));
}

// A ratio with a mean of 1, for an event's energy. At two octaves, a tenth of the events hold half of it.
inline float heavy_tailed(Random& random, float octaves) {
  constexpr float kHalfLn2 = 0.3466F;
  return std::exp2(octaves * (normal(random) - kHalfLn2 * octaves));
}

// The energy that a stream of random events releases in one tick, as a ratio with a mean of 1. `expected` is
// the mean number of events in a tick. When there are several, they average each other out.
inline float sporadic(Random& random, float expected, float octaves) {
  if (expected >= 1) return heavy_tailed(random, octaves / std::sqrt(std::sqrt(expected)));
  return random.unit() < expected ? heavy_tailed(random, octaves) / expected : 0;
}

}  // namespace thud::synth
