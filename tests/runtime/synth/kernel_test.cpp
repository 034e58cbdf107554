// Each instruction set that this processor runs, against plain arithmetic in doubles.
#include <array>

#include "base/random.hpp"
#include "dsp/mix.hpp"
#include "dsp/resonators.hpp"
#include "dsp/sinc_filters.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

std::vector<dsp::Target> runnable_targets() {
  std::vector<dsp::Target> targets;
  for (int target = 0; target <= static_cast<int>(dsp::best_target()); ++target)
    targets.push_back(static_cast<dsp::Target>(target));
  return targets;
}

template <std::size_t Count>
struct alignas(64) Noise : std::array<float, Count> {
  explicit Noise(std::uint64_t seed) : std::array<float, Count>() {
    Random random(seed);
    for (float& sample : *this) sample = random.between(-1, 1);
  }
};

class Kernels : public testing::TestWithParam<dsp::Target> {
 protected:
  // `weight(tap, fraction)` is for taps from 1 - reach to reach.
  template <typename Kernel, typename Weight>
  static void expect_interpolation(Kernel kernel, int reach, Weight weight) {
    static const Noise<9000> source(1);
    for (const double ratio : {0.003, 0.73, 1.0, 1.148, 2.0, 7.7, 32.0}) {
      const dsp::Sweep sweep{source.data() + 200, 12345678,
                             static_cast<std::uint64_t>(ratio * dsp::kOneFrame), 251};
      Samples out(sweep.frames + dsp::kOverrun);
      kernel(sweep, out.data());
      for (std::uint32_t frame = 0; frame < sweep.frames; ++frame) {
        const double place = static_cast<double>(sweep.fraction + frame * sweep.step) / dsp::kOneFrame;
        double sum = 0;
        for (int tap = 1 - reach; tap <= reach; ++tap)
          sum += sweep.source[static_cast<int>(place) + tap] * weight(tap, place - std::floor(place));
        ASSERT_NEAR(out[frame], sum, 5e-6) << "frame " << frame << " at " << ratio;
      }
    }
  }

  const dsp::Resamplers& resamplers = dsp::resamplers_for(GetParam());
};

TEST_P(Kernels, CubicIsLagranges) {
  expect_interpolation(resamplers.cubic, 2, [](int tap, double x) {
    double weight = 1;
    for (int other = -1; other <= 2; ++other) weight *= other == tap ? 1 : (x - other) / (tap - other);
    return weight;
  });
}

TEST_P(Kernels, SincIsItsTableBetweenPhases) {
  Memory memory;
  const dsp::SincFilters filters(memory);
  for (const std::uint64_t step : {1, 2, 5}) {
    const dsp::SincFilter filter = filters.for_step(step * dsp::kOneFrame);
    const int reach = static_cast<int>(filter.taps) / 2;
    const auto weight = [&](int tap, double x) {
      const double phase = std::ldexp(x, static_cast<int>(filter.phase_bits));
      const int index = tap + reach - 1;
      const float* const entry = filter.table + static_cast<int>(phase) * 4 * reach + index + index / 16 * 16;
      return entry[0] + entry[16] * (phase - std::floor(phase));
    };
    expect_interpolation([&](dsp::Sweep sweep, float* out) { resamplers.sinc(sweep, filter, out); }, reach,
                         weight);
  }
}

TEST_P(Kernels, CubicAddsStraightToTheMixWhatItWouldHaveWritten) {
  static const Noise<9000> source(1);
  for (const std::uint64_t step : {dsp::kOneFrame / 3, resamplers.highest_direct_step}) {
    const dsp::Sweep sweep{source.data() + 200, dsp::kOneFrame - 1, step, 256};
    Samples mono(256 + dsp::kOverrun);
    resamplers.cubic(sweep, mono.data());
    const Noise<256> before(2);
    Noise<256> left = before;
    Noise<256> right = before;
    resamplers.cubic_to_pair(sweep, {{0, 1}, {0.5F, 0.5F}, left.data(), right.data()});
    for (int i = 0; i < 256; ++i) {
      ASSERT_NEAR(left[i], before[i] + mono[i] * i / 256.0, 1e-5);
      ASSERT_NEAR(right[i], before[i] + mono[i] / 2, 1e-5);
    }
  }
}

