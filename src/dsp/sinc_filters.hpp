// The windowed sinc filters that interpolate a clip, and keep it from aliasing when it is read faster.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "dsp/resample.hpp"

namespace thud::dsp {

inline constexpr std::uint32_t kMostSincTaps = 304;

class SincFilters {
 public:
  explicit SincFilters(Memory& memory);

  // Past a step of 18 the result is the longest filter that there is, and some aliasing returns.
  SincFilter for_step(std::uint64_t step) const;

 private:
  static constexpr std::size_t kTiers = 21;

  struct alignas(64) Chunk {
    std::array<float, kSincChunk> floats;
  };

  Vector<Chunk> chunks_;
  std::array<SincFilter, kTiers> filters_{};
  std::array<std::uint64_t, kTiers> steps_{};  // the highest that each filter serves
};

}  // namespace thud::dsp
