#include "support/testing.hpp"

namespace thud::test {
namespace {

constexpr float kResting = 9.81F / 60;

// A 1 kg body whose centre is half a metre above the floor.
Contact touch(thud_key body, thud_pos at, thud_vec velocity, float spin = 0) {
  Contact contact;
  contact.a = {body, 0, 1, {at.x, at.y + 0.5, at.z}, velocity, {0, 0, spin}};
  contact.b.object = kFloor;
  contact.point = at;
  contact.normal = {0, 1, 0};
  return contact;
}

struct Contacts : testing::Test {
  Rig rig{plain_bank(R"(
    [surfaces.cushion]
    base = "stone"
    hardness = 0.1
    [surfaces.crate.impact]
    clips = "100_0.1"
    reference_mass = 8
    against.metal.clips = "200_0.1"
    soft.clips = "300_0.1"
    strength.hard = { from_speed = 6, clips = "400_0.1" }
  )"),
          without_mixer()};
  double x = 0;

  void step(const Contact& contact, double dt = kFrame) {
    thud_contact_report(rig, &contact);
    rig.update(dt);
  }

  void hit(thud_key body, float speed, double at = 0) const {
    const Contact contact = touch(body, {at, 0, 0}, {0, -speed, 0});
    thud_contact_report(rig, &contact);
  }

  void slide(float speed, int frames, thud_key on = kFloor) {
    for (int frame = 0; frame < frames; ++frame, x += speed * kFrame) {
      Contact contact = touch(1, {x, 0, 0}, {speed, -kResting, 0});
      contact.b.object = on;
      step(contact);
    }
  }

