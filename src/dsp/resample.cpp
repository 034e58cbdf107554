#include "dsp/resample.hpp"
#include "dsp/dispatch.hpp"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/resample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "dsp/ramp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thud::dsp::HWY_NAMESPACE {
namespace {

using Words = hn::RebindToUnsigned<Floats>;
using Ints = hn::RebindToSigned<Floats>;

constexpr float kFrameOfFraction = 1.0F / static_cast<float>(kOneFrame);

constexpr std::uint32_t kLanes = hn::MaxLanes(Floats());

HWY_INLINE V all(float value) { return hn::Set(Floats(), value); }

// The clips of many voices do not fit in the cache, and a sweep is too short for the processor to learn its
// stride. So each sweep asks for the frames of the voice's next one, a line at a time. They may lie past the
// clip's end, which a prefetch does not mind but pointer arithmetic would.
HWY_INLINE void prefetch_ahead(const float* frame, std::uint64_t frames) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(frame) + frames * sizeof(float);
  hwy::Prefetch(reinterpret_cast<const float*>(address));  // NOLINT(performance-no-int-to-ptr)
}

// Newton's form of the cubic through four frames, at `x` of the way from the second to the third.
struct Lagrange {
  HWY_INLINE V value() const {
    const V first = hn::Sub(after, here);
    const V second = hn::Sub(first, hn::Sub(here, before));
    const V third = hn::NegMulAdd(all(3), first, hn::Sub(last, before));
    const V curve = hn::MulAdd(hn::MulAdd(x, all(1.0F / 3), all(1.0F / 3)), third, second);
    return hn::MulAdd(x, hn::MulAdd(hn::MulSub(x, all(0.5F), all(0.5F)), curve, first), here);
  }

  V before, here, after, last, x;
};

// A permute picks each output's frames out of one load, which is several times faster than a gather. AVX-512
// can pick from two vectors, so it reaches further. Highway 1.0 has no name for that instruction.
#if HWY_TARGET == HWY_AVX3
constexpr std::uint32_t kReach = 2 * kLanes - 3;

HWY_INLINE Lagrange fetch(const float* first, hn::Vec<Words> offsets, V x) {
  const V low = hn::LoadU(Floats(), first - 1);
  const V high = hn::LoadU(Floats(), first - 1 + kLanes);
  const auto at = [&](std::uint32_t tap) HWY_ATTR {
    return V{_mm512_permutex2var_ps(low.raw, hn::Add(offsets, hn::Set(Words(), tap)).raw, high.raw)};
  };
  return {at(0), at(1), at(2), at(3), x};
}
#else
constexpr std::uint32_t kReach = kLanes;

HWY_INLINE Lagrange fetch(const float* first, hn::Vec<Words> offsets, V x) {
  const auto lanes =
      hn::IndicesFromVec(Floats(), hn::BitCast(Ints(), hn::And(offsets, hn::Set(Words(), kLanes - 1))));
  const auto at = [&](int tap)
                      HWY_ATTR { return hn::TableLookupLanes(hn::LoadU(Floats(), first + tap), lanes); };
  return {at(-1), at(0), at(1), at(2), x};
}
#endif

// The highest step at which one fetch holds the frames of a whole vector of outputs.
constexpr std::uint64_t kHighestDirectStep = kLanes > 1 ? (kReach - 1) * kOneFrame / (kLanes - (kLanes > 1))
                                                        : kMaxStep* kOneFrame;

// Gives `put` each vector of outputs and the index of its first. Only the first `kept` lanes of each are
// right.
template <typename Put>
HWY_INLINE void sweep_cubic(const Sweep& sweep, std::uint32_t kept, Put put) {
  const Words words;
  const float* const source = sweep.source;
  const std::uint32_t frames = sweep.frames;
  const std::uint64_t stride = kept * sweep.step;
  const std::uint64_t ahead = frames * sweep.step >> kFractionBits;
  const auto spread = hn::Mul(hn::Iota(words, 0), hn::Set(words, static_cast<std::uint32_t>(sweep.step)));
  const auto advance = hn::Set(words, static_cast<std::uint32_t>(stride));
  const auto below_one = hn::Set(words, kOneFrame - 1);

  std::uint64_t position = sweep.fraction;
  auto fraction = hn::Set(words, sweep.fraction);
  const auto next = [&]() HWY_ATTR {
    const auto places = hn::Add(fraction, spread);
    const V x = hn::Mul(hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::And(places, below_one))),
                        all(kFrameOfFraction));
    const float* const first = source + (position >> kFractionBits);
    prefetch_ahead(first, ahead);
    position += stride;
    fraction = hn::And(hn::Add(fraction, advance), below_one);
    return fetch(first, hn::ShiftRight<kFractionBits>(places), x);
  };

  // Fetching a vector ahead lets the processor overlap two long chains of arithmetic.
  Lagrange fetched = next();
  std::size_t done = 0;
  for (; done + kept < frames; done += kept) {
    const Lagrange following = next();
    put(fetched.value(), done);
    fetched = following;
  }
  put(fetched.value(), done);
}

// At a high step fewer outputs of each vector are right, and the next store overwrites the rest.
void cubic(const Sweep& sweep, float* HWY_RESTRICT out) {
  const auto kept = static_cast<std::uint32_t>(
      sweep.step <= kHighestDirectStep ? kLanes : (kReach - 1) * kOneFrame / sweep.step + 1);
  sweep_cubic(sweep, kept,
              [out](V samples, std::size_t at) HWY_ATTR { hn::StoreU(samples, Floats(), out + at); });
}

