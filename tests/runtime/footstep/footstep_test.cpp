#include "base/random.hpp"
#include "support/property.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

struct Footsteps : testing::Test {
  Rig rig{plain_bank(R"(
    scuff.clips = "440_0.1"
    climb.clips = "440_0.1"
    [surfaces.deep]
    step.clips = "440_0.1"
    wade.clips = "440_0.1"
    [surfaces.shod.step]
    clips = "100_0.1"
    footwear.hoof.clips = "200_0.1"
    sneak.clips = "300_0.1"
    [walkers]
    horse = { feet = 4, step_length = 0.5, weight = 600, footwear = "hoof", bus = "animals" }
    wide = { foot_spacing = 0.4 }
    player = { first_person = true, foot_gain = 0.3 }
  )"),
          without_mixer()};

  void stand(int frames, thud_pos at = {}) {
    for (int frame = 0; frame < frames; ++frame) {
      rig.report(at);
      rig.update();
    }
  }

  void flood(const char* surface, thud_box box) const {
    Volume volume;
    volume.surface = surface;
    volume.box = box;
    thud_volume_set(rig, &volume);
  }
};

TEST(Cadence, FollowsDistanceWhateverTheFramesTimeScaleOrPlace) {
  expect_property(60, [] {
    Rig rig(plain_bank(), without_mixer());
    const double speed = any_between(0.5, 10);
    const double longest_frame = any_between(0.004, 0.12);
    const double slow_motion = any_between(0.2, 1);
    const double origin = any_int(0, 1) * 1e6;
    Random random(any_int(0, 1000));
    for (double x = 0; x < 40;) {
      const double dt = random.unit() < 0.1F ? 0 : longest_frame * random.between(0.3F, 1);
      rig.report({origin + (x += speed * dt), 0, origin});
      rig.update(dt, dt / slow_motion);
    }
    const double length = 0.85 + 1.15 * std::clamp((speed - 2) / 6, 0.0, 1.0);
    RC_ASSERT(std::abs(count_of(rig.plays()) - 40 / length) <= 1.5);
  });
}

TEST_F(Footsteps, AreEvenBetweenFrames) {
  rig.walk(0, 30, 5, 20);
  const Cues steps = after(rig.plays(), 1);
  ASSERT_GT(steps.size(), 10U);
  for (std::size_t i = 1; i < steps.size(); ++i)
    EXPECT_NEAR(steps[i].time - steps[i - 1].time, 1.425 / 5, 0.002);
}

TEST_F(Footsteps, CrossAShiftOfOriginUnchanged) {
  Rig plain(plain_bank(), without_mixer());
  plain.walk(0, 20);
  rig.walk(0, 10);
  thud_shift_origin(rig, {-5000, 0, 0});
  rig.walk(-4990, -4980);
  ASSERT_EQ(rig.plays().size(), plain.plays().size());
  EXPECT_NEAR(rig.plays().back().time, plain.plays().back().time, 1e-4);
  EXPECT_NEAR(rig.plays().back().position.x, plain.plays().back().position.x - 5000, 1e-6);
}

TEST(RemotePlayer, WalksEvenlyOnJitteryTenHertzPositions) {
  for (const bool repeats_positions : {false, true}) {
    Rig rig(plain_bank(), without_mixer());
    rig.walker.ground_object = THUD_NO_KEY;
    Random random(7);
    thud_pos known{};
    for (int frame = 0, next = 0; frame < 1200; ++frame) {
      const bool arrives = frame == next;
      if (arrives) {
        known = {2 * frame * kFrame + random.between(-0.06F, 0.06F), 0, random.between(-0.05F, 0.05F)};
        next += 5 + static_cast<int>(3 * random.unit());
      }
      if (arrives || repeats_positions) rig.report(known);
      rig.update();
    }
    const Cues steps = after(rig.plays(), 1.5);
    EXPECT_NEAR(count_of(rig.plays()), 40 / 0.85, 2);
    for (std::size_t i = 1; i < steps.size(); ++i)
      EXPECT_NEAR(steps[i].time - steps[i - 1].time, 0.425, 0.06);
    rig.wait(3);
    EXPECT_THAT(after(rig.plays(), 20.4), IsEmpty()) << "it walks on after its last report";
  }
}

