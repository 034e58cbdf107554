// Steps from the feet's positions, blends without weights, gaits and gear.
#include "runtime/footstep/course.hpp"
#include "support/property.hpp"

namespace thud::test {
namespace {

struct TrackedFeet : testing::Test {
  Rig rig{plain_bank("scuff.clips = '440_0.1'\n[surfaces.mud]\nbase = 'stone'\nlift.clips = '440_0.1'"),
          without_mixer()};

  void SetUp() override { rig.walker.drive = THUD_DRIVE_FEET; }

  // The walker stands, and its left foot goes in a straight line to `to`.
  void move_foot(thud_pos to, double seconds) {
    const thud_pos from = foot;
    const int frames = static_cast<int>(std::lround(seconds / kFrame));
    for (int frame = 1; frame <= frames; ++frame) {
      const double share = static_cast<double>(frame) / frames;
      foot = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, 0};
      play(rig, {{.feet = {foot}}});
    }
  }

  thud_pos foot{};
};

TEST(Plants, AreFoundWhenTheWalkerOutrunsItsClip) {
  expect_property(40, [] {
    const double speed = any_between(4, 9);
    const double cycle_seconds = any_between(0.6, 1.1);
    const Legs legs{2, speed * cycle_seconds, any_between(0.1, 0.25), any_between(0.5, 0.85)};
    Frames frames;
    for (int frame = 0; frame < 420; ++frame) frames.push_back({{speed * frame * kFrame, 0, 0}});
    legs.animate(frames, hill(0));
    Rig rig(plain_bank(), without_mixer());
    rig.walker.drive = THUD_DRIVE_FEET;
    play(rig, frames);
    const Cues steps = after(rig.plays(), 2);
    RC_ASSERT(std::abs(count_of(steps) - 2 * 5 / cycle_seconds) <= 1);
    for (const double gap : gaps_of(steps)) RC_ASSERT(std::abs(gap - cycle_seconds / 2) < 0.06);
  });
}

TEST(Plants, AreFoundForAnyLegsOnAnySlope) {
  expect_property(80, [] {
    const double speed = any_between(0.8, 4);
    const double cycle_seconds = any_between(0.6, 1.1);
    const Legs legs{2 * any_int(1, 4), speed * cycle_seconds, any_between(0.05, 0.25),
                    any_between(-0.5, 0.5)};
    const Floor floor = hill(any_between(-0.5, 0.5), -100);
    Frames frames;
    for (int frame = 0; frame < 360; ++frame)
      frames.push_back({{speed * frame * kFrame, floor(speed * frame * kFrame), 0}});
    legs.animate(frames, floor);
    Rig rig(plain_bank("scuff.clips = '440_0.1'"), without_mixer());
    rig.walker.drive = THUD_DRIVE_FEET;
    play(rig, frames);

    for (int foot = 0; foot < legs.count; ++foot) {
      Cues steps = after(rig.plays(), 1);
      std::erase_if(steps, [&](const Cue& step) { return step.foot != foot; });
      RC_ASSERT(std::abs(count_of(steps) - 5 / cycle_seconds) <= 1);
      for (const Cue& step : steps) {
        RC_ASSERT(step.kind_text == "step");
        RC_ASSERT(std::abs(std::remainder(legs.phase_of(foot, speed * step.time), 1.0)) * cycle_seconds <
                  0.06);
      }
    }
  });
}

TEST_F(TrackedFeet, LiftAndPlantButNotWhileHeldUpOrSwaying) {
  rig.tag(kFloor, "mud");
  for (int sway = 0; sway < 6; ++sway) move_foot({0.02 * (sway % 2), 0, 0}, 0.1);
  EXPECT_THAT(rig.plays(), IsEmpty());
  move_foot({0, 0.3, 0}, 0.2);
  move_foot(foot, 0.5);
  move_foot({0.4, 0.3, 0}, 0.2);
  move_foot(foot, 0.5);
  EXPECT_THAT(rig.kinds(), ElementsAre("lift"));
  move_foot({0.4, 0, 0}, 0.2);
  const double planted = rig.time;
  move_foot(foot, 0.5);
  ASSERT_THAT(rig.kinds(), ElementsAre("lift", "step"));
  EXPECT_NEAR(rig.plays().back().time, planted, 0.02);
  EXPECT_EQ(rig.plays().back().position.x, 0.4);
}

TEST_F(TrackedFeet, ScuffOnceWhenDragged) {
  move_foot(foot, 0.2);
  move_foot({0.6, 0, 0}, 0.5);
  move_foot(foot, 0.5);
  EXPECT_THAT(rig.kinds(), ElementsAre("scuff"));
}

TEST_F(TrackedFeet, FindThePuddleUnderTheAnkle) {
  Volume puddle;
  puddle.surface = "water";
  puddle.box = {{-9, -1, 0}, {99, 0.02, 1}};
  thud_volume_set(rig, &puddle);
  Controller controller;
  controller.run(1.5, 3);
  Legs().animate(controller.frames, controller.floor);
  play(rig, controller.frames);
  ASSERT_GE(rig.plays().size(), 5U);
  for (const Cue& step : rig.plays()) EXPECT_EQ(step.surface_text, step.foot == 1 ? "water" : "stone");
}

TEST_F(TrackedFeet, FollowAPoseThatIsHeldAndFallBackOnDistanceWithoutOne) {
  Controller controller;
  controller.run(2, 12);
  Legs().animate(controller.frames, controller.floor);
  // The pose changes at 20 Hz for four seconds, is frozen for four, and is then not reported.
  for (std::size_t index = 1; index < controller.frames.size(); ++index) {
    Frame& frame = controller.frames[index];
    if (index >= 480) {
      frame.feet.clear();
    } else if (index >= 240 || index % 3 != 0) {
      frame.feet = controller.frames[index - 1].feet;
      for (thud_pos& held : frame.feet) held.x += 2 * kFrame;
    }
  }
  play(rig, controller.frames);
  EXPECT_THAT(rig.kinds(), Each("step"));
  Cues animated = rig.plays();
  std::erase_if(animated, [](const Cue& step) { return step.time > 4; });
  EXPECT_THAT(gaps_of(animated), testing::AllOf(SizeIs(9), Each(testing::DoubleNear(0.375, 0.03))));
  EXPECT_THAT(gaps_of(after(rig.plays(), 4.2)),
              testing::AllOf(SizeIs(17), Each(testing::DoubleNear(0.425, 0.001))));
}

TEST_F(TrackedFeet, FallBackOnDistanceWhenTheyMoveButAreNeverPlanted) {
  rig.walker.drive = THUD_DRIVE_FEET;
  for (int frame = 0; frame < 240; ++frame) {
    const double x = 6 * frame * kFrame;
    rig.report({x, 0, 0});
    Foot shuffling;
    shuffling.walker = rig.walker.id;
    shuffling.planted = false;
    shuffling.has_position = true;
    for (; shuffling.foot < 2; ++shuffling.foot) {
      shuffling.position = {x + (shuffling.foot == 0 ? 0.4 : -0.4) * std::sin(frame / 5.0), 0.1, 0};
      thud_foot_report(rig, &shuffling);
    }
    rig.update();
  }
  const Cues steps = rig.plays("step");
  ASSERT_THAT(steps, SizeIs(testing::Ge(11)));
  EXPECT_LT(steps[0].time, 0.9);
  EXPECT_THAT(gaps_of(steps), Each(testing::DoubleNear(0.27, 0.01)));
}

struct Clip {
  double step_seconds;
  double first;
};

// Plays clips whose events all have the weight 1, and returns the steps.
Cues blend_without_weights(const std::vector<Clip>& clips, double speed, bool names_feet) {
  Rig rig(plain_bank(), without_mixer());
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  for (int frame = 0; frame < 600; ++frame) {
    rig.report({speed * frame * kFrame, 0, 0});
    for (const Clip& clip : clips) {
      const auto count = [&](int at) {
        return static_cast<std::uint32_t>((at * kFrame + clip.first) / clip.step_seconds);
      };
      if (count(frame + 1) > count(frame)) rig.foot(names_feet ? count(frame) % 2 : 0);
    }
    rig.update();
  }
  return rig.plays();
}

TEST(BlendsWithoutWeights, GiveOneClipsEvenRhythm) {
  expect_property(200, [] {
    const Clip walk{any_between(0.45, 0.6), any_between(0, 1.2)};
    const Clip run{any_int(0, 3) == 0 ? walk.step_seconds : any_between(0.25, 0.38), any_between(0, 1.2)};
    const std::vector<double> gaps =
        gaps_of(after(blend_without_weights({walk, run}, any_between(1, 6), true), 5));
    const auto [shortest, longest] = std::ranges::minmax(gaps);
    // A gap may be a tenth and a frame away from the clip's own, either way.
    RC_ASSERT(longest / shortest < 1.35);
    RC_ASSERT(shortest > 0.85 * run.step_seconds && longest < 1.15 * walk.step_seconds);
  });
}

TEST(BlendsWithoutWeights, AreThinnedEvenIfEveryEventIsFootZero) {
  const Cues steps = after(blend_without_weights({{0.5, 0.25}, {0.3, 0.15}}, 3, false), 2);
  EXPECT_THAT(gaps_of(steps), Each(testing::DoubleNear(0.3, 0.03)));
}

TEST(BlendsWithoutWeights, LoseNothingOfOneClipThatIsQuickOrLimps) {
  EXPECT_THAT(blend_without_weights({{0.16, 0.01}}, 1, true), SizeIs(62));
  EXPECT_THAT(blend_without_weights({{0.16, 0.01}}, 1, false), SizeIs(62));
  Rig rig(plain_bank(), without_mixer());
  rig.walker.drive = THUD_DRIVE_ANIMATION;
  for (std::uint32_t step = 0; step < 20; ++step) {
    rig.foot(step % 2);
    rig.walk(rig.time, rig.time + (step % 2 == 0 ? 0.2 : 0.6), 1);
  }
  EXPECT_THAT(rig.plays(), SizeIs(20));
}

struct Gaits : testing::Test {
  Rig rig{"", without_mixer()};

