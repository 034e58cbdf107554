// Characters as real controllers move them: stairs, hills, lifts, hops, flight and slides.
#include "runtime/footstep/course.hpp"
#include "support/property.hpp"

namespace thud::test {
namespace {

struct Movement : testing::Test {
  Rig rig{plain_bank(R"(
    scuff.clips = "440_0.1"
    [walkers]
    tiny = { speed = [0.17, 0.67], step_length = [0.07, 0.17] }
    giant = { speed = [16, 64], step_length = [8.5, 20] }
    half = { scale = 0.5 }
  )"),
          without_mixer()};

  void move_at(thud_pos velocity, double seconds, bool grounded) {
    for (int frame = 0; frame < seconds / kFrame - 0.5; ++frame) {
      const thud_pos at = rig.walker.position;
      rig.report({at.x + velocity.x * kFrame, at.y + velocity.y * kFrame, at.z + velocity.z * kFrame},
                 grounded);
      rig.update();
    }
  }
};

TEST(Descents, SoundAsStepsOnAnyStairsOrHill) {
  expect_property(80, [] {
    const double speed = any_between(1.5, 8);
    const double slope = any_between(0.1, 0.7);
    const bool is_stairs = any_int(0, 1) == 1;
    Controller controller{is_stairs ? stairs(-0.18, 0.18 / std::max(slope, 0.5)) : hill(-slope),
                          any_between(9.81, 30)};
    controller.run(speed, 5);
    Rig rig(plain_bank(), without_mixer());
    play(rig, controller.frames);
    // Only the first touchdown on stairs can be mistaken for the foot of a ledge.
    RC_ASSERT(rig.plays("land").size() <= (is_stairs ? 1U : 0U));
    const double on_the_level = 5 * speed / (0.85 + 1.15 * std::max(speed - 2, 0.0) / 6);
    RC_ASSERT(count_of(rig.plays("step")) > 0.55 * on_the_level);
    RC_ASSERT(count_of(rig.plays("step")) < 1.3 * on_the_level);
  });
}

TEST_F(Movement, KeepsAnEvenRhythmDownAShootersStairs) {
  Controller controller{stairs(-0.18, 0.3), 20};
  controller.run(4, 5);
  play(rig, controller.frames);
  EXPECT_THAT(rig.kinds(), Each("step"));
  EXPECT_THAT(gaps_of(after(rig.plays(), 1)), Each(testing::DoubleNear(1.233 / 4, 0.04)));
}

TEST_F(Movement, LandsAfterRunningOffALedgeOrJumpingDownAHill) {
  Controller ledge{[](double x) { return x < 3 ? 0 : -1.5; }};
  ledge.run(7, 2);
  play(rig, ledge.frames);
  ASSERT_THAT(rig.plays("land"), SizeIs(1));
  EXPECT_NEAR(rig.plays("land")[0].speed, std::sqrt(2 * 9.81 * 1.5), 0.15);
  EXPECT_NEAR(rig.plays("land")[0].time, 3.0 / 7 + std::sqrt(3 / 9.81), 0.06);

  rig.walker.id = 2;
  Controller leap{hill(-0.3)};
  leap.run(4, 0.1);
  leap.run(4, kFrame, 4);
  leap.run(4, 2);
  play(rig, leap.frames);
  EXPECT_THAT(rig.plays("land"), SizeIs(2));
}

TEST_F(Movement, HopsTheSameInAnyLift) {
  Controller hop;
  hop.run(0, 0.5);
  hop.run(0, kFrame, 4.5);
  hop.run(0, 1.5);
  for (const double lift : {0.0, 4.0, -4.0, -12.0}) {
    ++rig.walker.id;
    rig.cues.clear();
    for (std::size_t index = 0; index < hop.frames.size(); ++index) {
      const Frame& frame = hop.frames[index];
      if (frame.jumps) thud_walker_jump(rig, rig.walker.id);
      rig.walker.ground_velocity.y = frame.grounded ? static_cast<float>(lift) : 0;
      rig.report({0, frame.position.y + lift * static_cast<double>(index) * kFrame, 0}, frame.grounded);
      rig.update();
    }
    ASSERT_THAT(rig.kinds(), ElementsAre("jump", "land")) << lift;
    EXPECT_NEAR(rig.plays().back().speed, 4.45, 0.15) << lift;
  }
}

TEST_F(Movement, LandsByTheSpeedRelativeToTheGroundThatItReaches) {
  for (const float lift : {3.0F, -7.0F}) {
    ++rig.walker.id;
    rig.walker.ground_velocity = {};
    move_at({0, -8, 0}, 0.5, false);
    rig.walker.ground_velocity.y = lift;
    move_at({0, lift, 0}, 0.5, true);
    EXPECT_NEAR(rig.plays().back().speed, 8 + lift, 0.1);
  }
  EXPECT_THAT(rig.kinds(), ElementsAre("land", "step"));
}

TEST_F(Movement, ForgetsAFallThatFlightHasStopped) {
  for (const thud_pos pause : {thud_pos{}, thud_pos{2, 0, 0}, thud_pos{0, -0.4, 0}, thud_pos{0, 1, 0}}) {
    ++rig.walker.id;
    move_at({0, -15, 0}, 1, false);
    move_at(pause, 0.5, false);
    move_at({}, 0.5, true);
  }
  // Only the walker that went on sinking has anything to land from.
  ASSERT_THAT(rig.kinds(), ElementsAre("step"));
  EXPECT_NEAR(rig.plays()[0].speed, 0.4, 0.05);
}

TEST_F(Movement, LandsThoughTheGroundedFlagIsAFrameLate) {
  move_at({0, -10, 0}, 0.5, false);
  move_at({0, -1, 0}, kFrame, false);
  move_at({}, 0.5, true);
  ASSERT_THAT(rig.kinds(), ElementsAre("land"));
  EXPECT_NEAR(rig.plays()[0].speed, 10, 0.1);
}

TEST(Hops, AreAllHeardAtAnyRateOfReports) {
  expect_property(60, [] {
    const double slope = any_int(0, 1) * any_between(-0.3, 0.12);
    Controller controller{hill(slope), any_between(10, 25)};
    controller.run(0, 0.5);
    controller.run(any_between(0, 7), 6, any_between(4.5, 6));
    controller.run(0, 2);
    Rig rig(plain_bank(), without_mixer());
    play(rig, controller.frames, any_int(1, 5));
    const auto jumps = static_cast<std::size_t>(std::ranges::count(controller.frames, true, &Frame::jumps));
    RC_ASSERT(rig.plays("jump").size() == jumps);
    RC_ASSERT(slope != 0 || rig.plays("land").size() == jumps);
  });
}

TEST_F(Movement, MakesNoSoundOfASecondJumpInMidAir) {
  Controller controller;
  controller.run(3, 0.1);
  controller.run(3, kFrame, 5);
  controller.run(3, 0.5);
  controller.rise = 5;
  controller.run(3, 2);
  controller.frames[37].jumps = true;
  play(rig, controller.frames);
  EXPECT_THAT(rig.plays("jump"), SizeIs(1));
  EXPECT_THAT(rig.plays("land"), SizeIs(1));
  EXPECT_THAT(rig.reasons(), ElementsAre("in_the_air"));
}

TEST_F(Movement, HasStepsAllRoundASmallPlanet) {
  constexpr double kRadius = 5;
  for (int frame = 0; frame < 1200; ++frame) {
    const double angle = 2 * frame * kFrame / kRadius;
    const thud_pos at{kRadius * std::sin(angle), kRadius * std::cos(angle), 0};
    rig.walker.up = {static_cast<float>(at.x), static_cast<float>(at.y), 0};
    rig.report(at);
    rig.update();
  }
  EXPECT_THAT(rig.kinds(), Each("step"));
  EXPECT_THAT(gaps_of(after(rig.plays(), 0.5)), Each(testing::DoubleNear(0.425, 0.002)));
}

TEST_F(Movement, TakesItsThresholdsFromTheWalkerType) {
  rig.walker.type = "tiny";
  move_at({0.17, 0, 0}, 5, true);
  EXPECT_NEAR(count_of(rig.plays()), 0.85 / 0.07, 1);
  rig.cues.clear();
  move_at({}, 0.5, true);
  move_at({0, -0.5, 0}, 4 * kFrame, false);
  move_at({}, 0.5, true);
  EXPECT_THAT(rig.plays(), SizeIs(1)) << "a drop of 3 cm is a landing for a mouse";

  rig.cues.clear();
  rig.walker.id = 2;
  rig.walker.type = "giant";
  Controller giant{[](double x) { return stairs(-1.8, 15, 10)(std::min(x, 80.0)); }};
  giant.run(1, 2);
  giant.run(16, 8);
  giant.run(0, 2);
  play(rig, giant.frames);
  EXPECT_THAT(rig.kinds(), Each("step"))
      << "its stairs are no landings, and stopping from its walk is no scuff";
  EXPECT_GT(rig.plays().front().time, 2) << "1 m/s is standing for a giant";
}

TEST_F(Movement, MultipliesTheScalesOfTheTypeAndTheReport) {
  rig.walker.type = "half";
  rig.walker.scale = 0.2F;
  move_at({0.2, 0, 0}, 5, true);
  EXPECT_THAT(gaps_of(rig.plays()), testing::AllOf(SizeIs(11), Each(testing::DoubleNear(0.425, 0.01))));
  EXPECT_LT(rig.plays().back().gain, 0.2F);
  rig.walker.scale = 0;
  EXPECT_EQ(thud_walker_report(rig, &rig.walker), THUD_ERROR_ARGUMENT);
}

TEST_F(Movement, SlidesWithOneLoopOfEachGroundAndNoSteps) {
  rig.tag(5, "metal");
  move_at({5, 0, 0}, 1, true);
  rig.cues.clear();
  rig.walker.sliding = true;
  move_at({5, 0, 0}, 1, true);
  rig.walker.ground_object = 5;
  move_at({2, -2, 0}, 1, false);
  ASSERT_THAT(rig.kinds(), ElementsAre("slide", "slide"));
  EXPECT_THAT(rig.surfaces(), ElementsAre("stone", "metal"));
  EXPECT_EQ(rig.plays()[0].source_type, THUD_SOURCE_WALKER);
  EXPECT_NEAR(rig.of(THUD_CUE_SET).back().speed, std::hypot(2, 2), 0.05);

  rig.walker.sliding = false;
  move_at({2, 0, 0}, 1, true);
  EXPECT_THAT(rig.of(THUD_CUE_STOP), SizeIs(2));
  EXPECT_THAT(rig.plays("step"), SizeIs(2));
}

TEST_F(Movement, EndsItsSlideWhenItIsRemovedOrNoLongerReported) {
  rig.walker.sliding = true;
  move_at({5, 0, 0}, 0.5, true);
  thud_engine_set_bank(rig, bank_of(plain_bank()).get());
  move_at({5, 0, 0}, 0.5, true);
  thud_walker_remove(rig, rig.walker.id);
  rig.wait(0.5);
  EXPECT_EQ(rig.stats().voices, 0U);
  move_at({5, 0, 0}, 0.5, true);
  EXPECT_EQ(rig.stats().voices, 1U);
  rig.wait(0.5);
  EXPECT_EQ(rig.stats().voices, 0U);
}

TEST_F(Movement, FindsASlideDownASteepSlopeButNotInAFall) {
  move_at({2, -4, 0}, 2, true);
  EXPECT_THAT(rig.kinds(), ElementsAre("slide"));

  // A remote player is always reported as grounded.
  rig.walker.id = 2;
  for (int frame = 0; frame < 120; ++frame) {
    const double time = frame * kFrame;
    rig.report({4 * time, -4.9 * time * time, 0});
    rig.update();
  }
  EXPECT_THAT(rig.plays("slide"), SizeIs(1));
}

// A change of the frame of reference and of the walker's size, which must not change what is heard.
struct Transform {
  double yaw = 0;
  double roll = 0;
  thud_pos velocity{};
  double scale = 1;