TEST_P(Kernels, LowPassIsTwoOnePolesAcrossCalls) {
  dsp::LowPassState state;
  double first = 0;
  double second = 0;
  for (const float openness : {0.002F, 0.3F, 0.97F, 1.0F, 0.1F}) {
    const Noise<256> in(3);
    Noise<256> out = in;
    dsp::mix_kernels_for(GetParam()).low_pass(out.data(), 256, openness, state);
    for (int i = 0; i < 256; ++i) {
      first += (in[i] - first) * openness;
      second += (first - second) * openness;
      ASSERT_NEAR(out[i], second, 1e-5) << openness;
    }
  }
}

TEST_P(Kernels, RampGainsAndFindPeaks) {
  const dsp::MixKernels& kernels = dsp::mix_kernels_for(GetParam());
  const Noise<256> in(1);
  const Noise<256> before(2);
  Noise<256> left = before;
  Noise<256> right = before;
  kernels.add_to_pair(in.data(), 256, {{0.2F, 0.9F}, {1, 0}, left.data(), right.data()});
  kernels.add(in.data(), 256, {0, 1}, right.data());
  for (int i = 0; i < 256; ++i) {
    ASSERT_NEAR(left[i], before[i] + in[i] * (0.2 + 0.7 * i / 256), 1e-5);
    ASSERT_NEAR(right[i], before[i] + in[i], 1e-5);
  }
  EXPECT_EQ(kernels.peak(in.data(), 256), peak(in));
}

TEST_P(Kernels, ResonatorsRingAsDecayingSines) {
  for (const std::uint32_t count : {1, 9, 17, 32}) {
    dsp::Modes modes{};
    dsp::Droplets droplets{};
    const auto angle = [](std::uint32_t mode) { return 0.002 + 0.08 * mode; };
    for (std::uint32_t mode = 0; mode < count; ++mode) {
      modes.tune(mode, static_cast<float>(angle(mode)), 1e-3F);
      modes.gain[mode] = static_cast<float>(std::sin(angle(mode)));
    }
    droplets.tune(2, static_cast<float>(angle(count)), 1e-3F);
    droplets.gain[2] = static_cast<float>(std::sin(angle(count)));
    std::array<float, dsp::kTickFrames> force{1};
    std::array<float, dsp::kTickFrames> out{};
    for (std::uint32_t tick = 0; tick < 30; ++tick, force = {}) {
      if (tick == 1) droplets.velocity[2] = 1;
      dsp::ring_for(GetParam())({&modes, count, force.data(), nullptr, 0, nullptr, &droplets, 3}, out.data());
      for (std::uint32_t i = 0; i < dsp::kTickFrames; ++i) {
        const auto ringing = [&](std::uint32_t mode, double n) {
          return n > 0 ? std::exp(-1e-3 * (n - 1)) * std::sin(angle(mode) * n) : 0;
        };
        const double frame = tick * dsp::kTickFrames + i;
        double sum = ringing(count, frame + 1 - dsp::kTickFrames);
        for (std::uint32_t mode = 0; mode < count; ++mode) sum += ringing(mode, frame);
        ASSERT_NEAR(out[i], sum, 3e-3) << count << " modes, frame " << frame;
      }
    }
  }
}

TEST_P(Kernels, NoiseBandsAreFilteredNoiseUnderAnEnvelope) {
  const Noise<dsp::kNoiseForATick> noise(3);
  dsp::NoiseBands bands{};
  std::array<double, dsp::kTickFrames> expected{};
  for (std::uint32_t band = 0; band < 16; ++band) {
    bands.tune(band, 0.1F * static_cast<float>(band + 1), 0.05F);
    bands.gain[band] = 0.1F;
    bands.level[band] = 3;
    bands.power[band] = 16;
    bands.fall[band] = 0.9F;
    double position = 0;
    double velocity = 0;
    for (std::uint32_t i = 0; i < dsp::kTickFrames; ++i) {
      const double pull =
          5 * std::pow(0.9, i) * noise[i * dsp::kNoiseStride + band] - bands.spring[band] * position;
      expected[i] += 0.1 * (position += velocity);
      velocity = bands.drag[band] * velocity + pull;
    }
  }
  dsp::Modes modes{};
  dsp::Droplets droplets{};
  std::array<float, dsp::kTickFrames> out{};
  dsp::ring_for(GetParam())({&modes, 0, nullptr, &bands, 16, noise.data(), &droplets, 0}, out.data());
  for (std::uint32_t i = 0; i < dsp::kTickFrames; ++i) ASSERT_NEAR(out[i], expected[i], 1e-3);
}

INSTANTIATE_TEST_SUITE_P(On, Kernels, testing::ValuesIn(runnable_targets()),
                         [](const auto& target) { return std::to_string(static_cast<int>(target.param)); });

}  // namespace
}  // namespace thud::test