  // The last whole cycle of a horse at that speed, from its left hind foot to the same foot.
  Cues cycle_at(double speed) {
    rig.walker.type = "horse";
    rig.cues.clear();
    rig.walk(rig.walker.position.x, rig.walker.position.x + 4 * speed, speed);
    Cues steps = rig.of(THUD_CUE_NOISE, "step");
    while (steps.back().foot != 2) steps.pop_back();
    return {steps.end() - 5, steps.end()};
  }
};

TEST_F(Gaits, OfAHorseAreAWalkATrotAndAGallop) {
  using testing::DoubleNear;
  const auto beats = [](double cycle, double a, double b, double c, double d) {
    return ElementsAre(DoubleNear(a * cycle, 0.002), DoubleNear(b * cycle, 0.002),
                       DoubleNear(c * cycle, 0.002), DoubleNear(d * cycle, 0.002));
  };
  EXPECT_THAT(feet_of(cycle_at(1.5)), ElementsAre(2, 0, 3, 1, 2));
  EXPECT_THAT(gaps_of(cycle_at(1.5)), beats(1.2, 0.23, 0.27, 0.23, 0.27));
  EXPECT_THAT(feet_of(cycle_at(4)), ElementsAre(2, 1, 3, 0, 2));
  EXPECT_THAT(gaps_of(cycle_at(4)), beats(0.673, 0.02, 0.48, 0.02, 0.48));
  EXPECT_THAT(feet_of(cycle_at(12)), ElementsAre(2, 3, 0, 1, 2));
  EXPECT_THAT(gaps_of(cycle_at(12)), beats(0.483, 0.17, 0.13, 0.18, 0.52));
}

TEST_F(Gaits, PlaceTheFeetOfAPhaseToo) {
  rig.walker.type = "horse";
  rig.walker.drive = THUD_DRIVE_PHASE;
  for (int frame = 0; frame < 170; ++frame) {
    rig.walker.phase = static_cast<float>(frame) / 60;
    rig.report({12 * frame * kFrame, 0, 0});
    rig.update();
  }
  const Cues steps = after(rig.of(THUD_CUE_NOISE), 1.9);
  EXPECT_THAT(feet_of(steps), ElementsAre(2, 3, 0, 1));
  EXPECT_NEAR(steps[3].time - steps[0].time, 0.48, 0.002);
}

TEST(Gear, SoundsWithStepsJumpsAndLandingsButMakesNoNoiseOfItsOwn) {
  Rig rig(plain_bank(R"(
    [surfaces.keys.gear]
    clips = "900_0.1"
    [walkers.jailer]
    gear = { keys = -6 }
  )"));
  rig.walker.type = "jailer";
  Controller controller;
  controller.run(2, 0.3);
  controller.run(0, kFrame, 5);
  controller.run(0, 1.5);
  play(rig, controller.frames);
  ASSERT_THAT(rig.kinds(), ElementsAre("step", "gear", "jump", "gear", "land", "gear"));
  EXPECT_EQ(rig.plays()[1].surface_text, "keys");
  EXPECT_NEAR(rig.plays()[3].gain, 0.8 / 2, 0.01);
  EXPECT_THAT(rig.of(THUD_CUE_NOISE), SizeIs(3));
}

TEST(WalkerTypes, OfABankHideBuiltInOnesUnlessBasedOnThem) {
  Rig rig(
      "built_in = true\n[walkers]\ndog = { weight = 10 }\nhorse = { base = 'horse' }\npony = { base = "
      "'horse', scale = 0.7 }",
      without_mixer());
  for (const auto& [type, last_foot] : {std::pair("dog", 1), {"horse", 3}, {"pony", 3}}) {
    rig.cues.clear();
    ++rig.walker.id;
    rig.walker.type = type;
    rig.walk(0, 5);
    EXPECT_EQ(std::ranges::max(feet_of(rig.of(THUD_CUE_NOISE))), last_foot) << type;
  }
}

TEST(WalkerTypes, ExplainTheirMistakes) {
  const auto said = [](const std::string& walkers) {
    std::string messages;
    EXPECT_FALSE(try_bank("built_in = true\n[walkers]\n" + walkers, messages));
    return messages;
  };
  EXPECT_THAT(said("a = { base = 'hrose' }"), HasSubstr("did you mean \"horse\""));
  EXPECT_THAT(said("a = { base = 'b' }\nb = { base = 'a' }"), HasSubstr("circle"));
  EXPECT_THAT(said("a = { gear = { clth = 0 } }"), HasSubstr("did you mean \"cloth\""));
  EXPECT_THAT(said("a = { gaits.trot.footfalls = [0, 0.5, 0.5, 0] }"),
              HasSubstr("4 footfalls, but the walker has 2 feet"));
}

}  // namespace
}  // namespace thud::test