  thud_pos turned(thud_pos p) const {
    const thud_pos q{p.x * std::cos(yaw) + p.z * std::sin(yaw), p.y,
                     p.z * std::cos(yaw) - p.x * std::sin(yaw)};
    return {q.x * std::cos(roll) - q.y * std::sin(roll), q.x * std::sin(roll) + q.y * std::cos(roll), q.z};
  }

  Cues heard(Frames frames, thud_drive drive) const {
    const auto vec = [](thud_pos p) {
      return thud_vec{static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
    };
    double time = 0;
    const auto place = [&](thud_pos& p) {
      const thud_pos q = turned(p);
      p = {scale * q.x + velocity.x * time, scale * q.y + velocity.y * time, scale * q.z + velocity.z * time};
    };
    for (Frame& frame : frames) {
      place(frame.position);
      std::ranges::for_each(frame.feet, place);
      time += kFrame;
    }
    Rig rig(plain_bank("scuff.clips = '440_0.1'"), without_mixer());
    rig.walker.drive = drive;
    rig.walker.up = vec(turned({0, 1, 0}));
    rig.walker.scale = static_cast<float>(scale);
    rig.walker.ground_velocity = vec(velocity);
    play(rig, frames);
    // Sounds that start together come in the order of their loudness, which does change with the scale.
    Cues plays = rig.plays();
    std::ranges::sort(plays, {},
                      [](const Cue& cue) { return std::tuple(cue.time, cue.foot, cue.kind_text); });
    return plays;
  }
};

TEST(AWholeWalk, SoundsTheSameTurnedMovingAndScaled) {
  expect_property(100, [] {
    // The course is a floor, stairs, a floor, a ledge and a hill.
    const double ledge = any_between(0.5, 4);
    const double slope = any_between(0.1, 0.6);
    const Floor floor = [=](double x) {
      return stairs(-0.18, 0.31, 6.05)(std::min(x, 10.0)) - (x > 14.05 ? ledge : 0) + hill(-slope, 24.05)(x);
    };
    Controller controller{floor, any_between(9, 25)};
    controller.run(any_between(1, 3), 1);
    controller.run(2, kFrame, any_between(3, 6));
    controller.run(0, 1.5);
    while (controller.x < 30) controller.run(any_between(1, 7), 1);
    controller.run(any_between(2, 5), 1, 0, true);
    controller.run(any_between(1, 4), 2, any_between(4, 6));
    const thud_drive drive = any_int(0, 1) == 0 ? THUD_DRIVE_DISTANCE : THUD_DRIVE_FEET;
    if (drive == THUD_DRIVE_FEET) Legs().animate(controller.frames, floor);

    const Transform transform{any_between(0, 6.28),
                              any_between(0, 6.28),
                              {any_between(-10, 10), any_between(-10, 10), any_between(-10, 10)},
                              std::pow(10, any_between(-1.3, 1.3))};
    const Cues plain = Transform().heard(controller.frames, drive);
    const Cues changed = transform.heard(controller.frames, drive);
    RC_ASSERT(plain.size() > 15);
    RC_ASSERT(each(changed, &Cue::kind_text) == each(plain, &Cue::kind_text));
    RC_ASSERT(feet_of(changed) == feet_of(plain));
    for (std::size_t index = 0; index < plain.size(); ++index) {
      RC_ASSERT(std::abs(changed[index].time - plain[index].time) < 0.001);
      RC_ASSERT(std::abs(changed[index].speed - plain[index].speed) < 0.01);
    }
  });
}

}  // namespace
}  // namespace thud::test
