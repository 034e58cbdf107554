// Where a sound, a walker or a bus gets each of its settings from.
#include "loaded.hpp"

namespace thud::test {
namespace {

std::pair<float, float> ends_of(Range range) { return {range.low, range.high}; }

TEST(Settings, HaveTheDefaultsOfTheirKind) {
  const Loaded loaded(
      "[surfaces.a]\nstep.event = 'e'\nimpact.event = 'e'\nslide.event = 'e'\ncreak.event = 'e'");
  const bank::Sound& impact = loaded.sound("a", "impact");
  const bank::Sound& slide = loaded.sound("a", "slide");
  const bank::Sound& creak = loaded.sound("a", "creak");
  EXPECT_THAT((std::array{ends_of(impact.speed), ends_of(impact.gain), ends_of(impact.pitch)}),
              ElementsAre(std::pair(0.5F, 8.0F), std::pair(0.1F, 1.0F), std::pair(0.9F, 1.1F)));
  EXPECT_THAT((std::array{ends_of(slide.speed), ends_of(slide.pitch), ends_of(creak.gain)}),
              ElementsAre(std::pair(0.1F, 5.0F), std::pair(0.8F, 1.2F), std::pair(1.0F, 1.0F)));
  EXPECT_EQ(loaded.sound("a", "step").priority, 70);
  EXPECT_EQ(creak.priority, 50);
  EXPECT_LT(creak.fade_start, 0);
}

TEST(Settings, ComeFromTheSoundThenItsKindThenTheDefaults) {
  const Loaded loaded(R"(
    defaults = { priority = 1, max_voices = 1, duration = 1, event = "any", loop = true }
    kinds.step = { priority = 2, max_voices = 2 }
    surfaces.a = { step.priority = 3, impact.clips = [], hum = {} }
  )");
  const bank::Sound& step = loaded.sound("a", "step");
  EXPECT_THAT((std::array<double, 3>{1.0 * step.priority, 1.0 * step.max_voices, step.duration}),
              ElementsAre(3, 2, 1));
  EXPECT_EQ(step.event, "any");
  EXPECT_TRUE(loaded.sound("a", "impact").silent());
  // Nothing would stop a step that looped.
  EXPECT_FALSE(step.loop);
  EXPECT_TRUE(loaded.sound("a", "hum").loop);
}

TEST(Settings, OfAWalkerStartFromTheDefaultWalkers) {
  const Loaded loaded(
      "built_in = true\nwalkers.default = { jump_gain = 2, weight = 50 }\nwalkers.ogre.weight = 300");
  const bank::WalkerType& ogre = *loaded.model->walker(name_of("ogre"));
  EXPECT_EQ(std::pair(ogre.jump_gain, ogre.weight), std::pair(2.0F, 300.0F));
  EXPECT_FALSE(ogre.foot_gain);
}

TEST(Settings, OfDucksAreReadAndAMisspeltBusIsNamed) {
  const Loaded loaded(R"(
    surfaces.a.step = { clips = "a", bus = "sfx/feet" }
    buses.voice.ducks."sfx/feet" = { db = -9, attack = 1 }
    snapshots.calm."sfx/feat" = -3
  )");
  const bank::Duck& duck = loaded.model->buses[*loaded.model->bus(name_of_path("voice"))].ducks.at(0);
  EXPECT_THAT((std::array{duck.db, duck.attack, duck.release}), ElementsAre(-9, 1, 0.5));
  EXPECT_EQ(duck.bus, loaded.sound("a", "step").bus);
  EXPECT_THAT(loaded.messages, HasSubstr(R"(did you mean "sfx/feet"?)"));
}

TEST(Settings, GiveEachMatchOfAPatternItsWeight) {
  const std::string text = "surfaces.a.step = { clips = ['soft*', 'hard'], weights = [1, 5] }";
  const auto list_folder = [](void*, const char*, thud_reply* reply) {
    for (const char* name : {"soft1", "soft2", "hard"}) thud_reply_entry(reply, name, false);
  };
  bank::Report report;
  const bank::BankRef model =
      bank::load({sizeof(thud_bank_source), text.data(), text.size(), "bank", false, list_folder}, report);
  EXPECT_THAT(model->sounds.front().weights, ElementsAre(1, 1, 5));
}

TEST(Settings, OfVariantsCountTowardTheSlowestContact) {
  const Loaded loaded("surfaces.a.impact = { clips = 'a', speed = [2, 8], soft.speed = [0.25, 8] }");
  EXPECT_EQ(loaded.model->slowest_impact, 0.25F);
}

TEST(Settings, AreRefusedPastALimitOnTheirNumber) {
  std::string bases = "surfaces.s0.step.clips = 'a'\n";
  std::string strengths = "[surfaces.a.step]\nclips = 'a'\n";
  std::string materials = "[surfaces.a]\nstep.clips = 'a'\nmaterials = [\n";
  for (int i = 1; i <= 32; ++i)
    bases += "surfaces.s" + std::to_string(i) + ".base = 's" + std::to_string(i - 1) + "'\n";
  for (int i = 0; i < 16; ++i) strengths += "strength.s" + std::to_string(i) + ".from_speed = 1\n";
  for (int i = 0; i < 1024; ++i) materials += "'m" + std::to_string(i) + "',\n";
  for (const std::string& at_limit : {bases, strengths, materials + ']'})
    EXPECT_EQ(Loaded(at_limit).messages, "");
  EXPECT_THAT(Loaded(bases + "surfaces.last.base = 's32'").messages, HasSubstr("limit of 32"));
  EXPECT_THAT(Loaded(strengths + "strength.last.from_speed = 1").messages, HasSubstr("limit of 16"));
  EXPECT_THAT(Loaded(materials + "'last']").messages, HasSubstr("has 1025 items"));
}

}  // namespace
}  // namespace thud::test
