#include "trap.hpp"

#include <array>
#include <cfenv>

#include "support/busy_game.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

TEST(Trap, SeesAllocationsFreesAndLocks) {
  Trapped counts;
  trap(counts, [] { Engine().stats(); });
  EXPECT_GT(counts.allocations, 0);
  EXPECT_GT(counts.frees, 0);
  EXPECT_GT(counts.locks, 0);
}

TEST(Trap, FindsNothingInRenderAndNoAllocationInUpdate) {
  for (const std::uint32_t channels : {2, 8}) {
    const Bank bank = bank_of(busy_bank());
    Config config;
    config.bank = bank.get();
    config.max_voices = 12;
    config.channels = channels;
    config.resampler = channels == 2 ? THUD_RESAMPLER_CUBIC : THUD_RESAMPLER_SINC;
    config.explain = true;
    config.record = [](void* /*user*/, const char* /*text*/, std::size_t /*size*/) {};
    const Engine engine(config);
    provide_wood_and_gravel(engine);
    Samples samples(800 * channels);
    Trapped in_update;
    Trapped in_render;
    for (long frame = 0; frame < 400; ++frame) {
      if (frame % 100 == 50) thud_engine_set_bank(engine, bank_of(busy_bank()).get());
      if (frame == 300) thud_set_sample_rate(engine, 44100);
      trap(in_update, [&] {
        for (thud_key actor = 0; actor < 40; ++actor) report_actor(engine, actor, frame);
        thud_update(engine, kFrame);
      });
      trap(in_render, [&] { thud_render(engine, samples.data(), 800); });
    }
    EXPECT_GT(engine.stats().steals, 50U);
    EXPECT_GT(peak(samples), 0);
    EXPECT_EQ(in_update.allocations, 0);
    EXPECT_EQ(in_render.allocations + in_render.frees + in_render.locks, 0);
  }
}

TEST(Render, MakesNoDenormalsAndRestoresTheHostsMode) {
  Rig rig("");
  rig.play("impact", {}, 1, 1e-36F);
  std::fesetround(FE_UPWARD);
  rig.wait(0.3);
  volatile float third = 1;
  volatile float tiny = 1e-38F;
  third = third / 3 - 0.33333331F;
  tiny = tiny / 100;
  std::fesetround(FE_TONEAREST);
  EXPECT_GT(third, 0);
  EXPECT_EQ(std::fpclassify(tiny), FP_SUBNORMAL);
  EXPECT_GT(peak(rig.samples), 0);
  EXPECT_TRUE(std::ranges::none_of(rig.samples,
                                   [](float sample) { return std::fpclassify(sample) == FP_SUBNORMAL; }));
}

// The sanitizers' builds leave this out by its name.
TEST(Soak, ADayOfPlayKeepsItsMemoryAndItsTime) {
  constexpr double kDt = 1.0 / 30;
  constexpr long kFrames = 24L * 3600 * 30;
  const Bank bank = bank_of(plain_bank("tick = { clips = '5000_0.01_22050', bus = 'clock' }"));
  const char* const stem = "clock";
  Config config;
  config.bank = bank.get();
  config.channels = 1;
  config.sample_rate = 22050;
  config.stems = &stem;
  config.stem_count = 1;
  const Engine engine(config);
  Samples rest(735);
  Samples clock(735);
  const std::array stems{rest.data(), clock.data()};
  Sound tick;
  tick.kind = "tick";
  Object spawned;
  spawned.tag = "wood";
  std::vector<std::pair<std::uint64_t, long>> hours;
  for (long frame = 0; frame <= kFrames; ++frame) {
    const bool on_the_hour = frame > 0 && frame % (kFrames / 24) == 0;
    for (thud_key actor = 0; actor < 2; ++actor) report_actor(engine, actor, frame, kDt);
    if (frame % 100 == 0) {
      thud_object_remove(engine, spawned.id++);
      thud_object_set(engine, &spawned);
    }
    if (on_the_hour) thud_sound_play(engine, &tick);
    thud_update(engine, kDt);
    thud_render_stems(engine, stems.data(), 735);
    if (!on_the_hour) continue;
    hours.emplace_back(engine.stats().memory_bytes, std::ranges::find_if(clock, [](float sample) {
                                                      return sample > 0.1F;
                                                    }) - clock.begin());
  }
  EXPECT_THAT(hours, Each(std::pair(hours[0].first, 193L)));
  EXPECT_NEAR(engine.stats().time, 24 * 3600 + kDt, 1e-6);
  EXPECT_GT(engine.stats().plays, 200000U);
}

}  // namespace
}  // namespace thud::test
