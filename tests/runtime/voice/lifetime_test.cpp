// What goes when a source goes: its room, its loops and its occlusion.
#include "support/level.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

std::uint32_t peak_of(const thud_engine* engine, const std::string& what) {
  thud_capacity capacity{.struct_size = sizeof capacity};
  for (std::uint32_t index = 0; thud_capacity_get(engine, index, &capacity) == THUD_OK; ++index) {
    if (capacity.what == what) return capacity.peak;
  }
  return UINT32_MAX;
}

TEST(Removals, AreNeverLostInAPauseOrAfterAHitch) {
  for (const bool paused : {true, false}) {
    Config config = without_mixer();
    config.max_walkers = 60;
    Rig rig(plain_bank(), config);
    double x = 0;
    const auto report = [&](thud_key first) {
      for (thud_key id = first; id < first + 30; ++id)
        report_walker(rig, id, {x, 0, static_cast<double>(id)});
    };
    const auto step = [&](thud_key first) {
      x += 2 * kFrame;
      report(first);
      thud_physics_step(rig, kFrame);
    };
    for (int frame = 0; frame < 10; ++frame, rig.update()) step(0);
    for (int frame = 0; frame < 100; ++frame) {
      if (!paused) step(0);
      if (paused) report(0);
      if (paused) rig.update(0, kFrame);
    }
    EXPECT_EQ(dropped_for(rig, "max_walkers") > 0, !paused);
    for (thud_key id = 0; id < 30; ++id) EXPECT_EQ(thud_walker_remove(rig, id), THUD_OK);
    rig.update(paused ? 0 : 100 * kFrame, kFrame);
    for (int frame = 0; frame < 10; ++frame, rig.update()) step(100);
    EXPECT_EQ(peak_of(rig, "walkers"), 30U) << paused;
  }
}

TEST(Removals, LeaveTheLastSoundOfAWalkerThatComesAndGoesInOneUpdate) {
  Rig rig(plain_bank(), without_mixer());
  rig.report({});
  thud_walker_jump(rig, rig.walker.id);
  thud_walker_remove(rig, rig.walker.id);
  rig.update();
  EXPECT_THAT(rig.kinds(), ElementsAre("jump"));
}

TEST(Walkers, GiveTheirRoomBackWhenTheirReportsCease) {
  Config config = without_mixer();
  config.max_walkers = 8;
  Rig rig(plain_bank(), config);
  for (thud_key id = 10; id < 18; ++id) report_walker(rig, id, {});
  rig.wait(1);
  rig.walk(0, 4);
  EXPECT_NEAR(count_of(rig.plays("step")), 4 / 0.85, 1);
  EXPECT_EQ(rig.warnings, "");
}

TEST(Stops, ReachALoopInAPause) {
  Rig rig;
  rig.play("roll", {}, 1);
  rig.wait(0.2);
  thud_set_paused(rig, true);
  rig.wait(0.2);
  thud_sound_stop(rig, 1);
  rig.update(0, 0.1);
  thud_set_paused(rig, false);
  rig.wait(0.3);
  EXPECT_GT(peak(rig.audio(0, 0.2)), 0.1);
  EXPECT_EQ(peak(rig.audio(0.3)), 0);
  EXPECT_EQ(rig.stats().mixer_voices, 0U);
}

TEST(Occlusion, GoesWithItsSourceAndStaysWithTheNextOwnerOfTheKey) {
  Rig rig(plain_bank(), without_mixer());
  const auto hide = [&](thud_source_type type) { thud_occlusion_set(rig, type, 1, 1); };
  const auto jump_is_hidden = [&] {
    rig.report({});
    thud_walker_jump(rig, 1);
    rig.update();
    return rig.plays().back().cutoff_hz > 0;
  };
  const auto play_is_hidden = [&] {
    rig.play("impact", {}, 1);
    rig.update();
    return rig.plays().back().cutoff_hz > 0;
  };
  hide(THUD_SOURCE_WALKER);
  EXPECT_TRUE(jump_is_hidden());
  thud_walker_remove(rig, 1);
  EXPECT_FALSE(jump_is_hidden());
  thud_walker_remove(rig, 1);
  hide(THUD_SOURCE_WALKER);
  EXPECT_TRUE(jump_is_hidden());
  rig.wait(12);
  EXPECT_FALSE(jump_is_hidden());

  hide(THUD_SOURCE_PLAY);
  EXPECT_TRUE(play_is_hidden());
  EXPECT_TRUE(play_is_hidden());
  rig.wait(0.2);
  EXPECT_FALSE(play_is_hidden());
  hide(THUD_SOURCE_PLAY);
  thud_sound_stop(rig, 1);
  EXPECT_FALSE(play_is_hidden());
}

TEST(Occlusion, OfSourcesThatAreNeverRemovedTakesNoMoreAndMoreMemory) {
  Rig rig(plain_bank(), without_mixer());
  std::uint64_t midway = 0;
  for (thud_key key = 0; key < 2000; ++key) {
    report_walker(rig, key, {});
    for (const thud_source_type type : {THUD_SOURCE_WALKER, THUD_SOURCE_PLAY})
      thud_occlusion_set(rig, type, key, 1);
    thud_update(rig, 0.1);
    if (key == 1000) midway = rig.stats().memory_bytes;
  }
  EXPECT_EQ(rig.stats().memory_bytes, midway);
}

TEST(Reload, KeepsWaitingLoopsWithinTheirRoomAndTheMemoryAsItWas) {
  Config config;
  config.max_voices = config.max_loops = 8;
  Rig rig(plain_bank(), config);
  const Bank bank = bank_of(plain_bank());
  std::vector<std::uint64_t> memory;
  for (thud_key level = 0; level < 20; ++level) {
    thud_engine_set_bank(rig, bank.get());
    for (thud_key loop = 0; loop < 12; ++loop) rig.play("roll", {}, 100 * level + loop);
    rig.wait(0.2);
    EXPECT_EQ(rig.stats().voices, 8U);
    EXPECT_LE(rig.stats().waiting_loops, 8U);
    if (level > 0) memory.push_back(rig.stats().memory_bytes);
  }
  EXPECT_THAT(memory, Each(memory[0]));
}

}  // namespace
}  // namespace thud::test
