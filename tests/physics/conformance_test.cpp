// What physics says should be heard, on each real engine.
#include "physics.hpp"
#include "scenes.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

using scenes::BodyDef;
using scenes::kGravity;

class Conformance : public testing::TestWithParam<std::string_view> {
 protected:
  void SetUp() override {
    if (!scenes::has_physics(GetParam())) GTEST_SKIP() << "not in this build";
    rebuild({});
  }

  void rebuild(const scenes::PhysicsSettings& settings) {
    world.reset();
    world = scenes::make_physics(GetParam(), rig, settings);
    rig.cues.clear();
  }

  scenes::Stage stage() const { return {rig, *world}; }

  void run(double seconds, float hz = 60) {
    for (long step = std::lround(seconds * hz); step > 0; --step) {
      world->step(1 / hz);
      rig.update(1 / hz);
    }
  }

  Rig rig{plain_bank("[surfaces.oak]\nbase = 'stone'\nmaterials = ['wood']"), without_mixer()};
  std::unique_ptr<scenes::Physics> world;
};

TEST_P(Conformance, ADroppedBallSoundsWhenAndAsHardAsItShould) {
  stage().floor("stone", -50, 50);
  for (const float height : {0.3F, 1.0F, 2.5F}) {
    const double dropped = rig.time;
    world->add({.material = "wood", .position = {3 * height, height + 0.25F, 0}, .mass = 1, .ball = true});
    run(1.5);
    const Cues heard = after(rig.plays(), dropped);
    ASSERT_THAT(heard, SizeIs(1)) << height;
    EXPECT_EQ(heard[0].surface_text + " on " + heard[0].other_text, "oak on stone");
    EXPECT_NEAR(heard[0].time - dropped, std::sqrt(2 * height / kGravity), 1.5 * kFrame);
    EXPECT_NEAR(heard[0].gain, 0.1 + 0.9 * (std::sqrt(2 * kGravity * height) - 0.5) / 7.5, 0.025);
  }
}

TEST_P(Conformance, EachBounceSoundsOnceAndQuieter) {
  stage().floor("stone", -50, 50);
  const thud_key ball = world->add({.position = {0, 2.25F, 0}, .mass = 1, .bounce = 0.7F, .ball = true});
  std::size_t bounces = 0;
  for (int step = 0; step < 360; ++step) {
    const float falling = -world->motion(ball).velocity.y;
    run(kFrame);
    bounces += falling > 1.2F && world->motion(ball).velocity.y > 0 ? 1 : 0;
  }
  const Cues heard = rig.plays();
  EXPECT_GE(bounces, 4U);
  EXPECT_NEAR(std::ranges::count_if(heard, [](const Cue& cue) { return cue.speed > 1.3F; }), bounces, 1);
  EXPECT_THAT(rig.kinds(), Each("impact"));
  for (std::size_t i = 1; i < heard.size(); ++i) EXPECT_LT(heard[i].gain, heard[i - 1].gain) << i;
}

TEST_P(Conformance, ABallThrownWithoutSpinSlidesAndThenRolls) {
  stage().floor("stone", -5, 95);
  world->add({.position = {0, 0.25F, 0}, .mass = 1, .velocity = {6, 0, 0}, .friction = 0.1F, .ball = true});
  run(3);
  ASSERT_THAT(rig.kinds(), ElementsAre("slide", "roll"));
  ASSERT_THAT(each(rig.of(THUD_CUE_STOP), &Cue::kind_text), ElementsAre("slide"));
  EXPECT_NEAR(rig.of(THUD_CUE_SET, "roll").back().speed, 6 * (world->is_flat() ? 2.0 / 3 : 5.0 / 7), 0.15);
}