TEST_F(Footsteps, AreSilentWhileTremblingAtAWall) {
  for (int frame = 0; frame < 600; ++frame) stand(1, {0.03 * (frame % 2), 0, 0});
  EXPECT_THAT(rig.plays(), IsEmpty());
}

TEST_F(Footsteps, AreSilentOnAPlatformThatTurnsOrReverses) {
  for (int frame = 0; frame < 600; ++frame) {
    const double angle = 2 * frame * kFrame;
    rig.walker.ground_velocity = {static_cast<float>(-10 * std::sin(angle)), 0,
                                  static_cast<float>(10 * std::cos(angle))};
    stand(1, {5 * std::cos(angle), 0, 5 * std::sin(angle)});
  }
  rig.walker.id = 2;
  for (int frame = 0, x = 0; frame < 600; ++frame) {
    const int way = frame / 20 % 2 == 0 ? 1 : -1;
    rig.walker.ground_velocity = {6.0F * static_cast<float>(way), 0, 0};
    stand(1, {0.1 * x, 0, 0});
    x += way;
  }
  EXPECT_THAT(rig.plays(), IsEmpty());
}

TEST_F(Footsteps, AreSilentOnSpawnAndTeleport) {
  stand(10, {50, 3, 0});
  stand(10, {90, 0, 0});
  rig.walker.teleported = true;
  stand(1, {91.5, 0, 0});
  rig.walker.teleported = false;
  stand(10, {91.5, 0, 0});
  rig.report({91.5, 1, 0}, false);
  rig.update();
  stand(10, {91.5, -40, 0});
  EXPECT_THAT(rig.plays(), IsEmpty());
}

TEST_F(Footsteps, OweNothingAfterAJumpAndGoOn) {
  rig.walk(0, 10, 5);
  const double left = rig.time;
  thud_walker_jump(rig, 1);
  for (int frame = 1; frame < 60; ++frame) {
    const double t = frame * kFrame;
    rig.report({10 + 5 * t, 9.81 / 2 * t * (1 - t), 0}, false);
    rig.update();
  }
  rig.walk(15, 18.5, 5);
  const Cues later = after(rig.plays(), left - 1e-6);
  ASSERT_THAT(each(later, &Cue::kind_text), ElementsAre("jump", "land", "step", "step"));
  EXPECT_NEAR(later[1].speed, 4.9, 0.1);
  EXPECT_NEAR(later[2].time - later[1].time, 1.425 / 5, 0.03);
}

TEST_F(Footsteps, KeepTheirRhythmDownStairsAndOverAFlickeringFlag) {
  double y = 0;
  double falling = 0;
  for (int frame = 0; frame < 600; ++frame) {
    const double x = 2 * frame * kFrame;
    const double stair = -0.17 * std::floor(x / 0.5);
    falling = y > stair ? falling + 9.81 * kFrame : 0;
    y = std::max(y - falling * kFrame, stair);
    rig.report({x, y, 0}, y == stair && frame % 7 != 0);
    rig.update();
  }
  EXPECT_THAT(rig.kinds(), Each("step"));
  EXPECT_NEAR(count_of(rig.plays()), 20 / 0.85, 3);
}

TEST_F(Footsteps, LandLouderFromHigher) {
  for (const double speed : {4.0, 9.0, 15.0}) {
    rig.walker.id += 1;
    rig.fall(speed);
    EXPECT_NEAR(rig.plays("land").back().gain, 0.6 + 0.4 * (speed - 3) / 12, 0.01);
  }
}

TEST_F(Footsteps, SoundOnceForEachStepOfAnyBlend) {
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  expect_property(150, [&] {
    std::vector<float> weights(any_int(1, 3));
    float total = 0;
    for (float& weight : weights) total += weight = static_cast<float>(any_between(0.02, 1));
    const std::size_t before = rig.plays().size();
    stand(8);
    for (const float weight : weights) {
      rig.foot(before % 2, weight / total);
      stand(any_int(0, 3));
    }
    stand(8);
    RC_ASSERT(rig.plays().size() == before + 1);
  });
}

TEST_F(Footsteps, IgnoreAFaintClipThatIsOutOfStep) {
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  for (std::uint32_t step = 0; step < 6; ++step) {
    rig.foot(step % 2, 0.85F);
    stand(15);
    rig.foot((step + 1) % 2, 0.15F);
    stand(15);
  }
  EXPECT_THAT(rig.plays(), SizeIs(6));
}

