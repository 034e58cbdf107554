// Walkers and listeners in water.
#include "runtime/footstep/course.hpp"

namespace thud::test {
namespace {

// The top of the water is at 0, from x = 0 to 20.
struct Water : testing::Test {
  Rig rig{""};

  static void fill(const Rig& into, const char* surface) {
    Volume volume;
    volume.surface = surface;
    volume.box = {{0, -10, -5}, {20, 0, 5}};
    thud_volume_set(into, &volume);
  }

  void SetUp() override { fill(rig, "water"); }

  static void travel(Rig& on, thud_pos from, thud_pos velocity, double seconds, bool grounded) {
    for (int frame = 0; frame < seconds / kFrame - 0.5; ++frame) {
      const double time = frame * kFrame;
      on.report({from.x + velocity.x * time, from.y + velocity.y * time, 0}, grounded);
      on.update();
    }
  }

  // The game stops the fall within a few frames of touching the water.
  static void dive(Rig& on, double speed) {
    ++on.walker.id;
    for (double y = 1, fall = speed; fall > 0.05; y -= fall * kFrame) {
      if (y < 0) fall = std::min(fall * 0.95, 2.0);
      on.report({5, y, 0}, false);
      on.update();
    }
  }

  static void listen_at(const Rig& on, thud_pos position) {
    Listener listener;
    listener.position = position;
    thud_listener_set(on, &listener);
  }
};

TEST_F(Water, SplashesOnceAtTheSurfaceAndLouderWithSpeed) {
  for (const double speed : {0.8, 3.0, 7.0}) dive(rig, speed);
  const Cues splashes = rig.plays("splash");
  ASSERT_THAT(splashes, SizeIs(2));
  EXPECT_NEAR(splashes[0].speed, 3, 0.1);
  EXPECT_NEAR(splashes[1].speed, 7, 0.1);
  EXPECT_GT(splashes[1].loudness, 1.5 * splashes[0].loudness);
  EXPECT_NEAR(splashes[1].position.y, 0, 0.01);
  EXPECT_THAT(rig.surfaces(), Each("water"));
}

TEST_F(Water, DoesNotSplashOnSpawnTeleportOrBobbing) {
  travel(rig, {5, -1, 0}, {0, -3, 0}, 0.2, false);
  travel(rig, {50, 3, 0}, {0, -3, 0}, 0.2, false);
  for (int frame = 0; frame < 300; ++frame) {
    rig.report({5, -0.4 + 0.25 * std::sin(frame * 0.2), 0}, false);
    rig.update();
  }
  EXPECT_THAT(rig.plays("splash"), IsEmpty());
}

TEST_F(Water, HoldsUpASwimmerWhosePositionStaysAtTheSurface) {
  travel(rig, {5, 3, 0}, {0, -6, 0}, 0.5, false);
  travel(rig, {5, 0, 0}, {1.3, 0, 0}, 3.5, false);
  ASSERT_THAT(rig.kinds(), ElementsAre("splash", "swim", "swim", "swim"));
  EXPECT_NEAR(rig.plays()[0].speed, 6, 0.1);
}

TEST_F(Water, InAPuddleIsLandedInWithNoSplashOfItsOwn) {
  Controller controller{[](double) { return -0.1; }, 9.81, 5, -0.1};
  controller.run(0, 0.2);
  controller.run(0, kFrame, 4);
  controller.run(0, 1.5);
  play(rig, controller.frames);
  EXPECT_THAT(rig.kinds(), ElementsAre("jump", "land"));
  EXPECT_THAT(rig.surfaces(), Each("water"));
}

TEST_F(Water, InAPuddleDoesNotSoakARunnerThatStepsOffAKerb) {
  Controller controller{[](double x) { return x < 3 ? 0 : -0.15; }};
  controller.run(7, 4);
  play(rig, controller.frames);
  EXPECT_THAT(rig.kinds(), Each("step"));
}

TEST_F(Water, IsNotSnow) {
  fill(rig, "snow");
  dive(rig, 7);
  travel(rig, {5, -1.3, 0}, {1.5, 0, 0}, 3, false);
  EXPECT_THAT(rig.plays(), IsEmpty());
}

TEST_F(Water, HasStrokesAtTheSurfaceAndQuieterOnesUnderIt) {
  travel(rig, {1, -1.3, 0}, {1.3, 0, 0}, 10, false);
  const Cues swimming = rig.plays();
  EXPECT_THAT(rig.kinds(), testing::AllOf(SizeIs(9), Each("swim")));
  rig.cues.clear();
  travel(rig, {1, -6, 0}, {1.2, 0.5, 0}, 6, false);
  EXPECT_THAT(rig.kinds(), testing::AllOf(SizeIs(5), Each("swim")));
  EXPECT_NEAR(rig.plays().back().loudness / swimming.back().loudness, 0.6, 0.01);

  rig.cues.clear();
  travel(rig, {15, -6, 0}, {}, 5, false);
  EXPECT_THAT(rig.plays(), IsEmpty()) << "a diver may hang still";
  travel(rig, {5, -1.3, 0}, {}, 6, false);
  EXPECT_THAT(rig.plays("swim"), SizeIs(3)) << "a swimmer treads water";
}

TEST_F(Water, BreaksAFallAndTakesAnAnimationsStrokes) {
  travel(rig, {5, 2, 0}, {0, -12, 0}, 1, false);
  travel(rig, {5, -10, 0}, {}, 0.5, true);
  EXPECT_THAT(rig.plays("land"), IsEmpty());

  rig.walker.drive = THUD_DRIVE_ANIMATION;
  travel(rig, {0.5, -1.3, 0}, {1, 0, 0}, 0.5, false);
  rig.cues.clear();
  for (std::uint32_t stroke = 1; stroke <= 4; ++stroke) {
    rig.foot(stroke % 2);
    travel(rig, {2.0 * stroke - 1, -1.3, 0}, {1, 0, 0}, 2, false);
  }
  EXPECT_THAT(gaps_of(rig.plays("swim")), testing::AllOf(SizeIs(3), Each(testing::DoubleNear(2, 0.01))));
}

TEST_F(Water, LeavesWetStepsAndDripsThatFade) {
  listen_at(rig, {28, 1.7, 0});
  travel(rig, {16, -0.8, 0}, {1, 0.2, 0}, 4, true);
  EXPECT_THAT(rig.plays("drip"), IsEmpty());
  const double left = rig.time;
  travel(rig, {20, 0, 0}, {1, 0, 0}, 14, true);
  Cues wet = rig.plays("step");
  std::erase_if(wet, [](const Cue& cue) { return cue.surface_text != "wet"; });
  ASSERT_GT(wet.size(), 5U);
  EXPECT_TRUE(std::ranges::is_sorted(wet, std::greater(), &Cue::loudness));
  EXPECT_GT(rig.plays("drip").size(), 5U);
  EXPECT_THAT(each(after(rig.plays(), left + 9), &Cue::surface_text), Each("stone"));
  EXPECT_THAT(rig.of(THUD_CUE_NOISE, "drip"), IsEmpty());
}

TEST_F(Water, IsHeardInABankThatHasOnlyStepsAndWhereTheGameOnlySaysSo) {
  Rig plain;
  plain.walker.swimming = true;
  travel(plain, {50, 0, 0}, {1.3, 0, 0}, 3.5, true);
  EXPECT_THAT(plain.kinds(), ElementsAre("swim", "swim", "swim"));
  plain.walker.swimming = false;
  fill(plain, "water");
  dive(plain, 7);
  EXPECT_THAT(plain.plays("splash"), SizeIs(1));
  EXPECT_THAT(plain.surfaces(), Each("water"));
}

TEST_F(Water, FromAProviderIsAskedAboutOnlyWhereItMayMatter) {
  Rig sea("", without_mixer());
  Provider provider;
  provider.type = THUD_PROVIDER_BY_POSITION;
  provider.answer = [](void*, const thud_hit* hit, thud_answer* answer) {
    if (hit->point.y >= 0) return;
    answer->surface = "water";
    answer->depth = static_cast<float>(-hit->point.y);
  };
  thud_provider_add(sea, &provider, nullptr);
  sea.walk(0, 10);
  EXPECT_EQ(sea.stats().provider_calls, sea.of(THUD_CUE_NOISE).size());
  dive(sea, 7);
  EXPECT_THAT(sea.of(THUD_CUE_NOISE, "splash"), SizeIs(1));
}

TEST_F(Water, FromAProviderThatIgnoresHeightIsOnlyUnderfoot) {
  Rig marsh("");
  Provider provider;
  provider.type = THUD_PROVIDER_BY_POSITION;
  provider.answer = [](void*, const thud_hit*, thud_answer* answer) {
    answer->surface = "water";
    answer->depth = 0.3F;
    answer->scope = THUD_SCOPE_BOX;
    answer->box = {{-99, -99, -99}, {99, 99, 99}};
  };
  thud_provider_add(marsh, &provider, nullptr);
  listen_at(marsh, {0, 1.7, 0});
  travel(marsh, {0, 5, 0}, {1, 0, 0}, 2, false);
  EXPECT_THAT(marsh.plays(), IsEmpty());
  Hit foot;
  thud_surface_info info{.struct_size = sizeof info};
  thud_surface_query(marsh, &foot, &info);
  EXPECT_FLOAT_EQ(info.depth, 0.3F);
}

TEST_F(Water, MufflesWhatAListenerUnderItHears) {
  const auto level_at = [](double height, const char* surface) {
    Rig pool(plain_bank("[surfaces.bright]\nstep.clips = '6000_0.3'"));
    fill(pool, surface);
    listen_at(pool, {5, height, 0});
    pool.wait(0.2);
    Sound sound;
    sound.surface = "bright";
    sound.kind = "step";
    sound.position = {5, 1, -1};
    thud_sound_play(pool, &sound);
    pool.wait(0.3);
    return rms(pool.audio());
  };
  const double clear = level_at(1, "water");
  EXPECT_LT(level_at(-1, "water"), clear / 8);
  EXPECT_GT(level_at(-0.05, "water"), clear * 0.9);
  EXPECT_GT(level_at(-1, "grass"), clear * 0.9);
}

}  // namespace
}  // namespace thud::test