TEST_P(Conformance, ASettledStackIsSilentAtAnyStepRateAsleepOrNotAndOnWaking) {
  for (const bool sleeping : {true, false}) {
    for (const float hz : {20.0F, 60.0F, 240.0F}) {
      rebuild({.sleeping = sleeping});
      stage().floor("stone", -50, 50);
      thud_key top = 0;
      for (int row = 0; row < 3; ++row) {
        for (int column = row; column < 4; ++column) {
          const thud_vec at{0.56F * static_cast<float>(column) - 0.28F * static_cast<float>(row),
                            0.26F + 0.52F * static_cast<float>(row), 0};
          top = world->add({.position = at, .mass = 5});
        }
      }
      run(5, hz);
      world->set_velocity(top, {0.01F, 0, 0});
      run(1, hz);
      EXPECT_THAT(rig.plays(), IsEmpty()) << hz << " Hz, sleeping " << sleeping;
    }
  }
}

TEST_P(Conformance, APouredPileFallsSilentAsleepOrNot) {
  for (const bool sleeping : {true, false}) {
    rebuild({.sleeping = sleeping});
    scenes::fill_bin(stage(), 20);
    const double poured = rig.time;
    run(12);
    EXPECT_GT(rig.plays("impact").size(), 10U);
    EXPECT_THAT(after(rig.plays(), poured + 7), IsEmpty()) << "sleeping " << sleeping;
    EXPECT_EQ(rig.stats().voices, 0U);
  }
}

TEST_P(Conformance, APlankSoundsWhenItFallsFlatAndNotWhileItPivots) {
  stage().floor("stone", -50, 50);
  world->add(
      {.position = {-0.12F, 1, 0}, .half = {0.04F, 1, 0.2F}, .angle = 0.12F, .mass = 8, .friction = 1});
  run(3);
  ASSERT_THAT(rig.plays("impact"), testing::Not(IsEmpty()));
  const Cue hit = rig.plays("impact").front();
  EXPECT_NEAR(hit.speed, std::sqrt(3 * kGravity * 2), 1.2) << "its far end";
  EXPECT_THAT(rig.plays("roll"), IsEmpty());
  EXPECT_GT(rig.plays().front().time, hit.time - 0.35);
}

TEST_P(Conformance, ARollCrossesTwentyTilesUnbroken) {
  for (int tile = 0; tile < 22; ++tile)
    stage().floor("stone", static_cast<float>(tile) - 0.5F, static_cast<float>(tile) + 0.5F);
  const thud_key ball =
      world->add({.position = {0, 0.25F, 0}, .mass = 1, .velocity = {3, 0, 0}, .spin = -12, .ball = true});
  while (world->motion(ball).position.x < 20 && rig.time < 20) run(kFrame);
  EXPECT_LT(rig.time, 20);
  EXPECT_THAT(rig.plays("roll"), SizeIs(1));
  EXPECT_THAT(rig.plays("impact"), IsEmpty());
}

TEST_P(Conformance, ABoxKnocksAtTheFootOfARamp) {
  for (const float angle : {0.2F, 0.35F, 0.6F}) {
    rebuild({});
    world->add_ground({.from = -8, .cell = 8, .cells_x = 3, .height = [=](float x, float /*z*/) {
                         return std::max(-x, 0.0F) * std::tan(angle);
                       }});
    const thud_key box = world->add({.position = {-3, 3 * std::tan(angle) + 0.152F / std::cos(angle), -1.5F},
                                     .half = {0.3F, 0.15F, 0.3F},
                                     .angle = -angle,
                                     .mass = 5,
                                     .velocity = {2 * std::cos(angle), -2 * std::sin(angle), 0},
                                     .friction = 0.01F});
    while (world->motion(box).position.x < -0.5F) run(kFrame);
    EXPECT_THAT(rig.kinds(), ElementsAre("slide")) << angle;
    run(0.15);
    EXPECT_THAT(rig.kinds(), Contains("impact")) << angle;
  }
}