TEST_F(Footsteps, TakeOneDriveOrTheOther) {
  rig.foot(0);
  stand(2);
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  rig.walk(0, 5);
  for (int frame = 0; frame < 30; ++frame) {
    rig.report({5, 1, 0}, false);
    rig.update();
  }
  rig.foot(1);
  rig.update();
  EXPECT_THAT(rig.plays(), IsEmpty());
  EXPECT_THAT(rig.reasons(), ElementsAre("other_drive", "in_the_air"));
}

TEST_F(Footsteps, TakeAControllersOwnEvents) {
  rig.walker.drive = THUD_DRIVE_EVENTS;
  rig.fall(9);
  Foot foot;
  foot.walker = 1;
  foot.speed = 8;
  thud_foot_report(rig, &foot);
  stand(10);
  foot.loudness = 0.25F;
  thud_foot_report(rig, &foot);
  stand(10);
  thud_walker_land(rig, 1, -9);
  stand(1);
  ASSERT_THAT(rig.kinds(), ElementsAre("step", "step", "land"));
  EXPECT_FLOAT_EQ(rig.plays()[0].gain, 1);
  EXPECT_FLOAT_EQ(rig.plays()[1].gain, 0.25F);
  EXPECT_FLOAT_EQ(rig.plays()[2].gain, 0.8F);
}

TEST_F(Footsteps, FollowAGaitPhaseOnFourHooves) {
  rig.tag(kFloor, "shod");
  rig.walker.type = "Horse";
  rig.walker.drive = THUD_DRIVE_PHASE;
  for (int frame = 0; frame < 125; ++frame) {
    rig.walker.phase = 0.1F + static_cast<float>(frame) / 60 + (frame % 2 == 0 ? 0.02F : -0.02F);
    stand(1);
  }
  std::vector<int> feet;
  for (const Cue& step : rig.plays()) feet.push_back(step.foot);
  EXPECT_THAT(feet, ElementsAre(1, 2, 3, 0, 1, 2, 3, 0));
  const Cue step = rig.plays().front();
  EXPECT_EQ(step.clip_text, "200_0.1");
  EXPECT_EQ(step.bus_text, "animals");
  EXPECT_GT(step.gain, 0.55F * 1.9F);
  EXPECT_LT(step.pitch, 0.75F);
}

TEST_F(Footsteps, FindEachFootsOwnGround) {
  flood("water", {{-1, -1, 0.1}, {100, 0.05, 1}});
  rig.walker.type = "wide";
  rig.walk(0, 4);
  for (const Cue& step : rig.plays()) EXPECT_EQ(step.surface_text, step.foot == 1 ? "water" : "stone");

  rig.tag(7, "metal");
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  stand(30, {4, 0, 0});
  Foot foot;
  foot.walker = 1;
  foot.has_position = true;
  foot.position = {4.5, 0, -1};
  foot.ground_object = 7;
  thud_foot_report(rig, &foot);
  stand(1, {4, 0, 0});
  EXPECT_EQ(rig.plays().back().surface_text, "metal");
  EXPECT_EQ(rig.plays().back().position.x, 4.5);
}

TEST_F(Footsteps, AreQuieterAndShorterWhenSneaking) {
  rig.tag(kFloor, "shod");
  rig.walker.stance = THUD_STANCE_SNEAK;
  rig.walk(0, 12, 1);
  EXPECT_NEAR(count_of(rig.plays()), 12 / (0.85 * 0.7), 1.5);
  EXPECT_FLOAT_EQ(rig.plays().back().gain, 0.55F * 0.25F);
  EXPECT_EQ(rig.plays().back().clip_text, "300_0.1");
  EXPECT_FLOAT_EQ(rig.of(THUD_CUE_NOISE).back().radius, 10 * 0.55F * 0.25F);
}

TEST_F(Footsteps, OfTheFirstPersonAreNeverFarOrPanned) {
  rig.walker.type = "player";
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  rig.foot(0);
  stand(1, {1e9, 0, 0});
  ASSERT_THAT(rig.plays(), SizeIs(1));
  EXPECT_FALSE(rig.plays()[0].panned);
  EXPECT_FLOAT_EQ(rig.plays()[0].gain, 0.3F);
}

