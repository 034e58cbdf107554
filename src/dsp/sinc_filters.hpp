// The low-pass interpolators that keep a clip from aliasing when it is read faster.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "dsp/resample.hpp"

namespace thud::dsp {

// Up to this step, what passes half the output rate folds back above 20 kHz at 48 kHz, so short_sinc serves.
inline constexpr std::uint64_t kShortSincStep = kOneFrame * 7 / 6;
inline constexpr std::uint32_t kMostSincTaps = 320;

class SincFilters {
 public:
  explicit SincFilters(Memory& memory);

  // Past a step of 18 it is the longest that there is, and some aliasing returns.
  SincFilter for_step(std::uint64_t step) const;

 private:
  static constexpr std::size_t kTiers = 12;  // three to an octave

  Vector<float> terms_;
  std::array<SincFilter, kTiers> filters_{};
  std::array<std::uint64_t, kTiers> steps_{};
};

}  // namespace thud::dsp
