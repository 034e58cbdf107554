// A look-ahead limiter. One gain serves every channel and stem, so the image holds and the stems still sum.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "dsp/mix.hpp"
#include "mixer/playing.hpp"

namespace thud::mixer {

inline constexpr std::uint32_t kLookAhead = 64;  // frames, by which the output is delayed

class Limiter {
 public:
  Limiter(Memory& memory, const Settings& settings);

  // It works in place. `frames` is a multiple of kLookAhead.
  void apply(Plane* planes, std::uint32_t frames, double rate);

 private:
  struct alignas(64) Chunk {
    std::array<float, kLookAhead> frames;
  };

  float peak_at(const Plane* planes, std::uint32_t first) const;
  float next_gain(float allowed, float seconds);

  const dsp::MixKernels& kernels_;
  std::uint32_t channels_;
  Vector<Chunk> delayed_;  // for each plane
  float delayed_allows_ = 1;
  float gain_ = 1;
  float hold_ = 0;  // seconds until it may rise
};

}  // namespace thud::mixer