TEST_F(Footsteps, ScuffOnlyAtASharpStopOrTurnFromARun) {
  rig.walk(0, 5, 2);
  stand(30, {5, 0, 0});
  EXPECT_THAT(rig.plays("scuff"), IsEmpty());
  rig.walk(5, 15, 6);
  rig.walk(15, 5, 6);
  stand(60, {5, 0, 0});
  EXPECT_THAT(rig.plays("scuff"), SizeIs(2));
}

TEST_F(Footsteps, WadeByDepthAndClimbByHeight) {
  flood("deep", {{0, -1, -1}, {10, 0.1, 1}});
  rig.walk(0, 3);
  flood("deep", {{0, -1, -1}, {10, 0.7, 1}});
  rig.walk(3, 6);
  thud_volume_remove(rig, 0);
  rig.walker.climbing = true;
  for (int frame = 0; frame < 210; ++frame) {
    rig.report({6, frame * kFrame, 0}, false);
    rig.update();
  }
  EXPECT_THAT(runs(rig.kinds()), ElementsAre("step", "wade", "climb"));
  EXPECT_NEAR(count_of(rig.plays("climb")), 10, 1);
}

TEST_F(Footsteps, MakeNoSecondSoundWhenResimulated) {
  for (int frame = 0; frame < 600; ++frame) {
    thud_set_resimulating(rig, true);
    for (int again = std::max(frame - 8, 0); again < frame && frame % 5 == 0; ++again) {
      rig.report({2 * again * kFrame, 0, 0});
      thud_walker_jump(rig, 1);
      thud_physics_step(rig, kFrame);
    }
    thud_set_resimulating(rig, false);
    rig.report({2 * frame * kFrame, 0, 0});
    thud_physics_step(rig, kFrame);
    rig.update();
  }
  EXPECT_THAT(rig.kinds(), Each("step"));
  EXPECT_NEAR(count_of(rig.plays()), 20 / 0.85, 1);
}

TEST_F(Footsteps, FollowEitherClockBesidePhysicsSteps) {
  for (int frame = 1, steps = 0; frame <= 1440; ++frame) {
    rig.walker.id = 1;
    rig.walker.clock = THUD_CLOCK_PHYSICS;
    for (; steps < frame * 50 / 144; ++steps) {
      rig.report({5 * steps / 50.0, 0, 0});
      thud_physics_step(rig, 1 / 50.0);
    }
    rig.walker.id = 2;
    rig.walker.clock = THUD_CLOCK_FRAME;
    rig.report({5 * frame / 144.0, 0, 0});
    rig.update(1 / 144.0);
  }
  for (const thud_key id : {1, 2})
    EXPECT_NEAR(std::ranges::count(rig.plays("step"), id, &Cue::source), 50 / 1.425, 1.5);
}

TEST(Units, OfCentimetresWithZUpGiveTheSameSteps) {
  Config config = without_mixer();
  config.metres_per_unit = 0.01F;
  config.up_axis = THUD_UP_Z;
  Rig rig(plain_bank(), config);
  for (int frame = 0; frame < 600; ++frame) {
    rig.report({0, 500 * frame * kFrame, 0});
    rig.update();
  }
  EXPECT_NEAR(count_of(rig.plays()), 50 / 1.425, 1.5);
  EXPECT_NEAR(rig.of(THUD_CUE_NOISE).back().radius, 775, 1);
}

TEST(Guards, HearTheSameOnAServerWithNoAudio) {
  const std::string text =
      plain_bank("[surfaces.loud]\nnoise_radius = 20\nstep = { clips = ['1_1', '2_1'], distance = [1, 2] }");
  Rig client(text);
  Rig server(text, without_mixer());
  thud_engine_set_bank(server, bank_of(text, false).get());
  for (Rig* rig : {&client, &server}) {
    rig->tag(kFloor, "loud");
    rig->walk(0, 30, 8);
  }
  const Cues noises = server.of(THUD_CUE_NOISE);
  EXPECT_EQ(lines_of(noises), lines_of(client.of(THUD_CUE_NOISE)));
  EXPECT_GT(noises.size(), 5 * server.plays().size());
  const Cue& last = noises.back();
  EXPECT_NEAR(thud_noise_level(&last, {last.position.x, 0, 5}), 0.75, 1e-3);
  EXPECT_EQ(thud_noise_level(&last, {last.position.x, 0, 21}), 0);
}

}  // namespace
}  // namespace thud::test
