#include "dsp/resonators.hpp"
#include "dsp/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/resonators.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thud::dsp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kLaneGroup>;
using V = hn::Vec<Floats>;
constexpr std::uint32_t kLanes = hn::MaxLanes(Floats());

// A resonator's next frame waits for its last, so one pass runs this many vectors to hide that latency.
constexpr std::uint32_t kVectorsInAPass = 4;

HWY_INLINE V load(const float* from) { return hn::Load(Floats(), from); }

// One vector of resonators. Each is a named variable, because GCC spills an array of them to memory.
template <typename Bank>
class Lanes {
 public:
  HWY_INLINE Lanes(Bank& bank, std::uint32_t first)
      : bank_(bank),
        first_(first),
        position_(load(&bank.position[first])),
        velocity_(load(&bank.velocity[first])) {}

  HWY_INLINE V step(V force) {
    const V pull = hn::NegMulAdd(load(&bank_.spring[first_]), position_, force);
    position_ = hn::Add(position_, velocity_);
    velocity_ = hn::MulAdd(load(&bank_.drag[first_]), velocity_, pull);
    return position_;
  }

  HWY_INLINE V step() {
    const V pull = hn::Mul(load(&bank_.spring[first_]), position_);
    position_ = hn::Add(position_, velocity_);
    velocity_ = hn::MulSub(load(&bank_.drag[first_]), velocity_, pull);
    return position_;
  }

  HWY_INLINE void save() const {
    hn::Store(position_, Floats(), &bank_.position[first_]);
    hn::Store(velocity_, Floats(), &bank_.velocity[first_]);
  }

 private:
  Bank& bank_;
  std::uint32_t first_;
  V position_, velocity_;
};

// Drains one vector of bands for a tick, and returns the level of their noise.
HWY_INLINE V release_energy(NoiseBands& bands, std::uint32_t first) {
  V total = hn::Zero(Floats());
  for (std::uint32_t store = 0; store < NoiseBands::kStores; ++store) {
    const V stored = load(&bands.stored[store][first]);
    const V released = hn::Mul(stored, load(&bands.release[store][first]));
    hn::Store(hn::Sub(stored, released), Floats(), &bands.stored[store][first]);
    total = hn::Add(total, released);
  }
  return hn::Mul(hn::Sqrt(total), load(&bands.gain[first]));
}

// Runs kVectors of ringing lanes from `first`, and with kBands a vector of bands from `band` beside them.
// `sums` has a vector for each frame, which the first pass writes and later passes add to.
template <std::uint32_t kVectors, bool kBands>
HWY_INLINE void run_pass(const Tick& tick, std::uint32_t first, std::uint32_t band,
                         float* HWY_RESTRICT sums) {
  const auto lane = [&](std::uint32_t vector) { return vector < kVectors ? first + vector * kLanes : 0; };
  Lanes<RingingBank> a(*tick.ringing, lane(0));
  Lanes<RingingBank> b(*tick.ringing, lane(1));
  Lanes<RingingBank> c(*tick.ringing, lane(2));
  Lanes<RingingBank> d(*tick.ringing, lane(3));
  Lanes<NoiseBands> filters(*tick.bands, kBands ? band : 0);
  const V level = kBands ? release_energy(*tick.bands, band) : hn::Zero(Floats());
  const float* const noise = tick.noise + (kBands ? band : 0);
  for (std::uint32_t frame = 0; frame < kTickFrames; ++frame, sums += kLanes) {
    V sum =
        kBands ? filters.step(hn::Mul(level, hn::LoadU(Floats(), noise + frame * kBandCount))) : load(sums);
    if (kBands && kLanes < kBandCount && band > 0) sum = hn::Add(sum, load(sums));
    if constexpr (kVectors > 0) sum = hn::Add(sum, a.step());
    if constexpr (kVectors > 1) sum = hn::Add(sum, b.step());
    if constexpr (kVectors > 2) sum = hn::Add(sum, c.step());
    if constexpr (kVectors > 3) sum = hn::Add(sum, d.step());
    hn::Store(sum, Floats(), sums);
  }
  if constexpr (kBands) filters.save();
  if constexpr (kVectors > 0) a.save();
  if constexpr (kVectors > 1) b.save();
  if constexpr (kVectors > 2) c.save();
  if constexpr (kVectors > 3) d.save();
}

// Runs as many lanes from `first` as one pass holds, and returns the first that is left.
template <bool kBands>
HWY_INLINE std::uint32_t run_next(const Tick& tick, std::uint32_t first, std::uint32_t band, float* sums) {
  const std::uint32_t vectors = HWY_MIN((tick.end - first) / kLanes, kVectorsInAPass);
  if (vectors == 0) run_pass<0, kBands>(tick, first, band, sums);
  if (vectors == 1) run_pass<1, kBands>(tick, first, band, sums);
  if (vectors == 2) run_pass<2, kBands>(tick, first, band, sums);
  if (vectors == 3) run_pass<3, kBands>(tick, first, band, sums);
  if (vectors == 4) run_pass<4, kBands>(tick, first, band, sums);
  return first + vectors * kLanes;
}

// Adds up the lanes of each frame's vector, four frames at a time, since shuffles within 128 bits are the
// cheap ones. Returns the peak of `out`.
HWY_INLINE float add_lanes(float* sums, float* out) {
#if HWY_TARGET == HWY_SCALAR
  float peak = 0;
  for (std::uint32_t frame = 0; frame < kTickFrames; ++frame) {
    out[frame] += sums[frame];
    peak = HWY_MAX(peak, HWY_MAX(out[frame], -out[frame]));
  }
  return peak;
#else
  const auto merge = [](V a, V b) HWY_ATTR {
    return hn::Add(hn::InterleaveLower(Floats(), a, b), hn::InterleaveUpper(Floats(), a, b));
  };
  const hn::Full128<float> four;
  auto peak = hn::Zero(four);
  for (std::uint32_t frame = 0; frame < kTickFrames; frame += 4, sums += 4 * kLanes) {
    const V even = merge(load(sums), load(sums + 2 * kLanes));
    hn::Store(merge(even, merge(load(sums + kLanes), load(sums + 3 * kLanes))), Floats(), sums);
    auto total = hn::LoadU(four, out + frame);
    for (std::uint32_t lane = 0; lane < kLanes; lane += 4)
      total = hn::Add(total, hn::Load(four, sums + lane));
    hn::StoreU(total, four, out + frame);
    peak = hn::Max(peak, hn::Abs(total));
  }
  return hn::GetLane(hn::MaxOfLanes(four, peak));
#endif
}

float ring(const Tick& tick, float* out) {
  HWY_ALIGN float sums[kTickFrames * kLanes];
  std::uint32_t first = tick.first;
  for (std::uint32_t band = 0; band < kBandCount; band += kLanes)
    first = run_next<true>(tick, first, band, sums);
  while (first < tick.end) first = run_next<false>(tick, first, 0, sums);
  return add_lanes(sums, out);
}

}  // namespace
}  // namespace thud::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::dsp {

RingFn ring_for(Target target) { return THUD_DISPATCH(target, ring); }

}  // namespace thud::dsp
#endif
