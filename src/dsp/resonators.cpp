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
using Floats = hn::CappedTag<float, kMostLanes>;
using V = hn::Vec<Floats>;
constexpr std::uint32_t kLanes = hn::MaxLanes(Floats());

HWY_INLINE V load(const float* from) { return hn::Load(Floats(), from); }

// One vector of resonators. Each is a named variable, since GCC spills an array of them.
template <typename Bank>
class Lanes {
 public:
  HWY_INLINE Lanes(Bank& bank, std::uint32_t first)
      : bank_(bank),
        first_(first),
        position_(load(&bank.position[first])),
        velocity_(load(&bank.velocity[first])) {}

  HWY_INLINE V step(V force, V sum) {
    const V pull = hn::NegMulAdd(load(&bank_.spring[first_]), position_, force);
    position_ = hn::Add(position_, velocity_);
    velocity_ = hn::MulAdd(load(&bank_.drag[first_]), velocity_, pull);
    return hn::MulAdd(load(&bank_.gain[first_]), position_, sum);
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

// Several vectors at once hide each other's latency. `sums` has a vector for each frame.
template <std::uint32_t kVectors, typename Bank>
HWY_INLINE void ring_vectors(Bank& bank, std::uint32_t first, const float* force, float* HWY_RESTRICT sums) {
  Lanes<Bank> a(bank, first);
  Lanes<Bank> b(bank, kVectors > 1 ? first + kLanes : first);
  Lanes<Bank> c(bank, kVectors > 2 ? first + 2 * kLanes : first);
  Lanes<Bank> d(bank, kVectors > 2 ? first + 3 * kLanes : first);
  for (std::uint32_t frame = 0; frame < kTickFrames; ++frame, sums += kLanes) {
    const V push = hn::Set(Floats(), force[frame]);
    V sum = a.step(push, load(sums));
    if constexpr (kVectors > 1) sum = b.step(push, sum);
    if constexpr (kVectors > 2) sum = d.step(push, c.step(push, sum));
    hn::Store(sum, Floats(), sums);
  }
  a.save();
  if constexpr (kVectors > 1) b.save();
  if constexpr (kVectors > 2) c.save();
  if constexpr (kVectors > 2) d.save();
}

template <std::uint32_t Count>
HWY_INLINE void ring_bank(Resonators<Count>& bank, std::uint32_t count, const float* force, float* sums) {
  constexpr std::uint32_t kGroup = HWY_MIN(4, Count / kLanes);
  for (std::uint32_t first = 0; first < count; first += kGroup * kLanes) {
    if (count - first > 2 * kLanes) {
      ring_vectors<kGroup>(bank, first, force, sums);
    } else if (count - first > kLanes) {
      ring_vectors<HWY_MIN(2, kGroup)>(bank, first, force, sums);
    } else {
      ring_vectors<1>(bank, first, force, sums);
    }
  }
}

HWY_INLINE void hiss(NoiseBands& bands, std::uint32_t first, const float* noise, float* HWY_RESTRICT sums) {
  const Floats floats;
  Lanes<NoiseBands> filters(bands, first);
  V level = load(&bands.level[first]);
  level = hn::Sqrt(hn::MulAdd(level, level, load(&bands.power[first])));
  const V fall = load(&bands.fall[first]);
  for (std::uint32_t frame = 0; frame < kTickFrames; ++frame, sums += kLanes) {
    const V force = hn::Mul(level, hn::LoadU(floats, noise + frame * kNoiseStride + first));
    hn::Store(filters.step(force, load(sums)), floats, sums);
    level = hn::Mul(level, fall);
  }
  filters.save();
  hn::Store(level, floats, &bands.level[first]);
  hn::Store(hn::Zero(floats), floats, &bands.power[first]);
}

// Sums the lanes of each frame's vector, four frames at a time. Shuffles within 128 bits are the cheap ones.
HWY_INLINE void fold(float* sums, float* out) {
#if HWY_TARGET == HWY_SCALAR
  for (std::uint32_t frame = 0; frame < kTickFrames; ++frame) out[frame] = sums[frame];
#else
  const auto merge = [](V a, V b) HWY_ATTR {
    return hn::Add(hn::InterleaveLower(Floats(), a, b), hn::InterleaveUpper(Floats(), a, b));
  };
  const hn::Full128<float> four;
  for (std::uint32_t frame = 0; frame < kTickFrames; frame += 4, sums += 4 * kLanes) {
    const V even = merge(load(sums), load(sums + 2 * kLanes));
    hn::Store(merge(even, merge(load(sums + kLanes), load(sums + 3 * kLanes))), Floats(), sums);
    auto total = hn::Load(four, sums);
    for (std::uint32_t lane = 4; lane < kLanes; lane += 4)
      total = hn::Add(total, hn::Load(four, sums + lane));
    hn::StoreU(total, four, out + frame);
  }
#endif
}

void ring(const Tick& tick, float* out) {
  static constexpr std::array<float, kTickFrames> kNoForce{};
  HWY_ALIGN float sums[kTickFrames * kLanes];
  HWY_UNROLL(32)
  for (std::uint32_t frame = 0; frame < kTickFrames; ++frame)
    hn::Store(hn::Zero(Floats()), Floats(), sums + frame * kLanes);
  ring_bank(*tick.modes, tick.mode_count, tick.force, sums);
  ring_bank(*tick.droplets, tick.droplet_count, kNoForce.data(), sums);
  for (std::uint32_t first = 0; first < tick.band_count; first += kLanes)
    hiss(*tick.bands, first, tick.noise, sums);
  fold(sums, out);
}

}  // namespace
}  // namespace thud::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thud::dsp {

RingFn ring_for(Target target) { return THUD_DISPATCH(target, ring); }

}  // namespace thud::dsp
#endif
