#include <random>

#include "loaded.hpp"

namespace thud::test {
namespace {

constexpr Name kBoot = name_of("boot");

TEST(Variants, ThatSetDifferentKeysAllApply) {
  const Loaded loaded(R"(
    [surfaces.felt]
    hardness = 0.1
    [surfaces.wood.step]
    clips = "walk"
    against.felt.priority = 1
    soft.max_voices = 2
    wet.cooldown = 3
    footwear.boot.volume_db = 4
    sneak.fade_time = 5
    strength.run = { from_speed = 4, clips = "run" }
    right.duration = 6
  )");
  const bank::Circumstances now{loaded.model->surface(name_of("felt")), kBoot, THUD_STANCE_SNEAK, 5, 3, true};
  const bank::Sound& sound = loaded.sound("wood", "step", now);
  EXPECT_THAT((std::vector<double>{1.0 * sound.priority, 1.0 * sound.max_voices, sound.cooldown,
                                   sound.volume_db, sound.fade_time, sound.duration}),
              ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_EQ(loaded.source("wood", "step", now), "run");
  EXPECT_EQ(&loaded.sound("wood", "step", {.speed = 3.9F, .foot = 2}), &loaded.sound("wood", "step"));
}

TEST(Variants, ThatTestMoreWinHoweverTheyAreNested) {
  const Loaded loaded(R"(
    [surfaces.wood.step]
    clips = "walk"
    left.clips = "walk left"
    footwear.boot.clips = "boot"
    strength.jog = { from_speed = 3, clips = "jog" }
    strength.run = { from_speed = 5, clips = "run", left.clips = "run left", footwear.boot.clips = "boot run" }
  )");
  EXPECT_EQ(loaded.source("wood", "step", {.speed = 1, .foot = 0}), "walk left");
  EXPECT_EQ(loaded.source("wood", "step", {.speed = 3, .foot = 0}), "jog");
  EXPECT_EQ(loaded.source("wood", "step", {.speed = 6, .foot = 0}), "run left");
  EXPECT_EQ(loaded.source("wood", "step", {.footwear = kBoot, .speed = 3, .foot = 0}), "boot");
  EXPECT_EQ(loaded.source("wood", "step", {.footwear = kBoot, .speed = 6, .foot = 0}), "boot run");
}

TEST(Variants, TakeThePartnersNearestBase) {
  const Loaded loaded(R"(
    surfaces.metal = {}
    surfaces.steel.base = "metal"
    surfaces.girder.base = "steel"
    [surfaces.wood.impact]
    clips = "hit"
    against.metal = { clips = "metal", priority = 1 }
    against.steel.clips = "steel"
  )");
  const bank::Circumstances now{loaded.model->surface(name_of("girder"))};
  EXPECT_EQ(loaded.source("wood", "impact", now), "steel");
  EXPECT_EQ(loaded.sound("wood", "impact", now).priority, 50);
}

TEST(Variants, ForWetGroundApplyToWhatStrikesIt) {
  const Loaded loaded(
      "surfaces.quay.wetness = 1\nsurfaces.wood.impact = { clips = 'dry', wet.clips = 'wet' }");
  EXPECT_EQ(loaded.source("wood", "impact", {loaded.model->surface(name_of("quay"))}), "wet");
  EXPECT_EQ(loaded.source("wood", "impact", {loaded.model->surface(name_of("wood"))}), "dry");
}

TEST(Variants, ForAPartnerApplyAtEachLevelAndOnlyToIt) {
  const Loaded loaded(R"(
    surfaces.metal = {}
    surfaces.steel.base = "metal"
    [surfaces.wood.impact]
    clips = "hit"
    soft.clips = "soft"
    strength.hard = { from_speed = 1, against.steel.priority = 1 }
    against.steel = { against.metal.duration = 5, strength.hard = { from_speed = 1, against.metal.fade_time = 6 } }
  )");
  const bank::Sound& sound =
      loaded.sound("wood", "impact", {.other = loaded.model->surface(name_of("steel")), .speed = 2});
  EXPECT_THAT((std::array<double, 3>{1.0 * sound.priority, sound.duration, sound.fade_time}),
              ElementsAre(1, 5, 6));
  EXPECT_EQ(sound.clips.at(0)->path, "hit");
}

TEST(Variants, MergeTheirLayersByName) {
  const Loaded loaded(
      "[surfaces.a.step]\nclips = 'a'\nwet.layers.drip.clips = 'b'\nleft.layers.spur.clips = 'c'");
  EXPECT_THAT(loaded.sound("a", "step", {.foot = 0, .wet = true}).layers, SizeIs(2));
}

TEST(Variants, ForWetGroundApplyToItsOwnSounds) {
  const std::string text =
      "surfaces.wood.step = { clips = '1_0.1', wet.clips = '2_0.1' }\nsurfaces.quay = { base = 'wood', "
      "wetness = 1 }";
  Rig rig("default_surface = 'quay'\n" + text, without_mixer());
  rig.play("step");
  rig.walk(0, 3);
  ASSERT_GT(rig.plays("step").size(), 2U);
  EXPECT_THAT(each(rig.plays("step"), &Cue::clip_text), Each("2_0.1"));
}

TEST(Variants, KeepWeightsAndOrderWithTheClipsThatTheyBelongTo) {
  const Loaded loaded(R"(
    [surfaces.wood.step]
    clips = ["a", "b"]
    footwear.boot.weights = [1, 3]
    strength.run = { from_speed = 4, clips = ["c", "d", "e"] }
  )");
  const bank::Sound& walk = loaded.sound("wood", "step", {.footwear = kBoot});
  const bank::Sound& run = loaded.sound("wood", "step", {.footwear = kBoot, .speed = 5});
  EXPECT_THAT(walk.weights, ElementsAre(1, 3));
  EXPECT_THAT(run.weights, IsEmpty());
  EXPECT_EQ(walk.clips_id, loaded.sound("wood", "step").clips_id);
  EXPECT_NE(walk.clips_id, run.clips_id);
}

TEST(Variants, WithTheirOwnClipsDoNotMultiply) {
  std::string text = "[surfaces.wood.step]\nclips = 'a'\n";
  for (const char* set : {"wet", "footwear.boot", "footwear.heel", "sneak", "crouch", "left", "right"}) {
    text += std::string(set) + ".clips = 'b'\n";
  }
  EXPECT_THAT(Loaded(text).model->sounds, SizeIs(8));
}

TEST(Variants, PastTheLimitOfCombinationsStillPlayAlone) {
  std::string text =
      "[surfaces.wood.step]\nevent = 'e'\nwet.cooldown = 1\nsoft.duration = 1\nsneak.restart = true\n"
      "crouch.restart = true\nleft.fade_time = 1\nright.fade_time = 2\n";
  for (int i = 0; i < 64; ++i) text += "footwear.f" + std::to_string(i) + ".volume_db = -1\n";
  for (int i = 0; i < 16; ++i)
    text += "strength.s" + std::to_string(i) + " = { priority = 1, from_speed = " + std::to_string(i + 1) +
            " }\n";
  const Loaded loaded(text);
  EXPECT_THAT(loaded.messages, HasSubstr("combine in more than the limit"));
  EXPECT_EQ(loaded.sound("wood", "step", {.foot = 1}).fade_time, 2);
}

TEST(Layers, TakeTheirParentsSettingsAndChangeWithItsVariants) {
  const Loaded loaded(R"(
    kinds.step.layers.cloth = { clips = "rustle", volume_db = -10 }
    [surfaces.wood.step]
    clips = ["a", "b"]
    weights = [1, 2]
    volume_db = -2
    distance = [3, 9]
    layers.creak = { clips = "creak", delay = 0.25, chance = 0.5 }
    sneak = { clips = "tiptoe", volume_db = -6, layers.creak.chance = 0 }
  )");
  const std::vector<bank::Layer>& layers = loaded.sound("wood", "step").layers;
  ASSERT_THAT(layers, SizeIs(2));
  EXPECT_EQ(layers[0].sound->clips.at(0)->path, "creak");
  EXPECT_THAT((std::array{layers[0].delay, layers[0].chance, layers[1].delay, layers[1].chance}),
              ElementsAre(0.25, 0.5, 0, 1));
  EXPECT_EQ(layers[0].sound->volume_db, -2);
  EXPECT_EQ(layers[1].sound->distance.high, 9);
  const std::vector<bank::Layer>& sneaking =
      loaded.sound("wood", "step", {.stance = THUD_STANCE_SNEAK}).layers;
  ASSERT_THAT(sneaking, SizeIs(1));
  EXPECT_FLOAT_EQ(sneaking[0].sound->volume, gain_from_db(-16));
  EXPECT_THAT(Loaded("surfaces.a.step = { clips = [], layers.b.clips = 'b' }").messages,
              HasSubstr("never play"));
}

// A random bank's answer is compared with the manual's rule, applied directly to the tables that were
// written.
class RandomVariants {
 public:
  explicit RandomVariants(unsigned seed) : random_(seed) { add_tables("", {}, 0); }

  std::string text = "[surfaces.wood.step]\nclips = 'a'\nduration = 0\ncooldown = 0\n";

  // `now` has the chosen value of each axis, or -1.
  float expected(int key, const std::array<int, 4>& now) const {
    std::pair<int, float> best{-1, 0};
    for (const Written& table : written_) {
      int rank = 0;
      bool applies = table.key == key;
      for (const auto& [axis, value] : table.conditions) {
        applies = applies && now[axis] == value;
        rank |= 8 >> axis;
      }
      if (applies && rank == best.first)
        best.second = -1;  // the same conditions in another nesting: either may win
      if (applies && rank > best.first) best = {rank, table.value};
    }
    return best.second;
  }

 private:
  using Conditions = std::vector<std::pair<int, int>>;
  struct Written {
    Conditions conditions;
    int key;
    float value;
  };

  void add_tables(const std::string& path, const Conditions& around, int used) {
    const std::array<Words, 4> names{
        Words{"wet"}, {"footwear.boot", "footwear.heel"}, {"crouch", "sneak"}, {"left", "right"}};
    for (int axis = 0; axis < 4; ++axis) {
      for (int value = 0; value < std::ssize(names[axis]); ++value) {
        if ((used & 1 << axis) != 0 || random_() % (2 + 2 * around.size()) != 0) continue;
        Conditions conditions = around;
        conditions.emplace_back(axis, value);
        written_.push_back(
            {conditions, static_cast<int>(random_() % 2), static_cast<float>(written_.size() % 59 + 1)});
        const std::string table = path + names[axis][value] + '.';
        text += table + (written_.back().key == 0 ? "duration = " : "cooldown = ") +
                std::to_string(written_.back().value) + '\n';
        add_tables(table, conditions, used | 1 << axis);
      }
    }
  }

  std::mt19937 random_;
  std::vector<Written> written_;
};

TEST(Variants, FollowTheStatedRuleInAnyBank) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const RandomVariants variants(seed);
    const Loaded loaded(variants.text);
    for (int all = 0; all < 54; ++all) {
      const std::array now{all % 2 - 1, all / 2 % 3 - 1, all / 6 % 3 - 1, all / 18 - 1};
      const std::array footwear{kNoName, kBoot, name_of("heel")};
      const std::array<thud_stance, 3> stances{THUD_STANCE_UPRIGHT, THUD_STANCE_CROUCH, THUD_STANCE_SNEAK};
      const bank::Sound& sound = loaded.sound(
          "wood", "step", {nullptr, footwear[now[1] + 1], stances[now[2] + 1], 1, now[3], now[0] == 0});
      for (const int key : {0, 1}) {
        if (variants.expected(key, now) < 0) continue;
        ASSERT_EQ(key == 0 ? sound.duration : sound.cooldown, variants.expected(key, now))
            << variants.text << all;
      }
    }
  }
}

}  // namespace
}  // namespace thud::test
