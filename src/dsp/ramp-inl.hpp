// A gain ramp that kernels add through. A kernel file includes this once for each target, after Highway's
// headers.
#if defined(THUD_DSP_RAMP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THUD_DSP_RAMP_INL
#undef THUD_DSP_RAMP_INL
#else
#define THUD_DSP_RAMP_INL
#endif

#include <hwy/highway.h>

#include "dsp/mix.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::dsp::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using V = hn::Vec<Floats>;

class RampedGain {
 public:
  // `per_frame` is one over the ramp's frames.
  HWY_INLINE RampedGain(Ramp ramp, float per_frame) {
    const Floats floats;
    const V slope = hn::Set(floats, (ramp.to - ramp.from) * per_frame);
    now_ = hn::MulAdd(hn::Iota(floats, 0), slope, hn::Set(floats, ramp.from));
    step_ = hn::Mul(slope, hn::Set(floats, static_cast<float>(hn::Lanes(floats))));
  }

  HWY_INLINE void add(V in, float* out) {
    hn::Store(hn::MulAdd(in, now_, hn::Load(Floats(), out)), Floats(), out);
    now_ = hn::Add(now_, step_);
  }

 private:
  V now_, step_;
};

}  // namespace thud::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