  template <typename Change>
  void describe(thud_key id, Change change) {
    Object object;
    object.id = id;
    change(object);
    thud_object_set(rig, &object);
  }
};

TEST_F(Contacts, ChooseVariantsByPartnerSoftnessAndStrength) {
  rig.tag(1, "crate");
  for (const auto& [floor, speed] : {std::pair("stone", 2.0F), {"metal", 2}, {"cushion", 2}, {"stone", 7}}) {
    rig.tag(kFloor, floor);
    hit(1, speed);
    rig.wait(0.5);
  }
  EXPECT_THAT(each(rig.plays(), &Cue::clip_text), ElementsAre("100_0.1", "200_0.1", "300_0.1", "400_0.1"));
}

TEST_F(Contacts, AreLouderAndLowerWhenHeavier) {
  rig.tag(1, "crate");
  Contact contact = touch(1, {}, {0, -4.25F, 0});
  contact.a.mass = 27;
  step(contact);
  EXPECT_NEAR(rig.plays().at(0).gain, 0.55 * 1.5, 1e-4);
  EXPECT_NEAR(rig.plays().at(0).pitch, 1 / std::sqrt(1.5), 1e-4);
}

TEST_F(Contacts, SoundBothBodiesAndAStruckSurfaceThatRings) {
  Contact contact = touch(1, {}, {0, -4, 0});
  contact.b = {2, 0, 1};
  step(contact);
  describe(kFloor, [](Object& floor) {
    floor.tag = "metal";
    floor.impacts = THUD_SWITCH_ON;
  });
  hit(3, 4, 10);
  hit(4, 4, 20);
  rig.update();
  EXPECT_THAT(rig.surfaces(),
              testing::UnorderedElementsAre("stone", "stone", "stone", "metal", "stone", "metal"));
}

TEST_F(Contacts, MergeNearHitsButNotDistantOrHarderOnes) {
  hit(1, 3, 0);
  hit(2, 2.5F, 0.3);
  hit(3, 2.5F, 10);
  rig.update();
  hit(4, 7, 0.1);
  rig.update();
  EXPECT_THAT(rig.plays(), SizeIs(3));
  EXPECT_THAT(rig.reasons(), ElementsAre("merged"));
}

TEST_F(Contacts, NeverLoseAHarderHitToTheCooldown) {
  for (const float speed : {2.0F, 1.5F, 3.0F, 6.0F}) {
    hit(1, speed);
    rig.update();
  }
  ASSERT_THAT(rig.plays(), SizeIs(3));
  EXPECT_FLOAT_EQ(rig.plays()[2].speed, 6);
}

TEST_F(Contacts, OfAGroupShareALimitAndIgnoreEachOther) {
  for (const thud_key limb : {1, 2, 3}) describe(limb, [](Object& object) { object.group = 9; });
  Contact own = touch(1, {}, {0, -7, 0});
  own.b = {2, 0, 1};
  step(own);
  for (const thud_key limb : {1, 2, 3}) {
    hit(limb, 3, 5.0 * static_cast<double>(limb));
    rig.wait(2 * kFrame);
  }
  EXPECT_THAT(rig.plays(), SizeIs(1));
  EXPECT_THAT(rig.reasons(), ElementsAre("group", "group"));
}

TEST_F(Contacts, AreSilentAtRestOnAnySlopeLoadAndStepRateAndOnWaking) {
  thud_key body = 0;
  for (const double hz : {10, 30, 240}) {
    for (const float gravity : {9.81F, 60.0F}) {
      describe(++body, [](Object& object) { object.settle = 0.3F; });
      Contact floor = touch(body, {}, {0, -gravity / static_cast<float>(hz), 0});
      floor.normal = {0.5F, 0.866F, 0};
      for (int steps = 0; steps < 4; ++steps) step(floor, 1 / hz);
      const double rested = rig.time;
      for (int steps = 0; steps < 60; ++steps) step(floor, 1 / hz);
      rig.wait(5);
      for (int steps = 0; steps < 10; ++steps) step(floor, 1 / hz);
      EXPECT_THAT(after(rig.plays(), gravity / hz < 2 ? 0 : rested), IsEmpty())
          << hz << " Hz, gravity " << gravity;
      rig.cues.clear();
    }
  }
}

TEST_F(Contacts, AreSilentForGapsOverlapsSettlingAndLeaningOnAWall) {
  Contact gap = touch(1, {}, {0, -0.9F, 0});
  gap.depth = -0.019F;
  step(gap);
  Contact overlap = touch(2, {}, {0, -1, 0});
  overlap.depth = 0.3F;
  step(overlap);
  describe(3, [](Object& object) { object.settle = 0.3F; });
  step(touch(3, {}, {0, -1.5F, 0}));
  Contact wall = touch(4, {}, {0, -kResting, 0});
  wall.normal = {1, 0, 0};
  for (int frame = 0; frame < 60; ++frame) step(wall);
  EXPECT_THAT(rig.plays(), IsEmpty());

  gap.a.velocity.y = -3;
  step(gap);
  describe(3, [](Object& object) { object.settle = 0.3F; });
  step(touch(3, {9, 0, 0}, {0, -6, 0}));
  EXPECT_THAT(rig.plays(), SizeIs(2));
}

TEST_F(Contacts, KeepAScrapeThroughAPauseButNotAStoppedClock) {
  for (const bool paused : {true, false}) {
    slide(2, 30);
    thud_set_paused(rig, paused);
    for (int frame = 0; frame < 60; ++frame) rig.update(0, kFrame);
    thud_set_paused(rig, false);
    EXPECT_EQ(rig.plays().size(), 1U);
    EXPECT_EQ(rig.of(THUD_CUE_STOP).size(), paused ? 0U : 1U);
  }
}

TEST_F(Contacts, SlideForWheelspinButNotForCargoOrAPivot) {
  for (int frame = 0; frame < 60; ++frame) {
    Contact cargo = touch(1, {3 * frame * kFrame, 0, 0}, {3, -kResting, 0});
    cargo.b.velocity = {3, 0, 0};
    thud_contact_report(rig, &cargo);
    const float lean = 0.5F * static_cast<float>(frame - 30) / 30;
    Contact pivot = touch(2, {}, {std::cos(lean) / 2, -std::sin(lean) / 2 - kResting, 0}, -1);
    pivot.a.position = {std::sin(lean) / 2, std::cos(lean) / 2, 0};
    thud_contact_report(rig, &pivot);
    step(touch(3, {}, {0, -kResting, 0}, -10));
  }
  ASSERT_THAT(rig.kinds(), ElementsAre("slide"));
  EXPECT_EQ(rig.plays()[0].source, 3U);
  EXPECT_FLOAT_EQ(rig.plays()[0].speed, 5);
}

TEST_F(Contacts, RollThroughARoundPipeAndOverTheEdgesOfTrianglesWithoutAKnock) {
  for (int frame = 0; frame < 60; ++frame) {
    const float angle = 2 * static_cast<float>(frame * kFrame) - 1;
    const float last = angle - 2 * static_cast<float>(kFrame);
    Contact pipe = touch(1, {2 * std::sin(angle), 2 - 2 * std::cos(angle), 9},
                         {3 * std::cos(last), 3 * std::sin(last) - kResting, 0}, -6);
    pipe.a.position = {1.5 * std::sin(angle), 2 - 1.5 * std::cos(angle), 9};
    pipe.normal = {-std::sin(angle), std::cos(angle), 0};
    thud_contact_report(rig, &pipe);

    Contact floor = touch(2, {3 * frame * kFrame, 0, 0}, {3, -kResting, 0}, -6);
    thud_contact_report(rig, &floor);
    floor.point.x += 0.15;
    floor.normal = {-0.287F, 0.958F, 0};
    floor.depth = -0.005F;
    if (frame % 10 == 9) thud_contact_report(rig, &floor);
    rig.update();
  }
  EXPECT_THAT(rig.kinds(), ElementsAre("roll", "roll"));
  EXPECT_THAT(rig.of(THUD_CUE_STOP), IsEmpty());
}

TEST_F(Contacts, KnockAtTheFootOfARamp) {
  const thud_vec ramp{0.342F, 0.94F, 0};
  for (int frame = -30; frame <= 0; ++frame) {
    const double along = 3 * frame * kFrame;
    Contact box = touch(1, {along * ramp.y, -along * ramp.x, 0}, {3 * ramp.y, -3 * ramp.x - kResting, 0});
    box.normal = frame < 0 ? ramp : thud_vec{0, 1, 0};
    step(box);
  }
  EXPECT_THAT(rig.kinds(), ElementsAre("slide", "impact"));
}

TEST_F(Contacts, KnockOnceForAHeldThingAndNeverForAStuckLimb) {
  for (int frame = 0; frame < 120; ++frame) {
    hit(1, std::min(0.6F * static_cast<float>(frame + 1), 5.4F));
    const float way = frame % 2 == 0 ? 1 : -1;
    Contact limb = touch(2, {9 + 0.008 * way, 0, 0}, {-way, -0.5F * way, 0});
    limb.depth = 0.12F;
    step(limb);
  }
  ASSERT_THAT(rig.plays(), SizeIs(1));
  EXPECT_FLOAT_EQ(rig.plays()[0].speed, 0.6F);
}

TEST_F(Contacts, CrossFadeWhenTheSurfaceChangesButNotWhenItFlickers) {
  rig.tag(7, "metal");
  slide(3, 30);
  slide(3, 2, 7);
  slide(3, 30);
  EXPECT_THAT(rig.plays(), SizeIs(1));
  slide(3, 30, 7);
  ASSERT_THAT(each(rig.plays(), &Cue::other_text), ElementsAre("stone", "metal"));
  EXPECT_EQ(rig.of(THUD_CUE_STOP).at(0).time, rig.plays()[1].time);
  EXPECT_NEAR(rig.plays()[1].gain, 0.633, 0.01);
}

TEST_F(Contacts, LoopAsTheirNamedSurfaceAndMakeNoiseAsTheyGo) {
  describe(1, [](Object& object) { object.loop_surface = "metal"; });
  slide(3, 70);
  EXPECT_THAT(rig.surfaces(), ElementsAre("metal"));
  EXPECT_THAT(rig.of(THUD_CUE_NOISE), SizeIs(5));
}

TEST_F(Contacts, AlwaysEndTheirLoops) {
  const auto ends_after = [&](const char* what, auto happen) {
    slide(3, 30);
    const thud_voice_id voice = rig.plays().back().voice;
    happen();
    EXPECT_TRUE(std::ranges::any_of(rig.of(THUD_CUE_STOP), [&](const Cue& stop) {
      return stop.voice.value == voice.value;
    })) << what;
    rig.wait(0.7);
    EXPECT_EQ(rig.stats().voices, 0U) << what;
  };
  ends_after("stopping", [&] { slide(0, 25); });
  ends_after("removal", [&] {
    thud_object_remove(rig, 1);
    rig.update();
  });
  ends_after("a teleport", [&] {
    x += 50;
    slide(3, 1);
  });
  ends_after("a stopped clock", [&] { rig.update(0, 0.3); });
  ends_after("physics that stops stepping", [&] {
    thud_physics_step(rig, kFrame);
    rig.wait(0.7);
  });
}

TEST_F(Contacts, SoundAsTheObjectWasWhenItsKeyIsReusedInTheFrame) {
  rig.tag(1, "wood");
  hit(1, 3);
  thud_physics_step(rig, kFrame);
  thud_object_remove(rig, 1);
  rig.tag(1, "metal");
  hit(1, 3);
  thud_physics_step(rig, kFrame);
  rig.update(2 * kFrame);
  EXPECT_THAT(rig.surfaces(), ElementsAre("wood", "metal"));
}

TEST(FullInbox, LosesTheWeakestInAnyOrderAndNamesTheSetting) {
  Words first;
  for (const int stride : {1, 37, 99}) {
    Config config = without_mixer();
    config.max_contacts = 10;
    Rig rig(plain_bank(), config);
    for (int i = 0; i < 100; ++i) {
      const int body = i * stride % 100;
      const Contact contact = touch(body, {3.0 * body, 0, 0}, {0, -1 - 0.05F * static_cast<float>(body), 0});
      EXPECT_EQ(thud_contact_report(rig, &contact), i < 10 ? THUD_OK : THUD_ERROR_FULL);
    }
    rig.update();
    ASSERT_THAT(rig.plays(), SizeIs(10));
    for (const Cue& cue : rig.plays()) EXPECT_GE(cue.source, 90U);
    EXPECT_THAT(rig.warnings, HasSubstr("max_contacts"));
    thud_capacity capacity{.struct_size = sizeof capacity, .setting = ""};
    for (std::uint32_t index = 0; capacity.setting != std::string("max_contacts"); ++index) {
      ASSERT_EQ(thud_capacity_get(rig, index, &capacity), THUD_OK);
    }
    EXPECT_EQ(capacity.dropped, 90U);
    if (first.empty()) first = lines_of(rig.cues);
    EXPECT_EQ(lines_of(rig.cues), first);
  }
}

}  // namespace
}  // namespace thud::test