void cubic_to_pair(const Sweep& sweep, const Pair& out) {
  const float per_frame = 1 / static_cast<float>(sweep.frames);
  RampedGain left_gain(out.left_gain, per_frame);
  RampedGain right_gain(out.right_gain, per_frame);
  sweep_cubic(sweep, kLanes, [&, left = out.left, right = out.right](V samples, std::size_t at) HWY_ATTR {
    left_gain.add(samples, left + at);
    right_gain.add(samples, right + at);
  });
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void store_sums(V a, V b, V c, V d, float* out) {
  for (const V sum : {a, b, c, d}) *out++ = hn::GetLane(sum);
}
#else
template <typename Tag>
HWY_INLINE void store_sum_of_blocks(Tag tag, hn::Vec<Tag> blocks, float* out) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(blocks, tag, out);
  } else {
    const hn::Half<Tag> half;
    store_sum_of_blocks(half, hn::Add(hn::LowerHalf(half, blocks), hn::UpperHalf(half, blocks)), out);
  }
}

// Stores the sum of each vector's lanes. Four together take hardly more shuffles than one alone.
HWY_INLINE void store_sums(V a, V b, V c, V d, float* out) {
  const auto zipped_sum = [](V first, V second) HWY_ATTR {
    return hn::Add(hn::InterleaveLower(Floats(), first, second),
                   hn::InterleaveUpper(Floats(), first, second));
  };
  store_sum_of_blocks(Floats(), zipped_sum(zipped_sum(a, c), zipped_sum(b, d)), out);
}
#endif

// Vectors run along the taps here. kChunks is 0 where the count is known only at run time.
template <std::uint32_t kChunks>
HWY_INLINE void sinc_with(Sweep sweep, SincFilter filter, float* HWY_RESTRICT out) {
  constexpr std::uint32_t kBatch = 64;
  const Floats floats;
  const Words words;
  const Ints ints;
  const std::uint32_t taps = kChunks > 0 ? kChunks * kSincChunk : filter.taps;
  const int blend_bits = kFractionBits - static_cast<int>(filter.phase_bits);
  const float* const first = sweep.source - (taps / 2 - 1);

  // Each position's row of the table, and its place between two rows, are worked out a vector at a time.
  HWY_ALIGN std::uint32_t rows[kBatch];
  HWY_ALIGN float blends[kBatch];
  const auto step = static_cast<std::uint32_t>(sweep.step);
  const auto advance = hn::Set(words, step * static_cast<std::uint32_t>(hn::Lanes(words)));
  auto places = hn::Add(hn::Set(words, sweep.fraction), hn::Mul(hn::Iota(words, 0), hn::Set(words, step)));
  std::uint64_t position = sweep.fraction;
  const auto products = [&](std::uint32_t index) HWY_ATTR {
    const float* const source = first + (position >> kFractionBits);
    const float* const row = filter.table + rows[index];
    const V blend = all(blends[index]);
    position += sweep.step;
    const auto weights = [&](std::size_t tap) HWY_ATTR {
      const float* const chunk = row + tap + tap / kSincChunk * kSincChunk;
      return hn::MulAdd(blend, hn::Load(floats, chunk + kSincChunk), hn::Load(floats, chunk));
    };
    V sum = hn::Mul(weights(0), hn::LoadU(floats, source));
    for (std::size_t tap = hn::Lanes(floats); tap < taps; tap += hn::Lanes(floats))
      sum = hn::MulAdd(weights(tap), hn::LoadU(floats, source + tap), sum);
    return sum;
  };

  for (std::uint32_t done = 0; done < sweep.frames; done += kBatch) {
    for (std::size_t i = 0; i < kBatch; i += hn::Lanes(words), places = hn::Add(places, advance)) {
      const auto phase = hn::ShiftRightSame(hn::And(places, hn::Set(words, kOneFrame - 1)), blend_bits);
      const auto blend = hn::BitCast(ints, hn::And(places, hn::Set(words, (1U << blend_bits) - 1)));
      hn::Store(hn::Mul(phase, hn::Set(words, 2 * taps)), words, rows + i);
      hn::Store(hn::Mul(hn::ConvertTo(floats, blend), all(1.0F / static_cast<float>(1U << blend_bits))),
                floats, blends + i);
    }
    for (std::uint32_t i = 0; i < HWY_MIN(kBatch, sweep.frames - done); i += 4) {
      prefetch_ahead(first + (position >> kFractionBits), sweep.frames * sweep.step >> kFractionBits);
      const V a = products(i);
      const V b = products(i + 1);
      const V c = products(i + 2);
      store_sums(a, b, c, products(i + 3), out + done + i);
    }
  }
}

void sinc(const Sweep& sweep, SincFilter filter, float* out) {
  if (filter.taps == kSincChunk) return sinc_with<1>(sweep, filter, out);
  if (filter.taps == 2 * kSincChunk) return sinc_with<2>(sweep, filter, out);
  sinc_with<0>(sweep, filter, out);
}

constexpr Resamplers kResamplers{cubic, cubic_to_pair, kHighestDirectStep, sinc};

}  // namespace
}  // namespace thud::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::dsp {

const Resamplers& resamplers_for(Target target) { return *THUD_DISPATCH(target, kResamplers); }

}  // namespace thud::dsp
#endif
