// A game and an audio device that each keep a clock of their own, which the tests simulate.
#include <functional>

#include "support/level.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

// Plays a tick now and then on a bus of its own, and notes when each is asked for and when it comes out.
struct TwoClocks {
  std::uint32_t block = 512;
  std::uint32_t blocks_in_a_burst = 1;  // Some devices ask for many small blocks at once.
  double device_starts = 0;
  double tick_every = 0.53;
  std::function<double(double)> frame_time = [](double /*now*/) { return kFrame; };
  std::function<void(thud_engine*, double)> game = [](thud_engine* /*engine*/, double /*now*/) {};

  std::vector<double> asked;
  std::vector<double> heard;
  double peak_of_the_rest = 0;
  thud_stats stats{};
  std::uint64_t lost = 0;

  void run(double seconds) {
    const Bank bank = bank_of(plain_bank("tick = { clips = '5000_0.004', bus = 'clock', priority = 100 }"));
    const char* const stem = "clock";
    Config config;
    config.bank = bank.get();
    config.channels = 1;
    config.stems = &stem;
    config.stem_count = 1;
    const Engine engine(config);
    Sound tick;
    tick.kind = "tick";
    double device = device_starts;
    double last = 0.0031 - kFrame;
    for (double now = 0.0031; now < seconds + 1; now += frame_time(last = now)) {
      while (device < now) render_burst(engine, device);
      if (now < seconds && now >= 0.2 + tick_every * static_cast<double>(asked.size())) {
        thud_sound_play(engine, &tick);
        asked.push_back(now);
      }
      if (now < seconds) game(engine, now);
      thud_update(engine, now - last);
    }
    stats = engine.stats();
    lost = engine_losses(engine);
  }

  static std::uint64_t engine_losses(const thud_engine* engine) {
    thud_capacity capacity{.struct_size = sizeof capacity};
    for (std::uint32_t index = 0; thud_capacity_get(engine, index, &capacity) == THUD_OK;) ++index;
    return capacity.dropped;
  }

  void render_burst(thud_engine* engine, double& device) {
    Samples rest(block);
    Samples clock(block);
    const std::array stems{rest.data(), clock.data()};
    for (std::uint32_t count = 0; count < blocks_in_a_burst; ++count, device += block / 48000.0) {
      thud_render_stems(engine, stems.data(), block);
      peak_of_the_rest = std::max(peak_of_the_rest, peak(rest));
      for (std::uint32_t i = 0; i < block; ++i) {
        const double time = device + i / 48000.0;
        if (std::abs(clock[i]) > 1e-3F && (heard.empty() || time > heard.back() + 0.01))
          heard.push_back(time);
      }
    }
  }

  std::vector<double> sorted_latencies() const {
    std::vector<double> latencies;
    for (std::size_t i = 0; i < std::min(asked.size(), heard.size()); ++i)
      latencies.push_back(heard[i] - asked[i]);
    std::ranges::sort(latencies);
    return latencies;
  }
};

TEST(Latency, ComesBackByItselfAfterHitchesOfAnyLength) {
  for (const double hitch : {0.0, 0.02, 0.05, 0.09, 0.2, 0.4}) {
    TwoClocks clocks;
    clocks.frame_time = [hitch, next = 1.0](double now) mutable {
      return now < next ? kFrame : (++next, kFrame + hitch);
    };
    clocks.run(20);
    ASSERT_EQ(clocks.heard.size(), clocks.asked.size()) << hitch;
    const std::vector<double> latencies = clocks.sorted_latencies();
    EXPECT_LT(latencies[latencies.size() / 2], 0.025) << hitch;
    EXPECT_LT(latencies.back(), 0.045) << hitch;
  }
}

TEST(Latency, OfADeviceThatStartsLateIsAsShortAndTheSoundsOfBeforeStayUnplayed) {
  for (const double late : {0.3, 2.0, 30.0}) {
    TwoClocks clocks;
    clocks.device_starts = late;
    clocks.game = [late](thud_engine* engine, double now) {
      Sound sound;
      sound.kind = "impact";
      if (now < late - 0.08) thud_sound_play(engine, &sound);
    };
    clocks.run(late + 2);
    EXPECT_EQ(clocks.peak_of_the_rest, 0) << late;
    EXPECT_GT(clocks.stats.skipped, 10U);
    EXPECT_EQ(clocks.lost, 0U);
    std::erase_if(clocks.asked, [&](double time) { return time < late; });
    ASSERT_EQ(clocks.heard.size(), clocks.asked.size());
    EXPECT_LT(clocks.sorted_latencies().back(), 0.04);
  }
}

TEST(Callbacks, OfAnySizeMixEverySoundThatWasCuedInAPile) {
  for (const auto& [block, burst] : {std::pair(64U, 1U), {4096U, 1U}, {16384U, 1U}, {512U, 16U}}) {
    TwoClocks clocks{.block = block, .blocks_in_a_burst = burst, .device_starts = block * burst / 48000.0};
    clocks.game = [](thud_engine* engine, double now) {
      Sound sound;
      sound.kind = "impact";
      sound.gain = 0.01F + static_cast<float>(now) / 1000;
      for (int i = 0; i < 32; ++i) thud_sound_play(engine, &sound);
    };
    clocks.run(4);
    EXPECT_GT(clocks.stats.steals, 5000U);
    EXPECT_EQ(clocks.heard.size(), clocks.asked.size()) << block;
    // The longest callback holds more of the pile than the mixer has slots, and the quietest give way.
    EXPECT_EQ(clocks.lost > 0, block == 16384) << block;
    // Until its first call, a device that takes very much at once looks like one that has not started.
    if (block * burst <= 4096) {
      EXPECT_EQ(clocks.stats.skipped, 0U) << block;
    }
  }
}

TEST(Callbacks, ThatAreLongerThanAScrapeStillMixIt) {
  TwoClocks clocks{.block = 24000, .device_starts = 0.5};
  clocks.game = [](thud_engine* engine, double now) {
    if (now > 1.02 && now < 1.2) report_box(engine, 1, {2 * now, 0, 0}, 0.16F, 2);
  };
  clocks.run(2);
  EXPECT_GT(clocks.peak_of_the_rest, 0.05);
}

}  // namespace
}  // namespace thud::test
