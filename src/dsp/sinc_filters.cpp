#include "dsp/sinc_filters.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thud::dsp {
namespace {

using std::numbers::pi;

// Up to this step, what passes half of the output rate folds back above 20 kHz at 48 kHz, so the first filter
// only interpolates. Each later tier also removes all that would pass half of the output rate.
constexpr double kFirstTiersStep = 7.0 / 6;
constexpr double kTiersInAnOctave = 5;

// Kaiser's window with this shape is about 78 dB down past a transition of kTransitionTaps / taps of the
// rate.
constexpr double kKaiserBeta = 7.6;
constexpr double kTransitionTaps = 4.9;

struct Design {
  double step;
  std::uint32_t taps;
  std::uint32_t phase_bits;
  double cutoff;  // as a share of the clip's rate
};

// A lower cutoff makes a smoother filter, which needs fewer phases for the same error between them.
Design design_of(std::size_t tier) {
  const double step = kFirstTiersStep * std::exp2(static_cast<double>(tier) / kTiersInAnOctave);
  if (tier == 0) return {step, kSincChunk, 6, 0.5};
  const auto taps = static_cast<std::uint32_t>(std::ceil(step - 0.05)) * kSincChunk;
  return {step, taps, static_cast<std::uint32_t>(5 - std::ilogb(step / 1.05)),
          0.5 / step - kTransitionTaps / 2 / taps};
}

// The modified Bessel function I0, by its series. libc++ does not have std::cyl_bessel_i.
double bessel_i0(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-12; ++k) sum += term *= x * x / (4.0 * k * k);
  return sum;
}

// The weights for a position that is `fraction` past a frame. They sum to 1, so that no phase is louder.
void write_weights(const Design& design, double fraction, std::array<double, kMostSincTaps>& weights) {
  const double reach = design.taps / 2.0;
  double sum = 0;
  for (std::uint32_t tap = 0; tap < design.taps; ++tap) {
    const double distance = tap - (reach - 1) - fraction;
    const double angle = 2 * pi * design.cutoff * distance;
    const double window =
        bessel_i0(kKaiserBeta * std::sqrt(std::max(1 - distance * distance / (reach * reach), 0.0)));
    sum += weights[tap] = window * (angle == 0 ? 1 : std::sin(angle) / angle);
  }
  for (std::uint32_t tap = 0; tap < design.taps; ++tap) weights[tap] /= sum;
}

}  // namespace

SincFilters::SincFilters(Memory& memory) : chunks_(memory) {
  std::size_t total = 0;
  for (std::size_t tier = 0; tier < kTiers; ++tier)
    total += (2 * design_of(tier).taps / kSincChunk) << design_of(tier).phase_bits;
  chunks_.resize(total);

  Chunk* chunk = chunks_.data();
  for (std::size_t tier = 0; tier < kTiers; ++tier) {
    const Design design = design_of(tier);
    filters_[tier] = {chunk->floats.data(), design.taps, design.phase_bits};
    steps_[tier] = static_cast<std::uint64_t>(design.step * kOneFrame);
    const std::uint32_t phases = 1U << design.phase_bits;
    std::array<double, kMostSincTaps> here{};
    std::array<double, kMostSincTaps> next{};
    write_weights(design, 0, here);
    for (std::uint32_t phase = 1; phase <= phases; ++phase, here = next) {
      write_weights(design, static_cast<double>(phase) / phases, next);
      for (std::uint32_t first = 0; first < design.taps; first += kSincChunk, chunk += 2) {
        for (std::uint32_t tap = 0; tap < kSincChunk; ++tap) {
          chunk[0].floats[tap] = static_cast<float>(here[first + tap]);
          chunk[1].floats[tap] = static_cast<float>(next[first + tap] - here[first + tap]);
        }
      }
    }
  }
}

SincFilter SincFilters::for_step(std::uint64_t step) const {
  std::size_t tier = 0;
  while (tier + 1 < kTiers && steps_[tier] < step) ++tier;
  return filters_[tier];
}

}  // namespace thud::dsp