TEST_P(Conformance, GravityMayPointAnywhereDifferBetweenBodiesOrBeAbsent) {
  rebuild({.gravity = {30, 0, 0}});
  world->add({.position = {0.5F, 0, 0}, .half = {0.5F, 50, 50}});
  world->add({.position = {-4.5F, 0, 0}, .half = {0.5F, 50, 50}});
  const thud_key falls = world->add({.position = {-2.25F, -20, 0}, .mass = 1});
  const thud_key rises = world->add({.position = {-2.75F, -10, 0}, .mass = 1, .gravity_scale = -0.1F});
  const thud_key rolls =
      world->add({.position = {-0.25F, 0, 0}, .mass = 1, .velocity = {0, 2, 0}, .spin = -8, .ball = true});
  const thud_key drifts =
      world->add({.position = {-2, 20, 0}, .mass = 1, .velocity = {1.5F, 0, 0}, .gravity_scale = 0});
  run(3);
  Words heard;
  for (const Cue& cue : rig.plays()) heard.push_back(std::to_string(cue.source) + cue.kind_text);
  EXPECT_THAT(heard, ElementsAre(std::to_string(rolls) + "roll", std::to_string(falls) + "impact",
                                 std::to_string(rises) + "impact", std::to_string(drifts) + "impact"));
}

TEST_P(Conformance, AHeldBoxThatIsPressedOnATableKnocksOnceAtTheHandsSpeed) {
  for (const float hz : {60.0F, 90.0F}) {
    rebuild({});
    stage().floor("stone", -50, 50);
    const thud_key cup = world->add({.position = {0, 0.6F, 0},
                                     .half = {0.1F, 0.1F, 0.1F},
                                     .mass = 0.3F,
                                     .upright = true,
                                     .gravity_scale = 0});
    for (float step = 1; step < 3 * hz; ++step) {  // NOLINT(cert-flp30-c): whole numbers are exact
      const float hand = std::max(0.6F - 0.8F * step / hz, 0.04F) + 0.001F * std::sin(0.6F * step);
      world->set_velocity(cup, {0, (hand - world->motion(cup).position.y) * hz, 0});
      run(1 / hz, hz);
    }
    ASSERT_THAT(rig.kinds(), ElementsAre("impact")) << hz;
    EXPECT_NEAR(rig.plays()[0].speed, 0.8, 0.8 * 0.25) << hz;
  }
}

// No engine's stock solver can hold 500 kg on boxes of 1 kg, and Bullet's never stops trying.
TEST_P(Conformance, APileThatTheSolverKeepsShakingFallsSilentButCanStillBeHit) {
  rebuild({.sleeping = false});
  stage().floor("stone", -9, 9);
  for (const float side : {-1.4F, 1.4F}) {
    world->add({.position = {side, 3, 0}, .half = {0.5F, 3, 2}});
    if (!world->is_flat()) world->add({.position = {0, 3, side}, .half = {2, 3, 0.5F}});
  }
  const int in_a_layer = world->is_flat() ? 4 : 16;
  for (int box = 0; box < 3 * in_a_layer; ++box) {
    const auto along = [](int place) { return 0.42F * static_cast<float>(place % 4) - 0.63F; };
    const int layer = box / in_a_layer;
    world->add({.position = {along(box), 0.3F + 0.5F * static_cast<float>(layer), along(box / 4)},
                .half = {0.15F, 0.15F, 0.15F},
                .angle = std::sin(12.9F * static_cast<float>(box)),
                .mass = 1});
  }
  world->add({.position = {0, 2.6F, 0}, .half = {0.85F, 0.2F, 0.85F}, .mass = 500});
  run(5);
  rig.cues.clear();
  run(4);
  EXPECT_THAT(rig.plays(), IsEmpty());
  EXPECT_EQ(rig.stats().voices, 0U);
  world->add({.position = {0, 3, 0}, .mass = 1});
  run(1);
  EXPECT_THAT(rig.kinds(), Contains("impact"));
}

