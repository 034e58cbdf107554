// Reads clips at any rate, across their ends and loop points.
#pragma once

#include <cstdint>
#include <optional>

#include "base/memory.hpp"
#include "dsp/resample.hpp"
#include "dsp/sinc_filters.hpp"
#include "mixer/orders.hpp"

namespace thud::mixer {

// A place in a clip. A loop's runs on past the loop's end, and is only wound back where that changes nothing.
struct Cursor {
  Pcm clip;
  std::uint64_t position = 0;  // in dsp::kOneFrame
  bool loop = false;

  void seek(double seconds);
  // Many clips do not fit in the cache, and a quantum is too short for the processor to learn its stride.
  void prefetch() const;
  void advance(std::uint64_t by);
  bool ended() const { return !loop && position >> dsp::kFractionBits >= clip.frames + 2; }
};

class ClipReader {
 public:
  ClipReader(Memory& memory, const Settings& settings);

  // Writes `frames`, at most kMaxQuantum, and may spoil dsp::kOverrun more.
  void read(const Cursor& cursor, std::uint64_t step, float* out, std::uint32_t frames);

 private:
  const float* stitched(const Cursor& cursor, std::int64_t first, std::int64_t end);

  const dsp::Resamplers& kernels_;
  std::optional<dsp::SincFilters> sinc_;
  Vector<float> stitch_;
};

}  // namespace thud::mixer
