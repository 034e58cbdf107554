#include "dsp/mix.hpp"
#include "dsp/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/mix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thud::dsp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using V = hn::Vec<Floats>;

class Gain {
 public:
  HWY_INLINE Gain(Ramp ramp, std::uint32_t frames) {
    const Floats floats;
    const float slope = (ramp.to - ramp.from) / static_cast<float>(frames);
    now_ = hn::MulAdd(hn::Iota(floats, 0), hn::Set(floats, slope), hn::Set(floats, ramp.from));
    step_ = hn::Set(floats, slope * static_cast<float>(hn::Lanes(floats)));
  }

  HWY_INLINE void add(V in, float* out) {
    hn::Store(hn::MulAdd(in, now_, hn::Load(Floats(), out)), Floats(), out);
    now_ = hn::Add(now_, step_);
  }

 private:
  V now_, step_;
};

void add(const float* in, std::uint32_t frames, Ramp ramp, float* out) {
  Gain gain(ramp, frames);
  for (std::size_t i = 0; i < frames; i += hn::Lanes(Floats())) gain.add(hn::Load(Floats(), in + i), out + i);
}

void add_to_pair(const float* in, std::uint32_t frames, Ramp left_ramp, Ramp right_ramp, float* left,
                 float* right) {
  Gain left_gain(left_ramp, frames);
  Gain right_gain(right_ramp, frames);
  for (std::size_t i = 0; i < frames; i += hn::Lanes(Floats())) {
    const V samples = hn::Load(Floats(), in + i);
    left_gain.add(samples, left + i);
    right_gain.add(samples, right + i);
  }
}

float peak(const float* in, std::uint32_t frames) {
  const Floats floats;
  V most = hn::Zero(floats);
  for (std::size_t i = 0; i < frames; i += hn::Lanes(floats))
    most = hn::Max(most, hn::Abs(hn::Load(floats, in + i)));
  return hn::GetLane(hn::MaxOfLanes(floats, most));
}

constexpr MixKernels kMixKernels{add, add_to_pair, peak};

}  // namespace
}  // namespace thud::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::dsp {

const MixKernels& mix_kernels_for(Target target) { return *THUD_DISPATCH(target, kMixKernels); }

}  // namespace thud::dsp
#endif