TEST_P(Conformance, APilesHitsAreSpreadOverTheStep) {
  scenes::fill_bin(stage(), 50);
  const double poured = rig.time;
  run(2);
  std::array<double, 4> quarters{};
  const Cues hits = rig.plays("impact");
  for (const Cue& hit : hits) ++quarters.at(static_cast<std::size_t>((hit.time - poured) * 240 + 1e-3) % 4);
  EXPECT_GT(hits.size(), 60U);
  EXPECT_THAT(quarters,
              Each(testing::AllOf(testing::Gt(0.1 * count_of(hits)), testing::Lt(0.42 * count_of(hits)))));
}

TEST_P(Conformance, CargoTriggersAndOverlapsAreSilent) {
  world->add({.position = {0, 4.9F, 0}, .half = {2, 0.1F, 2}, .velocity = {2, 0, 0}});
  world->add({.position = {0, 5.25F, 0}, .mass = 1, .velocity = {2, 0, 0}});
  stage().floor("stone", -50, 50);
  world->add({.position = {-10, 0.05F, 0}, .mass = 1});
  world->add({.position = {-20, 50, 0}, .half = {2, 2, 2}, .trigger = true});
  world->add({.position = {-20, 55, 0}, .mass = 1});
  run(3);
  EXPECT_THAT(rig.plays(), IsEmpty());
}

TEST_P(Conformance, ALoopEndsWhenItsBodyIsDestroyed) {
  stage().floor("stone", -50, 50);
  const thud_key box =
      world->add({.position = {0, 0.25F, 0}, .mass = 1, .velocity = {5, 0, 0}, .friction = 0.02F});
  run(0.5);
  EXPECT_EQ(rig.stats().voices, 1U);
  world->remove(box);
  run(kFrame);
  EXPECT_EQ(rig.stats().voices, 0U);
}

TEST_P(Conformance, FramesWithManyStepsOrNoneChangeNothing) {
  std::vector<std::vector<float>> speeds;
  for (const int frames_a_second : {60, 12, 144}) {
    rebuild({});
    stage().floor("stone", -50, 50);
    world->add({.position = {0, 2, 0}, .mass = 1, .bounce = 0.6F, .ball = true});
    for (int frame = 1, steps = 0; frame <= 4 * frames_a_second; ++frame) {
      for (; steps < frame * 60 / frames_a_second; ++steps) world->step(1.0F / 60);
      rig.update(1.0 / frames_a_second);
    }
    speeds.emplace_back();
    for (const Cue& cue : rig.plays()) speeds.back().push_back(cue.speed);
  }
  EXPECT_GE(speeds[0].size(), 4U);
  EXPECT_THAT(speeds, Each(speeds[0]));
}

TEST_P(Conformance, TheProbeFindsTheGroundAndTheLedge) {
  const thud_key ledge = stage().floor("stone", -5, 0);
  const thud_key below = stage().floor("stone", 0, 5, -0.4F);
  const thud_key walker = world->add({.position = {-2, 0.12F, 0}, .half = {0.1F}, .mass = 1, .ball = true});
  world->add({.position = {-2, 0.1F, 0}, .half = {1, 0.1F, 1}, .trigger = true});
  const auto under = [&](double x, double y = 0) {
    const auto ground = world->ground({.foot = {x, y, 0}}, walker);
    return ground ? ground->object : THUD_NO_KEY;
  };
  EXPECT_EQ(under(-2), ledge);
  EXPECT_EQ(under(0.2), ledge);
  EXPECT_EQ(under(1), below);
  EXPECT_EQ(under(-4, -0.2), ledge);
  EXPECT_EQ(under(-4, 0.7), THUD_NO_KEY);
}

INSTANTIATE_TEST_SUITE_P(On, Conformance,
                         testing::ValuesIn(scenes::physics_list().begin(), scenes::physics_list().end()),
                         [](const auto& engine) { return std::string(engine.param); });

}  // namespace
}  // namespace thud::test
