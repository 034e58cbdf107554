// What a sound's `layers`, `cutoff` and `stereo` keys make of it as it plays.
#include "support/level.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

TEST(Layers, PlayWithTheirSoundAfterTheirDelayAndByTheirChance) {
  Rig rig(plain_bank(R"(
    [surfaces.stone.crash]
    clips = "100_0.1"
    layers.crack.clips = "200_0.1"
    layers.debris = { clips = "300_0.1", delay = 0.21, chance = 0.25, volume_db = -6 }
  )"),
          without_mixer());
  for (int i = 0; i < 400; ++i) {
    rig.play("crash", {}, THUD_NO_KEY, 0.5F);
    rig.wait(0.5);
  }
  const Words clips = each(rig.plays(), &Cue::clip_text);
  EXPECT_EQ(std::ranges::count(clips, "200_0.1"), 400);
  EXPECT_NEAR(std::ranges::count(clips, "300_0.1"), 100, 25);
  EXPECT_THAT(rig.of(THUD_CUE_NOISE), SizeIs(400));
  for (const Cue& cue : rig.plays()) {
    const bool is_debris = cue.clip_text == "300_0.1";
    ASSERT_NEAR(std::remainder(cue.time, 0.5), is_debris ? 0.21 : 0, 1e-4);
    ASSERT_NEAR(cue.gain, is_debris ? 0.25 : 0.5, 1e-3);
  }
  EXPECT_EQ(rig.stats().voices + rig.stats().waiting_loops, 0U);
}

TEST(Layers, StopWithTheirSoundEvenBeforeTheyAreDue) {
  Rig rig(
      plain_bank("crash = { clips = '100_0.1', layers.tail.clips = '200_2', layers.late = { clips = '300_1', "
                 "delay = 1 } }"));
  rig.play("crash", {}, 1);
  rig.wait(0.3);
  thud_sound_stop(rig, 1);
  rig.wait(1.5);
  EXPECT_THAT(each(rig.plays(), &Cue::clip_text), ElementsAre("100_0.1", "200_2"));
  EXPECT_EQ(peak(rig.audio(0.45)), 0);
}

TEST(Layers, OfASlideFollowItAndEndWithIt) {
  Rig rig(plain_bank("slide.layers.grit.clips = '3000_0.5'"), without_mixer());
  for (int frame = 0; frame < 60; ++frame) {
    report_box(rig, 1, {frame / 20.0, 0, 0}, 0.16F, 3);
    if (frame == 30)
      thud_engine_set_bank(rig, bank_of(plain_bank("slide.layers.grit.clips = '4000_0.5'")).get());
    rig.update();
  }
  EXPECT_THAT(each(rig.plays(), &Cue::clip_text), ElementsAre("100_0.5", "3000_0.5", "100_0.5", "4000_0.5"));
  const Cues last = after(rig.of(THUD_CUE_SET), rig.time - 1.5 * kFrame);
  ASSERT_THAT(last, SizeIs(2));
  EXPECT_EQ(last[1].gain, last[0].gain);
  EXPECT_EQ(last[1].position.x, last[0].position.x);
  rig.wait(0.5);
  EXPECT_THAT(rig.of(THUD_CUE_STOP), SizeIs(4));
  EXPECT_EQ(rig.stats().voices + rig.stats().waiting_loops, 0U);
}

TEST(Cutoff, DullsASoundAtLowSpeed) {
  const auto level_at = [](float speed) {
    Rig rig(plain_bank("tap = { clips = '4000_1', speed = [1, 5], cutoff = [500, 20000] }"));
    Sound sound;
    sound.kind = "tap";
    sound.speed = speed;
    thud_sound_play(rig, &sound);
    rig.wait(0.3);
    return db(amplitude_at(rig.audio(0.1, 0.2), 4000) / (0.25 / std::sqrt(2)));
  };
  EXPECT_LT(level_at(1), -25);
  EXPECT_NEAR(level_at(3), -4, 1.5);
  EXPECT_GT(level_at(5), -0.5);
}

TEST(Stereo, IsKeptOnlyWhereASoundIsNotPanned) {
  const Samples left = tone(300, 0.5, 48000);
  const Samples right = tone(700, 0.5, 48000);
  Samples clip;
  for (std::size_t i = 0; i < left.size(); ++i) clip.insert(clip.end(), {left[i], right[i]});
  thud_audio audio{sizeof audio, clip.data(), static_cast<std::uint32_t>(left.size()), 2, 48000};
  const std::string text =
      "[surfaces.a.step]\nclips = 'x'\nstereo = true\nrandom_db = [0, 0]\nrandom_cents = [0, 0]";
  const auto give = [](void* user, const char* /*path*/, thud_reply* reply) {
    thud_reply_audio(reply, static_cast<thud_audio*>(user));
  };
  const thud_bank_source source{sizeof source, text.data(), text.size(), "bank", true, nullptr, give, &audio};
  for (const bool panned : {false, true}) {
    thud_bank* loaded = nullptr;
    ASSERT_EQ(thud_bank_load(&source, &loaded, nullptr), THUD_OK);
    Rig rig;
    thud_engine_set_bank(rig, Bank(loaded).get());
    Sound sound;
    sound.kind = "step";
    sound.panned = panned;
    thud_sound_play(rig, &sound);
    rig.wait(0.3);
    const auto level = [&](std::uint32_t channel, double hz) {
      return amplitude_at(rig.audio(0.1, 0.2, channel), hz);
    };
    EXPECT_NEAR(level(0, 700) / level(0, 300), panned ? 1 : 0, 1e-3);
    EXPECT_NEAR(level(1, 300) / level(1, 700), panned ? 1 : 0, 1e-3);
  }
}

}  // namespace
}  // namespace thud::test
