#include <numbers>

#include "loaded.hpp"

namespace thud::test {
namespace {

using testing::FloatEq;

Samples ramp(std::size_t frames) {
  Samples samples(frames);
  for (std::size_t i = 0; i < frames; ++i) samples[i] = 0.25F + static_cast<float>(i) / 1e5F;
  return samples;
}

TEST(Clips, AreCutAndLevelledAtLoad) {
  const std::string text = R"(surfaces.a.step.clips = [
    { file = "take", start = 0.25, end = 0.5, volume_db = -20 }, { file = "take", start = 0.75, end = 9 }, "take"])";
  const Samples take = ramp(48000);
  const Loaded loaded(text, {{"take", {take}}});
  const std::vector<const bank::Clip*>& clips = loaded.sound("a", "step").clips;
  ASSERT_THAT(clips, SizeIs(3));
  const Samples& first = clips[0]->samples;
  ASSERT_THAT(first, SizeIs(12000));
  EXPECT_THAT(first[96], FloatEq(take[12096] / 10));
  EXPECT_THAT(first[11759], FloatEq(take[23759] / 10));
  EXPECT_EQ(first.front(), 0);
  EXPECT_EQ(first.back(), 0);
  EXPECT_EQ(clips[1]->samples.back(), take.back());
  EXPECT_EQ(clips[2]->samples, take);
  for (const bank::Clip* clip : clips) {
    EXPECT_EQ(&loaded.model->clips[clip->index], clip);
    EXPECT_EQ(clip->pcm.samples, clip->samples.data());
    EXPECT_EQ(clip->path, "take");
  }
  EXPECT_EQ(Loaded(text, {{"take", {take}}}, false).sound("a", "step").clips[0]->pcm.frames, 12000U);
}

TEST(Clips, ThatLoopAreCutWithoutFadesAndKeepTheirLoopPoints) {
  const Samples take = ramp(48000);
  const Loaded loaded(
      "surfaces.a.slide.clips = [{ file = 'take', start = 0.25 }, { file = 'take', end = 0.5 }]",
      {{"take", {take, 1, 20000, 30000}}});
  const std::vector<const bank::Clip*>& clips = loaded.sound("a", "slide").clips;
  EXPECT_EQ(clips[0]->samples.front(), take[12000]);
  EXPECT_EQ(std::pair(clips[0]->pcm.loop_start, clips[0]->pcm.loop_end), std::pair(8000U, 18000U));
  EXPECT_EQ(std::pair(clips[1]->pcm.loop_start, clips[1]->pcm.loop_end), std::pair(0U, 24000U));
}

TEST(Clips, WithALoopFadeMeetThemselves) {
  const Loaded loaded("surfaces.a.slide = { clips = 'take', loop_fade = 0.1 }", {{"take", {ramp(48000)}}});
  const Pcm& pcm = loaded.sound("a", "slide").clips[0]->pcm;
  EXPECT_EQ(pcm.loop_start, 4800U);
  EXPECT_NEAR(pcm.samples[pcm.loop_end - 1], pcm.samples[pcm.loop_start], 2e-5);
  // Half way through an equal-power fade, each side has a gain of the square root of a half.
  EXPECT_NEAR(pcm.samples[45599], std::sqrt(0.5) * (ramp(48000)[45599] + ramp(48000)[2399]), 1e-5);
}

TEST(Clips, AreCheckedAsTheyComeFromTheGame) {
  const std::string text = "surfaces.a.slide.clips = 'take'";
  EXPECT_THAT(Loaded(text, {{"take", {{0, NAN, 0}}}}).messages, HasSubstr("not finite"));
  const Loaded loaded(text, {{"take", {{0, 1e30F, 0}, 1, 1, 99}}});
  EXPECT_THAT(loaded.model->clips[0].samples, ElementsAre(0, bank::kLargestSample, 0));
  EXPECT_EQ(loaded.model->clips[0].pcm.loop_end, 3U);
}

// Two channels of one tone, the second later by some degrees.
Samples mono_of(double degrees, double right_level = 0.5) {
  Samples both;
  for (int i = 0; i < 4800; ++i) {
    const double angle = 2 * std::numbers::pi * i / 48;
    both.push_back(static_cast<float>(0.5 * std::sin(angle)));
    both.push_back(static_cast<float>(right_level * std::sin(angle - degrees * std::numbers::pi / 180)));
  }
  return Loaded("surfaces.a.step.clips = 'take'", {{"take", {both, 2}}}).sound("a", "step").clips[0]->samples;
}

TEST(Clips, KeepTheirLevelWhenTheChannelsAreOutOfPhase) {
  for (const double degrees : {0, 120, 150, 180, 210})
    EXPECT_NEAR(amplitude_at(mono_of(degrees), 1000), 0.5, 0.005) << degrees;
  EXPECT_NEAR(amplitude_at(mono_of(180, 0.3), 1000), 0.4, 0.005);
}

TEST(Clips, AreOtherwiseAveraged) {
  EXPECT_NEAR(amplitude_at(mono_of(0, 0), 1000), 0.25, 0.005);
  EXPECT_NEAR(amplitude_at(mono_of(90), 1000), 0.354, 0.005);
}

TEST(Clips, KeepBothChannelsOnlyForASoundThatAsks) {
  const Recording take{{0.5F, 0.125F, 0.25F, 0.25F}, 2};
  const Loaded loaded(
      "[surfaces.a]\nimpact.clips = ['near', 'far']\nstep = { clips = 'near', stereo = true }",
      {{"near", take}, {"far", take}});
  const Pcm& stereo = loaded.sound("a", "step").clips[0]->pcm;
  EXPECT_EQ(stereo.samples[0] + stereo.side[0], 0.5F);
  EXPECT_EQ(stereo.samples[0] - stereo.side[0], 0.125F);
  EXPECT_EQ(loaded.sound("a", "impact").clips[0]->pcm.side, nullptr);
  EXPECT_EQ(loaded.sound("a", "impact").clips[1]->side.capacity(), 0U);
}

TEST(Clips, StopAtTheBanksLimitOfFrames) {
  Recordings files{{"one frame", {.frames = 1}}};
  for (const char* name : {"a", "b", "c", "d"}) files[name] = {.frames = THUD_MAX_CLIP_FRAMES};
  const auto messages = [&](const char* more) {
    return Loaded(std::string("[surfaces.s]\nstep.clips = ['a', 'b', 'c']\n") + more, files, false).messages;
  };
  EXPECT_EQ(messages("land.clips = 'd'"), "");
  EXPECT_EQ(messages("slide = { clips = 'a', loop_fade = 1 }\nroll = { clips = 'a', loop_fade = 1 }"), "");
  for (const char* more :
       {"land.clips = ['d', 'one frame']", "land.clips = ['one frame', 'd']",
        "slide = { clips = ['a', 'b'], loop_fade = 1 }", "land.clips = { file = 'd', end = 1 }"}) {
    EXPECT_THAT(messages(more), HasSubstr("134217728 frames")) << more;
  }
}

}  // namespace
}  // namespace thud::test
