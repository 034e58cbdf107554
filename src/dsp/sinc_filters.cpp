#include "dsp/sinc_filters.hpp"

#include <cmath>
#include <numbers>

namespace thud::dsp {
namespace {

using std::numbers::pi;
using Terms = std::array<double, kSincTerms>;

double top_step_of(std::size_t tier) { return 7.0 / 6 * std::exp2(static_cast<double>(tier + 1) / 3); }

// Blackman's window needs 5.5 / taps to fall by 74 dB: here from 1/4 to 7/12 of the output rate.
std::uint32_t taps_for(double step) { return (static_cast<std::uint32_t>(16.5 * step) + 15) / 16 * 16; }

double weight(double distance, double step, std::uint32_t taps) {
  const double cutoff = 7.0 / 12 / step - 2.75 / taps;
  const double turn = 2 * pi * distance / taps;
  const double window = 0.42 + 0.5 * std::cos(turn) + 0.08 * std::cos(2 * turn);
  return window * std::sin(2 * pi * cutoff * distance) / (pi * distance);
}

// The polynomial through a function's values at Chebyshev's nodes in [-0.5, 0.5].
template <typename Function>
Terms fitted(Function function) {
  Terms nodes{};
  Terms terms{};
  for (std::size_t i = 0; i < kSincTerms; ++i) {
    nodes[i] = std::cos(pi * (static_cast<double>(i) + 0.5) / kSincTerms) / 2;
    terms[i] = function(nodes[i]);
  }
  for (std::size_t order = 1; order < kSincTerms; ++order) {
    for (std::size_t i = kSincTerms - 1; i >= order; --i) {
      terms[i] = (terms[i] - terms[i - 1]) / (nodes[i] - nodes[i - order]);
    }
  }
  for (std::size_t order = kSincTerms - 1; order-- > 0;) {
    for (std::size_t i = order; i + 1 < kSincTerms; ++i) terms[i] -= nodes[order] * terms[i + 1];
  }
  return terms;
}

}  // namespace

SincFilters::SincFilters(Memory& memory) : terms_(memory) {
  std::size_t total = 0;
  for (std::size_t tier = 0; tier < kTiers; ++tier) total += taps_for(top_step_of(tier)) * kSincTerms;
  terms_.resize(total);

  float* rows = terms_.data();
  for (std::size_t tier = 0; tier < kTiers; ++tier) {
    const double step = top_step_of(tier);
    const std::uint32_t taps = taps_for(step);
    for (std::uint32_t tap = 0; tap < taps; ++tap) {
      const double from_middle = tap - (taps - 1) / 2.0;
      const Terms terms = fitted([&](double x) { return weight(from_middle - x, step, taps); });
      for (std::size_t term = 0; term < kSincTerms; ++term)
        rows[term * taps + tap] = static_cast<float>(terms[term]);
    }
    filters_[tier] = {rows, taps};
    steps_[tier] = static_cast<std::uint64_t>(step * kOneFrame);
    rows += taps * kSincTerms;
  }
}

SincFilter SincFilters::for_step(std::uint64_t step) const {
  std::size_t tier = 0;
  while (tier + 1 < kTiers && steps_[tier] < step) ++tier;
  return filters_[tier];
}

}  // namespace thud::dsp
