// Where a sound is heard from, and what it moves with.
#include "support/level.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

std::string notes() { return plain_bank("note = { clips = '1000_1', distance = [1, 20] }"); }

TEST(Listener, FromItsInitFunctionFacesAsTheEnginesAxesDo) {
  for (const bool left_handed : {false, true}) {
    for (const thud_up_axis up_axis : {THUD_UP_Y, THUD_UP_Z}) {
      Config config = without_mixer();
      config.left_handed = left_handed;
      config.up_axis = up_axis;
      Rig rig(notes(), config);
      rig.play("note", {3, 1, 2});
      rig.update();
      const Listener listener;
      thud_listener_set(rig, &listener);
      rig.play("note", {3, 1, 2});
      rig.update();
      const Cues plays = rig.plays();
      EXPECT_NEAR(std::abs(plays[0].right), 3 / std::sqrt(14.0), 1e-6);
      EXPECT_EQ(plays[1].right, plays[0].right);
      EXPECT_EQ(plays[1].front, plays[0].front);
    }
  }
}

TEST(Listener, TakesDistanceFromTheCharacterAndDirectionFromTheCamera) {
  Rig rig(notes());
  Listener camera;
  camera.position = {0, 0, 40};
  camera.attenuation_position = {30, 0, 0};
  camera.has_attenuation_position = true;
  thud_listener_set(rig, &camera);
  rig.play("note", {30, 0, 0});
  rig.play("note", {0, 0, 40});
  rig.wait(0.3);
  ASSERT_THAT(rig.plays(), SizeIs(1));
  EXPECT_EQ(rig.plays()[0].distance_gain, 1);
  EXPECT_FLOAT_EQ(rig.plays()[0].right, 0.6F);
  EXPECT_FLOAT_EQ(rig.plays()[0].front, 0.8F);
  EXPECT_GT(rms(rig.audio(0.1, 0.2, 1)), 1.5 * rms(rig.audio(0.1, 0.2, 0)));
}

// A pot is dropped and a passenger jumps, each two metres from a listener who rides with them.
Samples heard_in_a_train(float speed) {
  Config config;
  config.doppler = 1;
  Rig rig(
      "defaults = { random_db = [0, 0], random_cents = [0, 0] }\n[surfaces.stone]\nimpact.clips = "
      "'700_1'\njump.clips = '300_1'",
      config);
  Listener listener;
  listener.velocity = rig.walker.ground_velocity = {speed, 0, 0};
  for (int frame = 0; frame < 70; ++frame) {
    const double x = listener.position.x = speed * kFrame * frame;
    thud_listener_set(rig, &listener);
    rig.report({x - 2, 0, 0});
    Contact pot;
    pot.a = {1, 0, 1, {x + 2, 0.1, 0}, {speed, -4, 0}};
    pot.b = {2, 0, 0, {x, 0, 0}, {speed, 0, 0}};
    pot.point = {x + 2, 0, 0};
    pot.normal = {0, 1, 0};
    if (frame == 5) thud_contact_report(rig, &pot);
    if (frame == 5) thud_walker_jump(rig, rig.walker.id);
    rig.update();
  }
  return rig.samples;
}

TEST(OneShots, RideWithWhatCarriesThem) {
  const Samples at_rest = heard_in_a_train(0);
  const Samples moving = heard_in_a_train(30);
  ASSERT_GT(peak(View(at_rest).subspan(80000, 4000)), 0.02);
  for (std::size_t i = 0; i < at_rest.size(); ++i) ASSERT_NEAR(moving[i], at_rest[i], 1e-3) << i;
}

}  // namespace
}  // namespace thud::test
