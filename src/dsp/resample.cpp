#include "dsp/resample.hpp"
#include "dsp/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/resample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thud::dsp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kOverrun>;
using Words = hn::RebindToUnsigned<Floats>;
using Ints = hn::RebindToSigned<Floats>;
using V = hn::Vec<Floats>;

constexpr float kFrameOfFraction = 1.0F / static_cast<float>(kOneFrame);

// The source frames around a vector of outputs. A load and a permute fetch each tap, which is several times
// faster than a gather.
struct Taps {
  const float* first;
  decltype(hn::IndicesFromVec(Floats(), hn::Zero(Ints()))) offsets;
  V fraction;  // times kOneFrame

  HWY_INLINE V at(int tap) const { return hn::TableLookupLanes(hn::LoadU(Floats(), first + tap), offsets); }
};

// One load must hold every output's frame, so a step above 1 keeps fewer outputs of each vector, and the next
// store overwrites the rest.
template <typename Interpolator>
HWY_INLINE void sweep_with(Sweep sweep, float* HWY_RESTRICT out) {
  const Words words;
  const auto lanes = static_cast<std::uint32_t>(hn::Lanes(words));
  const auto kept = static_cast<std::uint32_t>(HWY_MIN(lanes, (lanes - 1) * kOneFrame / sweep.step + 1));
  const std::uint64_t stride = kept * sweep.step;
  const auto spread = hn::Mul(hn::Iota(words, 0), hn::Set(words, static_cast<std::uint32_t>(sweep.step)));
  const auto advance = hn::Set(words, static_cast<std::uint32_t>(stride));
  const auto below_one = hn::Set(words, kOneFrame - 1);
  const auto last_lane = hn::Set(words, lanes - 1);

  std::uint64_t position = sweep.fraction;
  auto fraction = hn::Set(words, sweep.fraction);
  const auto next = [&]() HWY_ATTR {
    const auto places = hn::Add(fraction, spread);
    const auto offsets = hn::BitCast(Ints(), hn::And(hn::ShiftRight<kFractionBits>(places), last_lane));
    const Taps taps{sweep.source + (position >> kFractionBits), hn::IndicesFromVec(Floats(), offsets),
                    hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::And(places, below_one)))};
    position += stride;
    fraction = hn::And(hn::Add(fraction, advance), below_one);
    return Interpolator(taps);
  };

  // Fetching a vector ahead lets the processor overlap two long chains of arithmetic.
  Interpolator fetched = next();
  for (const float* const end = out + sweep.frames; out + kept < end; out += kept) {
    const Interpolator following = next();
    hn::StoreU(fetched.value(), Floats(), out);
    fetched = following;
  }
  hn::StoreU(fetched.value(), Floats(), out);
}

HWY_INLINE V all(float value) { return hn::Set(Floats(), value); }

// Newton's form of the cubic through four frames.
struct Lagrange {
  HWY_INLINE explicit Lagrange(const Taps& taps)
      : before(taps.at(-1)),
        here(taps.at(0)),
        after(taps.at(1)),
        last(taps.at(2)),
        x(hn::Mul(taps.fraction, all(kFrameOfFraction))) {}

  HWY_INLINE V value() const {
    const V first = hn::Sub(after, here);
    const V second = hn::Sub(first, hn::Sub(here, before));
    const V third = hn::NegMulAdd(all(3), first, hn::Sub(last, before));
    const V curve = hn::MulAdd(hn::MulAdd(x, all(1.0F / 3), all(1.0F / 3)), third, second);
    return hn::MulAdd(x, hn::MulAdd(hn::MulSub(x, all(0.5F), all(0.5F)), curve, first), here);
  }

  V before, here, after, last, x;
};

// Farrow's structure: mirrored taps share their coefficients, the even terms by sum and the odd by
// difference.
struct ShortSinc {
  template <int kTerm>
  static HWY_INLINE V term(V a, V b, V c, V d) {
    const V outer = hn::MulAdd(all(kShortSinc[kTerm][1]), b, hn::Mul(all(kShortSinc[kTerm][0]), a));
    return hn::MulAdd(all(kShortSinc[kTerm][3]), d, hn::MulAdd(all(kShortSinc[kTerm][2]), c, outer));
  }

  struct Pair {
    HWY_INLINE Pair(V early, V late) : sum(hn::Add(early, late)), difference(hn::Sub(early, late)) {}
    V sum, difference;
  };

  HWY_INLINE explicit ShortSinc(const Taps& around) : taps(around) {}

  HWY_INLINE V value() const {
    const Pair a(taps.at(-3), taps.at(4));
    const Pair b(taps.at(-2), taps.at(3));
    const Pair c(taps.at(-1), taps.at(2));
    const Pair d(taps.at(0), taps.at(1));
    const V x = hn::MulSub(taps.fraction, all(kFrameOfFraction), all(0.5F));
    V result = term<4>(a.sum, b.sum, c.sum, d.sum);
    result = hn::MulAdd(result, x, term<3>(a.difference, b.difference, c.difference, d.difference));
    result = hn::MulAdd(result, x, term<2>(a.sum, b.sum, c.sum, d.sum));
    result = hn::MulAdd(result, x, term<1>(a.difference, b.difference, c.difference, d.difference));
    return hn::MulAdd(result, x, term<0>(a.sum, b.sum, c.sum, d.sum));
  }

  Taps taps;  // eight fetched vectors would not fit in the registers
};

void cubic(Sweep sweep, float* out) { sweep_with<Lagrange>(sweep, out); }
void short_sinc(Sweep sweep, float* out) { sweep_with<ShortSinc>(sweep, out); }

// Vectors run along the taps here, since few outputs would share a load.
void long_sinc(Sweep sweep, SincFilter filter, float* out) {
  const Floats floats;
  const float* const first = sweep.source - (filter.taps / 2 - 1);
  std::uint64_t position = sweep.fraction;
  for (std::uint32_t frame = 0; frame < sweep.frames; ++frame, position += sweep.step) {
    const V x = all(
        static_cast<float>(static_cast<std::int32_t>(position & (kOneFrame - 1))) * kFrameOfFraction - 0.5F);
    const float* const source = first + (position >> kFractionBits);
    V sum = hn::Zero(floats);
    for (std::size_t tap = 0; tap < filter.taps; tap += hn::Lanes(floats)) {
      V weight = hn::LoadU(floats, filter.terms + (kSincTerms - 1) * filter.taps + tap);
      for (std::uint32_t term = kSincTerms - 1; term-- > 0;) {
        weight = hn::MulAdd(weight, x, hn::LoadU(floats, filter.terms + term * filter.taps + tap));
      }
      sum = hn::MulAdd(weight, hn::LoadU(floats, source + tap), sum);
    }
    out[frame] = hn::GetLane(hn::SumOfLanes(floats, sum));
  }
}

constexpr Resamplers kResamplers{cubic, short_sinc, long_sinc};

}  // namespace
}  // namespace thud::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::dsp {

const Resamplers& resamplers_for(Target target) { return *THUD_DISPATCH(target, kResamplers); }

}  // namespace thud::dsp
#endif
