#include <cstddef>
#include <cstring>
#include <limits>

#include "support/testing.hpp"

namespace thud::test {
namespace {

TEST(Api, RefusesNullPointersAndUninitialisedStructs) {
  const Rig rig(plain_bank(), without_mixer());
  const auto expect_refusals = [&]<typename T>(thud_result (*call)(thud_engine*, const T*)) {
    const T zeroed{};
    EXPECT_EQ(call(nullptr, &zeroed), THUD_ERROR_ARGUMENT);
    EXPECT_EQ(call(rig, nullptr), THUD_ERROR_ARGUMENT);
    EXPECT_EQ(call(rig, &zeroed), THUD_ERROR_ARGUMENT);
  };
  expect_refusals(thud_walker_report);
  expect_refusals(thud_foot_report);
  expect_refusals(thud_contact_report);
  expect_refusals(thud_object_set);
  expect_refusals(thud_volume_set);
  expect_refusals(thud_terrain_set);
  expect_refusals(thud_voxels_set);
  expect_refusals(thud_sound_play);
  expect_refusals(thud_sound_set);
  expect_refusals(thud_listener_set);
  expect_refusals(thud_bus_set);
  EXPECT_EQ(rig.stats().rejected, 22U);
  EXPECT_THAT(rig.warnings, HasSubstr("call its init function first"));
  EXPECT_EQ(thud_render(rig, nullptr, 1), THUD_ERROR_ARGUMENT);
  EXPECT_EQ(thud_update(nullptr, 0), THUD_ERROR_ARGUMENT);
  EXPECT_EQ(thud_cues(nullptr).count, 0U);
  EXPECT_EQ(thud_engine_create(nullptr, nullptr, nullptr), THUD_ERROR_ARGUMENT);
}

TEST(Api, StopsWhatIsNotFiniteAndSaysWhich) {
  Rig rig(plain_bank(), without_mixer());
  rig.walker.ground_velocity.y = std::numeric_limits<float>::infinity();
  EXPECT_EQ(thud_walker_report(rig, &rig.walker), THUD_ERROR_NOT_FINITE);
  thud_error error;
  thud_engine_last_error(rig, &error);
  EXPECT_THAT(error.message, HasSubstr("\"ground_velocity.y\" is inf"));
  EXPECT_EQ(thud_update(rig, std::nan("")), THUD_ERROR_NOT_FINITE);
  EXPECT_EQ(thud_update(rig, -1), THUD_ERROR_ARGUMENT);
  EXPECT_EQ(thud_shift_origin(rig, {1e39, 0, 0}), THUD_ERROR_NOT_FINITE);
  EXPECT_EQ(rig.stats().rejected, 4U);
}

TEST(Api, TakesStaleIdsAsHarmless) {
  Rig rig(plain_bank(), without_mixer());
  for (const thud_result result :
       {thud_object_remove(rig, 9), thud_volume_remove(rig, 9), thud_walker_remove(rig, 9),
        thud_walker_jump(rig, 9), thud_sound_stop(rig, 9), thud_voice_finish(rig, {9}),
        thud_provider_remove(rig, {9}), thud_voxel_set(rig, 9, 0, 0, 0, 1)}) {
    EXPECT_EQ(result, THUD_OK);
  }
  rig.update();
  EXPECT_THAT(rig.cues, SizeIs(1));
  EXPECT_THAT(rig.reasons(), ElementsAre("no_walker"));
}

TEST(Api, GivesDefaultsToAnOlderShorterStructAndNeverWritesPastIt) {
  Rig rig(plain_bank(), without_mixer());
  thud_sound sound;
  std::memset(&sound, 0xFF, sizeof sound);
  thud_sound_init(&sound, offsetof(thud_sound, gain));
  EXPECT_TRUE(std::isnan(sound.gain));
  sound.kind = "step";
  ASSERT_EQ(thud_sound_play(rig, &sound), THUD_OK);
  rig.update();
  EXPECT_EQ(rig.plays().at(0).gain, 1);

  thud_stats stats{.struct_size = offsetof(thud_stats, peak_voices), .peak_voices = 77};
  thud_stats_get(rig, &stats);
  EXPECT_EQ(stats.voices, 1U);
  EXPECT_EQ(stats.peak_voices, 77U);
}

TEST(Api, NamesASettingThatIsOutOfRange) {
  Config config;
  config.sample_rate = 8000;
  thud_error error;
  EXPECT_EQ(Engine(config, &error), nullptr);
  EXPECT_THAT(error.message,
              HasSubstr("\"sample_rate\" is 8000, which is past its limit; give from 22050 to 192000"));
}

TEST(Api, KeepsAnIdleEngineUnderFourMegabytes) { EXPECT_LT(Engine().stats().memory_bytes, 4000000U); }

TEST(Api, NumbersNamesTheSameForEverAndInAnyCase) {
  EXPECT_EQ(thud_name_from_string("a"), 0xaf63dc4c8601ec8cULL);  // FNV-1a's own test vector
  EXPECT_EQ(thud_name_from_string("HÖLZ Дерево"), thud_name_from_string("hölz дерево"));
  EXPECT_STREQ(thud_version_string(), "0.1.0");
}

}  // namespace
}  // namespace thud::test
