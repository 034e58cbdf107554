#include "scenes.hpp"

#include "support/testing.hpp"

namespace thud::test {
namespace {

std::unique_ptr<Rig> played(std::string_view name, std::string_view physics, int threads = 2) {
  Config config = without_mixer();
  auto rig = std::make_unique<Rig>("", config);
  for (const auto scene = scenes::make_scene(name, physics, *rig, {.threads = threads}); !scene->finished();
       rig->update())
    scene->advance();
  return rig;
}

class Scenes : public testing::TestWithParam<std::string_view> {
  void SetUp() override {
    if (!scenes::has_physics(GetParam())) GTEST_SKIP() << "not in this build";
  }
};

TEST_P(Scenes, AllSoundAndNoneEndsWithALoopOrAWarning) {
  for (const scenes::SceneInfo& scene : scenes::scene_list()) {
    const auto rig = played(scene.name, GetParam());
    EXPECT_GE(rig->plays().size(), 3U) << scene.name;
    // A pile wants more voices than any game has, and the defaults have room for all else.
    EXPECT_THAT(rig->warnings, testing::AnyOf("", testing::MatchesRegex("[^;]*; raise max_voices\n")))
        << scene.name;
    EXPECT_TRUE(rig->warnings.empty() || scene.name == "pile") << scene.name;
    EXPECT_THAT(after(rig->of(THUD_CUE_SET), rig->time - 0.1), IsEmpty()) << scene.name;
  }
}

TEST_P(Scenes, TheGymSoundsSixKindsAndFiveLanesAndLandsHarderEachTime) {
  const auto rig = played("gym", GetParam());
  EXPECT_THAT(rig->kinds(), testing::IsSupersetOf({"step", "jump", "land", "impact", "slide", "roll"}));
  // Each step makes one noise, on its ground, however many layers it has.
  Words lanes = runs(each(rig->of(THUD_CUE_NOISE, "step"), &Cue::surface_text));
  lanes.resize(10);
  EXPECT_THAT(lanes, ElementsAre("wood", "stone", "grass", "metal", "water", "wood", "stone", "grass",
                                 "metal", "water"));
  EXPECT_THAT(rig->plays("land"), SizeIs(4));
  EXPECT_TRUE(std::ranges::is_sorted(rig->plays("land"), {}, &Cue::loudness));

  // After the last ledge come the stairs, the slope and the pool.
  Cues course = after(rig->of(THUD_CUE_NOISE), rig->plays("land").back().time + 0.1);
  std::erase_if(course, [](const Cue& noise) { return noise.source_type != THUD_SOURCE_WALKER; });
  EXPECT_THAT(runs(each(course, &Cue::kind_text)),
              ElementsAre("step", "slide", "splash", "swim", "wade", "step"));
  EXPECT_THAT(rig->plays("drip"), testing::Not(IsEmpty()));
}

TEST_P(Scenes, TheMarbleRollsOverEachSurfaceAndKnocksAfterEachDrop) {
  const auto rig = played("marble", GetParam());
  EXPECT_THAT(runs(each(rig->plays("roll"), &Cue::other_text)),
              ElementsAre("wood", "sheet_metal", "plastic", "tile", "carpet"));
  EXPECT_THAT(runs(each(rig->plays("impact"), &Cue::other_text)), testing::IsSupersetOf({"plastic", "tile"}));
}

TEST_P(Scenes, TheCarSoundsEachRoadLandsSplashesAndSkids) {
  const auto rig = played("car", GetParam());
  EXPECT_THAT(each(rig->plays("tyre"), &Cue::surface_text),
              testing::IsSupersetOf({"asphalt", "gravel", "wood", "water"}));
  EXPECT_THAT(rig->plays("splash"), SizeIs(4));
  const Cues thumps = rig->plays("impact");
  EXPECT_GE(std::ranges::count_if(
                thumps, [](const Cue& cue) { return cue.surface_text == "rubber" && cue.speed > 2; }),
            2);
  for (const Cue& thump : thumps) EXPECT_NEAR(thump.position.x, 76, 16) << "only the jump thumps";
  ASSERT_THAT(rig->plays("skid"), testing::Not(IsEmpty()));
  EXPECT_GT(rig->plays("skid").back().position.x, 120);
  // Jolt's wheels chirp at a change of gear and on landing, but only the brakes lock them.
  for (const Cue& skid : rig->plays("skid"))
    EXPECT_TRUE(skid.speed < 7 || skid.position.x > 120) << skid.position.x;
  EXPECT_GT(std::ranges::max(rig->plays("skid"), {}, &Cue::speed).speed, 10);
}

INSTANTIATE_TEST_SUITE_P(On, Scenes,
                         testing::ValuesIn(scenes::physics_list().begin(), scenes::physics_list().end()),
                         [](const auto& engine) { return std::string(engine.param); });

TEST(Factory, SoundsAsItIsRebuilt) {
  EXPECT_THAT(runs(each(played("factory", scenes::kDefaultPhysics)->plays("step"), &Cue::surface_text)),
              testing::IsSupersetOf({"dirt", "gravel", "water", "grate", "sheet_metal", "glass", "tile"}));
}

TEST(Jolt, GivesTheSameCuesOnOneThreadAndFour) {
  if (!scenes::has_physics("jolt")) GTEST_SKIP() << "not in this build";
  const Words alone = lines_of(played("pile", "jolt", 1)->cues);
  EXPECT_GT(alone.size(), 1000U);
  EXPECT_TRUE(alone == lines_of(played("pile", "jolt", 4)->cues));
}

}  // namespace
}  // namespace thud::test
