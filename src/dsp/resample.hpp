// Kernels that read a clip at another rate.
#pragma once

#include <cstdint>

#include "dsp/target.hpp"

namespace thud::dsp {

// Positions in a clip are fixed-point, so that they never drift.
inline constexpr int kFractionBits = 27;
inline constexpr std::uint64_t kOneFrame = 1ULL << kFractionBits;
inline constexpr std::uint32_t kMaxStep = 32;  // clip frames for each frame of output

// A kernel may read and write this many floats past the last that it needs.
inline constexpr std::uint32_t kOverrun = 16;

// Each tap's weight is a polynomial in the position between two frames, from -0.5 to 0.5.
inline constexpr std::uint32_t kSincTerms = 5;
struct SincFilter {
  const float* terms = nullptr;  // kSincTerms rows of `taps`, the constant first
  std::uint32_t taps = 0;        // a multiple of 16
};

// Output i lies at `source` + (fraction + i · step) / kOneFrame.
struct Sweep {
  const float* source;
  std::uint32_t fraction;
  std::uint64_t step;
  std::uint32_t frames;
};

struct Resamplers {
  void (*cubic)(Sweep sweep, float* out);       // Lagrange; reads from 1 frame before to 2 after
  void (*short_sinc)(Sweep sweep, float* out);  // from 3 before to 4 after
  void (*long_sinc)(Sweep sweep, SincFilter filter, float* out);  // taps / 2 - 1 before, taps / 2 after
};

const Resamplers& resamplers_for(Target target);

// The first half of short_sinc's taps, by term; the second mirrors it. It is the least-squares fractional
// delay for frequencies up to 0.235 of the rate, fitted at five Chebyshev nodes.
inline constexpr float kShortSinc[kSincTerms][4] = {
    {-0.006010826F, 0.037284729F, -0.139893797F, 0.60853631F},
    {0.001467359F, -0.013564566F, 0.089582862F, -1.21111233F},
    {0.028042138F, -0.171118131F, 0.602678086F, -0.459207236F},
    {-0.005930613F, 0.054761275F, -0.360018779F, 0.847420655F},
    {-0.016037987F, 0.088088613F, -0.17268608F, 0.100392564F}};

}  // namespace thud::dsp
