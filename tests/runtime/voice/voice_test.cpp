#include "support/testing.hpp"

namespace thud::test {
namespace {

Config with_voices(std::uint32_t voices) {
  Config config = without_mixer();
  config.max_voices = voices;
  return config;
}

Words clips_of(const std::string& keys, int count) {
  Rig rig(plain_bank("[surfaces.stone.pick]\n" + keys), without_mixer());
  for (int i = 0; i < count; ++i) {
    rig.play("pick");
    rig.update(0.2);
  }
  return each(rig.plays(), &Cue::clip_text);
}

TEST(Clips, FollowTheirWeightsAndNeverPlayAZero) {
  const Words clips =
      clips_of("clips = ['1_0.1', '2_0.1', '3_0.1']\nweights = [1, 3, 0]\navoid_last = 0", 2000);
  EXPECT_NEAR(std::ranges::count(clips, "2_0.1"), 1500, 70);
  EXPECT_EQ(std::ranges::count(clips, "3_0.1"), 0);
}

TEST(Clips, AvoidOnlyAsManyAsThereAre) {
  for (const char* mode : {"random", "shuffle"}) {
    const Words clips = clips_of(
        "clips = ['1_0.1', '2_0.1', '3_0.1']\navoid_last = 9\nmode = '" + std::string(mode) + "'", 60);
    for (std::size_t i = 3; i < clips.size(); ++i) EXPECT_EQ(clips[i], clips[i - 3]) << mode;
  }
}

TEST(Clips, HaveAHistoryAndALuckForEachWalker) {
  const auto first_walkers = [](thud_key walkers) {
    Rig rig(plain_bank("[surfaces.any.step]\nclips = ['1_0.1', '2_0.1', '3_0.1']\nrandom_cents = [-99, 99]"),
            without_mixer());
    rig.tag(kFloor, "any");
    for (int frame = 0; frame < 600; ++frame) {
      for (rig.walker.id = walkers; rig.walker.id > 0; --rig.walker.id)
        rig.report({2 * frame * kFrame, 0, 0});
      rig.update();
    }
    Words steps;
    for (const Cue& cue : rig.plays()) {
      if (cue.source == 1) steps.push_back(cue.clip_text + std::to_string(cue.pitch));
    }
    return steps;
  };
  EXPECT_THAT(first_walkers(1), SizeIs(23));
  EXPECT_EQ(first_walkers(20), first_walkers(1));
}

TEST(Voices, OverlapUnlessTheyRestart) {
  Rig rig(plain_bank("long.clips = '1_2'\nonce = { clips = '1_2', restart = true }"), without_mixer());
  for (int i = 0; i < 3; ++i) {
    rig.play("long");
    rig.play("once");
    rig.wait(0.1);
  }
  EXPECT_THAT(each(rig.of(THUD_CUE_STOP), &Cue::kind_text), ElementsAre("once", "once"));
  EXPECT_EQ(rig.stats().voices, 4U);
}

TEST(Voices, EndByLengthAndPitch) {
  Rig rig(plain_bank("long.clips = '1_1'"), without_mixer());
  rig.play("long", {}, 1, 1, 2);
  rig.play("long", {}, 2, 1, 0.5F);
  for (const auto& [seconds, voices] : {std::pair(0.45, 2U), {0.1, 1U}, {1.4, 1U}, {0.1, 0U}}) {
    rig.wait(seconds);
    EXPECT_EQ(rig.stats().voices, voices) << rig.time;
  }
  EXPECT_THAT(rig.of(THUD_CUE_STOP), IsEmpty());
}

TEST(Voices, AreStolenFromTheLeastAudibleAndNeverForAQuieterSound) {
  Rig rig(plain_bank("long = { clips = '1_5', distance = [1, 100] }"), with_voices(3));
  for (const thud_key far : {2, 30, 4}) rig.play("long", {static_cast<double>(far), 0, 0}, far);
  rig.update();
  rig.play("long", {3, 0, 0}, 3);
  rig.play("long", {60, 0, 0}, 60);
  rig.update();
  ASSERT_THAT(rig.of(THUD_CUE_STOP), SizeIs(1));
  EXPECT_EQ(rig.of(THUD_CUE_STOP)[0].source, 30U);
  EXPECT_THAT(rig.reasons(), ElementsAre("no_voice"));
  EXPECT_THAT(rig.of(THUD_CUE_NOISE), SizeIs(5));
}

TEST(Voices, OfFeetAreNeverStarvedByDebris) {
  Rig rig(plain_bank(), with_voices(4));
  for (int frame = 0; frame < 300; ++frame) {
    for (int i = 0; i < 300; ++i) {
      Contact contact;
      contact.a = {static_cast<thud_key>(frame % 2 * 300 + i),
                   0,
                   1,
                   {3.0 * i, 0, 0},
                   {0, -9 - static_cast<float>(frame), 0}};
      contact.point = contact.a.position;
      contact.normal = {0, 1, 0};
      thud_contact_report(rig, &contact);
    }
    rig.report({2 * frame * kFrame, 0, 0});
    rig.update();
  }
  EXPECT_GT(rig.plays("impact").size(), 100U);
  EXPECT_THAT(rig.plays("step"), SizeIs(12));
  EXPECT_THAT(rig.of(THUD_CUE_STOP, "step"), IsEmpty());
}

TEST(Voices, KeepWithinTheLimitsOfASoundAndOfABusWithItsChildren) {
  Rig rig(plain_bank(R"(
    few = { clips = "1_5", max_voices = 2 }
    left = { clips = "1_5", bus = "debris/left" }
    right = { clips = "1_5", bus = 'Debris\right' }
    [buses.debris]
    max_voices = 3
  )"),
          without_mixer());
  for (int i = 0; i < 12; ++i) {
    for (const char* kind : {"few", "left", "right"}) rig.play(kind);
    if (i % 3 == 2) rig.update();
  }
  EXPECT_EQ(rig.stats().peak_voices, 5U);
  EXPECT_THAT(rig.reasons(), testing::IsSupersetOf({"sound_limit", "bus_limit"}));
}

TEST(Loops, WaitForAVoiceOrAListenerAndComeBackInPlace) {
  Rig rig(plain_bank("hum = { clips = '1_5', loop = true, distance = [1, 10] }\nbang = { clips = '1_1', "
                     "priority = 90 }"),
          with_voices(1));
  rig.play("hum", {}, 1);
  rig.play("hum", {50, 0, 0}, 2);
  rig.wait(0.5);
  rig.play("bang");
  rig.wait(0.5);
  EXPECT_EQ(rig.stats().waiting_loops, 2U);
  rig.wait(1);
  ASSERT_THAT(rig.kinds(), ElementsAre("hum", "bang", "hum"));
  EXPECT_NEAR(rig.plays()[2].offset, rig.plays()[2].time, 1e-3);

  Listener listener;
  listener.position = {50, 0, 0};
  thud_listener_set(rig, &listener);
  rig.update();
  EXPECT_EQ(rig.plays().back().source, 2U);
  thud_sound_stop_loops(rig);
  rig.update();
  EXPECT_EQ(rig.stats().voices + rig.stats().waiting_loops, 0U);
}

TEST(Events, HoldAVoiceUntilTheirDurationOrUntilTheGameSaysSo) {
  Rig rig("[surfaces.stone.step]\nevent = 'event:/step'\nduration = 2", with_voices(4));
  rig.play("step");
  rig.play("step");
  rig.wait(1);
  const thud_voice_id first = rig.plays()[0].voice;
  for (int again = 0; again < 2; ++again) EXPECT_EQ(thud_voice_finish(rig, first), THUD_OK);
  EXPECT_EQ(rig.stats().voices, 1U);
  rig.wait(1.1);
  EXPECT_EQ(rig.stats().voices, 0U);
}

TEST(DirectSounds, AreChangedReplacedAndStoppedByKey) {
  Rig rig(plain_bank(), without_mixer());
  Sound sound;
  sound.id = 5;
  sound.kind = "slide";
  sound.speed = 5;
  thud_sound_play(rig, &sound);
  rig.update();
  sound.speed = 0.1F;
  thud_sound_set(rig, &sound);
  rig.update();
  EXPECT_FLOAT_EQ(rig.of(THUD_CUE_SET).at(0).gain, 0.1F);
  thud_sound_play(rig, &sound);
  rig.update();
  EXPECT_EQ(rig.stats().voices, 1U);
  thud_sound_stop(rig, 5);
  rig.update();
  EXPECT_THAT(rig.of(THUD_CUE_STOP), SizeIs(2));
  sound.kind = "sneeze";
  EXPECT_EQ(thud_sound_play(rig, &sound), THUD_ERROR_NOT_FOUND);
}

TEST(Buses, NestMuteBlendSnapshotsAndDuck) {
  Rig rig(plain_bank(R"(
    shot = { clips = "1_1", bus = "combat/guns" }
    [buses]
    sfx.volume_db = -3
    "sfx/feet".volume_db = -3
    combat.ducks.sfx = { db = -10, attack = 0.1, release = 0.5 }
    [snapshots]
    hurt."sfx/feet" = -12
    dazed.sfx = -4
  )"),
          without_mixer());
  const auto feet_db = [&] { return db(thud_bus_gain(rig, "SFX/feet")); };
  EXPECT_NEAR(feet_db(), -6, 1e-3);
  rig.play("shot");
  rig.wait(0.5);
  EXPECT_NEAR(feet_db(), -16, 1e-3);
  rig.wait(1.5);
  thud_snapshot_set(rig, "hurt", 1, 1);
  thud_snapshot_set(rig, "dazed", 0.5F, 0);
  rig.wait(0.5);
  EXPECT_NEAR(feet_db(), -6 - 6 - 2, 1e-3);
  Bus bus;
  bus.path = "sfx";
  bus.muted = true;
  thud_bus_set(rig, &bus);
  rig.update();
  EXPECT_EQ(thud_bus_gain(rig, "sfx/feet"), 0);
  EXPECT_EQ(thud_snapshot_set(rig, "sleepy", 1, 0), THUD_ERROR_NOT_FOUND);
}

TEST(Buses, OfTheBuiltInBankKeepFeetUnderCombat) {
  Rig rig("", without_mixer());
  for (const bool fighting : {false, true}) {
    Bus combat;
    combat.path = "combat";
    combat.sounding = fighting;
    thud_bus_set(rig, &combat);
    rig.wait(1);
    EXPECT_NEAR(db(thud_bus_gain(rig, "sfx/footsteps") / thud_bus_gain(rig, "combat")), -9, 3);
  }
}

}  // namespace
}  // namespace thud::test
