#include "mixer/limiter.hpp"

#include <algorithm>

namespace thud::mixer {
namespace {

// The highest sample that is let through. It is a little under 1, so that rounding cannot lift one past that.
constexpr float kCeiling = 0.98F;

// Seconds for which the gain stays down after a peak. This is longer than one cycle of a low tone, which
// would be distorted if the gain followed it.
constexpr float kHold = 0.03F;

// Seconds over which the gain then comes back.
constexpr float kRelease = 0.12F;

}  // namespace

Limiter::Limiter(Memory& memory, const Settings& settings)
    : kernels_(dsp::mix_kernels_for(settings.target)),
      channels_(settings.channels),
      delayed_(settings.channels * settings.stems, Chunk{}, memory) {}

void Limiter::apply(Plane* planes, std::uint32_t frames, double rate) {
  for (std::uint32_t first = 0; first < frames; first += kLookAhead) {
    // The gain is low enough at both ends of a chunk, and so all through it.
    const float allows = kCeiling / std::max(peak_at(planes, first), kCeiling);
    const float from = gain_;
    gain_ = next_gain(std::min(allows, delayed_allows_), static_cast<float>(kLookAhead / rate));
    delayed_allows_ = allows;
    for (std::size_t plane = 0; plane < delayed_.size(); ++plane) {
      float* const samples = planes[plane].frames.data() + first;
      const Chunk leaving = delayed_[plane];
      std::copy_n(samples, kLookAhead, delayed_[plane].frames.begin());
      std::fill_n(samples, kLookAhead, 0.0F);
      kernels_.add(leaving.frames.data(), kLookAhead, {from, gain_}, samples);
    }
  }
}

// The result is the highest sample of any stem or of their sum, since the host may take either.
float Limiter::peak_at(const Plane* planes, std::uint32_t first) const {
  float peak = 0;
  for (std::uint32_t channel = 0; channel < channels_; ++channel) {
    Chunk sum{};
    for (std::size_t plane = channel; plane < delayed_.size(); plane += channels_) {
      const float* const samples = planes[plane].frames.data() + first;
      peak = std::max(peak, kernels_.peak(samples, kLookAhead));
      kernels_.add(samples, kLookAhead, {1, 1}, sum.frames.data());
    }
    peak = std::max(peak, kernels_.peak(sum.frames.data(), kLookAhead));
  }
  return peak;
}

float Limiter::next_gain(float allowed, float seconds) {
  if (allowed < 1 && allowed < gain_ * 1.02F) hold_ = kHold;
  hold_ -= hold_ > 0 ? seconds : 0;
  if (hold_ > 0) return std::min(gain_, allowed);
  // The gain aims just past 1, because an exponential approach to 1 itself would never arrive.
  return std::min(gain_ + (1.01F - gain_) * seconds / kRelease, allowed);
}

}  // namespace thud::mixer
