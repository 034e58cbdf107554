// Every pool and queue keeps what is loudest at the listener, and says what it lost.
#include <functional>
#include <random>
#include <set>

#include "support/level.hpp"
#include "support/property.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

constexpr thud_key kNear = 500000;  // Sources near the listener have this key or the next few.

// A walker, a crate that bounces and slides, and the game's own sounds, all within a few metres.
void report_near_scene(thud_engine* engine, int frame) {
  report_walker(engine, kNear, on_circle(2, 3 * frame * kFrame));
  if (frame == 30) thud_walker_jump(engine, kNear);
  if (frame >= 10)
    report_box(engine, kNear + 1, {frame / 30.0, 0, 1}, frame % 25 == 10 ? 6 : 0.16F, frame > 20 ? 2 : 0);
  if (frame % 20 != 5) return;
  Sound sound;
  sound.id = kNear + 2 + frame % 3;
  sound.kind = frame == 25 ? "roll" : "impact";
  sound.position = {-1, 0, 0};
  thud_sound_play(engine, &sound);
}

struct FarCrowd {
  int walkers, resting, sliding, falling, plays, loops;
  thud_key first_key;
  bool comes_first;

  void report(thud_engine* engine, int frame) const {
    thud_key key = first_key;
    const auto place = [&](double travel) {
      return thud_pos{200 + travel + static_cast<double>(key % 97), 0, static_cast<double>(key % 1009)};
    };
    for (int i = 0; i < walkers; ++i, ++key) {
      report_walker(engine, key, place(frame / 10.0));
      if (frame % 15 == 0) thud_walker_jump(engine, key);
    }
    for (int i = 0; i < resting; ++i, ++key) report_box(engine, key, place(0), 0.16F);
    for (int i = 0; i < sliding; ++i, ++key) report_box(engine, key, place(frame / 15.0), 0.16F, 4);
    for (int i = 0; i < falling && frame % 5 == 0; ++i, ++key) report_box(engine, key, place(0), 9);
    Sound sound;
    for (int i = 0; i < plays + loops && frame % 20 == 5; ++i, ++key) {
      sound.kind = i < plays ? "impact" : "roll";
      sound.position = place(0);
      thud_sound_play(engine, &sound);
    }
  }
};

Words near_cues_beside(const FarCrowd& crowd, const thud_bank* bank) {
  Config config;
  config.bank = bank;
  const Engine engine(config);
  Words lines;
  for (int frame = 0; frame < 50; ++frame) {
    if (crowd.comes_first) crowd.report(engine, frame);
    report_near_scene(engine, frame);
    if (!crowd.comes_first) crowd.report(engine, frame);
    thud_update(engine, kFrame);
    for (const thud_cue& cue : engine.cues()) {
      if (cue.position.x < 100)
        lines.push_back(Cue{cue, cue.kind, cue.surface, cue.other, cue.clip}.line() + ' ' +
                        std::to_string(cue.seed));
    }
  }
  return lines;
}

TEST(Ranking, NothingOutOfEarshotChangesACueNearTheListener) {
  const Bank bank =
      bank_of("built_in = true\n[surfaces.stone]\nimpact.clips = ['100_0.1', '200_0.1', '300_0.1']");
  const Words alone = near_cues_beside({}, bank.get());
  ASSERT_GT(alone.size(), 40U);
  EXPECT_EQ(near_cues_beside({7000, 2500, 2500, 2500, 400, 400, 2000, true}, bank.get()), alone);
  expect_property(10, [&] {
    const auto some = [](int most) { return any_int(0, 1) * any_int(0, most); };
    const FarCrowd crowd{some(4000),
                         some(3000),
                         some(3000),
                         some(3000),
                         some(600),
                         some(600),
                         any_int(0, 1) == 0 ? thud_key{2000} : 2 * kNear,
                         any_int(0, 1) == 0};
    RC_ASSERT(near_cues_beside(crowd, bank.get()) == alone);
  });
}

// One of an engine's stores: how to make it small, and how to make one more thing that wants room in it.
struct Store {
  const char* setting;
  std::uint32_t thud_config::*size;
  std::function<void(thud_engine*, thud_key, thud_pos, int frame)> report;
};

void PrintTo(const Store& store, std::ostream* out) { *out << store.setting; }

void play_every(int frames, const char* kind, thud_engine* engine, thud_key key, thud_pos at, int frame) {
  Sound sound;
  sound.id = key;
  sound.kind = kind;
  sound.position = at;
  if (frame % frames == 0) thud_sound_play(engine, &sound);
}

const auto kHits = [](thud_engine* engine, thud_key key, thud_pos at, int frame) {
  if (frame % 20 == 0) report_box(engine, key, at, 5);
};

const std::vector<Store> kStores{
    {"max_walkers", &thud_config::max_walkers,
     [](thud_engine* engine, thud_key key, thud_pos at, int frame) {
       report_walker(engine, key, {at.x, 0, frame / 20.0});
     }},
    {"max_bodies", &thud_config::max_bodies, kHits},
    {"max_contacts", &thud_config::max_contacts, kHits},
    {"max_loops", &thud_config::max_loops,
     [](thud_engine* engine, thud_key key, thud_pos at, int frame) {
       report_box(engine, key, {at.x, 0, frame / 30.0}, 0.16F, 2);
     }},
    {"max_voices", &thud_config::max_voices, kHits},
};

std::string falling_off_bank() {
  std::string bank = plain_bank();
  return bank.replace(bank.find("[1e7, 2e7]"), 10, "[1, 300]");
}

struct FullStore : testing::TestWithParam<Store> {};

TEST_P(FullStore, KeepsTheNearestInAnyOrderWithAnyKeysAndSaysWhatItLost) {
  const Store& store = GetParam();
  for (const unsigned seed : {1, 2, 3}) {
    Config config = without_mixer();
    config.*store.size = 4;
    Rig rig(falling_off_bank(), config);
    std::mt19937 random(seed);
    std::vector<std::pair<thud_key, double>> things(40);
    for (int i = 0; i < 40; ++i) things[i] = {2000 + random(), 5.0 + 5 * i};
    for (int frame = 0; frame < 60; ++frame) {
      std::ranges::shuffle(things, random);
      for (const auto& [key, x] : things) store.report(rig, key, {x, 0, 0}, frame);
      rig.update();
    }
    std::set<double> heard;
    for (const Cue& cue : rig.plays()) heard.insert(cue.position.x);
    EXPECT_THAT(heard, ElementsAre(5, 10, 15, 20));

    const bool of_voices = store.size == &thud_config::max_voices;
    const Words reasons = rig.reasons();
    EXPECT_GE(dropped_for(rig, store.setting), 36U);
    EXPECT_EQ(std::ranges::count(reasons, of_voices ? "no_voice" : store.setting),
              dropped_for(rig, store.setting));
    EXPECT_THAT(rig.warnings, HasSubstr(std::string("raise ") + store.setting));
    EXPECT_LE(std::ranges::count(rig.warnings, '\n'), 2) << rig.warnings;
  }
}

TEST_P(FullStore, KeepsTheLoudestAtTheSourceOnAServerWhereverItIs) {
  const Store& store = GetParam();
  Config config;
  config.mixer = false;
  config.*store.size = 4;
  Rig rig(falling_off_bank(), config);
  for (int frame = 0; frame < 60; ++frame) {
    store.report(rig, 7, {5000, 0, 0}, frame);
    rig.update();
  }
  EXPECT_THAT(rig.plays(), testing::Not(IsEmpty()));
}

INSTANTIATE_TEST_SUITE_P(Of, FullStore, testing::ValuesIn(kStores));

TEST(Ranking, OnAServerIsByLoudnessAtTheSource) {
  Config config;
  config.mixer = false;
  config.max_contacts = 2;
  Rig rig(falling_off_bank(), config);
  for (thud_key box = 1; box <= 9; ++box)
    report_box(rig, box, {100.0 * static_cast<double>(box), 0, 0}, static_cast<float>(box) / 1.5F);
  rig.update();
  std::set<thud_key> sources;
  for (const Cue& cue : rig.of(THUD_CUE_NOISE)) sources.insert(cue.source);
  EXPECT_THAT(sources, ElementsAre(8, 9));
}

TEST(Ranking, KeepsTheLoudestOfTheGamesOwnSoundsAndLoops) {
  for (const char* kind : {"impact", "roll"}) {
    Config config = without_mixer();
    config.max_voices = 2;
    config.max_sounds = config.max_loops = 1;
    Rig rig(falling_off_bank(), config);
    for (thud_key far = 40; far > 0; --far)
      play_every(1, kind, rig, far, {static_cast<double>(far * 7 % 41), 0, 0}, 0);
    rig.update();
    std::set<double> heard;
    for (const Cue& cue : rig.plays()) heard.insert(cue.position.x);
    EXPECT_THAT(heard, ElementsAre(1, 2));
    EXPECT_EQ(std::ranges::count(rig.reasons(), "max_sounds"), 37);
    EXPECT_EQ(dropped_for(rig, "max_sounds"), 37U);
  }
}

TEST(Ranking, LetsPrioritySettleOnlyBetweenComparableSounds) {
  for (const auto& [step_distance, winner] : {std::pair(2.0, "step"), {100.0, "impact"}}) {
    Config config = without_mixer();
    config.max_voices = 1;
    Rig rig(falling_off_bank(), config);
    rig.play("step", {step_distance, 0, 0});
    rig.play("impact", {1, 0, 0});
    rig.update();
    EXPECT_THAT(rig.kinds(), ElementsAre(winner));
  }
}

TEST(Ranking, GivesTheRoomOfWhatRestsToWhatMoves) {
  Config config = without_mixer();
  config.max_walkers = config.max_bodies = config.max_contacts = 8;
  Rig rig(falling_off_bank(), config);
  for (int frame = 0; frame < 180; ++frame) {
    for (thud_key idle = 1; idle <= 30; ++idle) {
      report_walker(rig, idle, {1, 0, 0.1 * static_cast<double>(idle)});
      report_box(rig, idle, {2, 0, 0.1 * static_cast<double>(idle)}, 0.16F);
    }
    if (frame >= 60) report_walker(rig, kNear, {30, 0, frame / 30.0});
    if (frame == 100) report_box(rig, kNear, {30, 0, 0}, 2);
    rig.update();
  }
  EXPECT_THAT(rig.plays("impact"), SizeIs(1));
  EXPECT_NEAR(count_of(rig.plays("step")), 4 / 0.85, 1);
  EXPECT_EQ(dropped_for(rig, "max_contacts") + dropped_for(rig, "max_bodies"), 0U);
}

TEST(Defaults, FitALevelOfAThousandWalkersAndTwoThousandBodies) {
  const Engine engine;
  std::set<thud_key> walkers;
  std::set<thud_key> hits;
  std::set<thud_key> slides;
  for (int frame = 0; frame < 60; ++frame) {
    for (thud_key i = 0; i < 2000; ++i) {
      const thud_pos place{frame / 30.0 + 3 * static_cast<double>(i % 45), 0,
                           3 * std::floor(static_cast<double>(i) / 45)};
      if (i < 1000) report_walker(engine, i, place);
      report_box(engine, 2000 + i, place, frame % 13 == 0 ? 5 : 0.16F, 2);
    }
    thud_update(engine, kFrame);
    for (const thud_cue& cue : engine.cues()) {
      const std::string kind = cue.kind;
      if (cue.op == THUD_CUE_NOISE)
        (kind == "step" ? walkers : kind == "impact" ? hits : slides).insert(cue.source);
    }
  }
  EXPECT_THAT(walkers, SizeIs(1000));
  EXPECT_THAT(hits, SizeIs(2000));
  EXPECT_THAT(slides, SizeIs(2000));
  for (const char* setting : {"max_walkers", "max_bodies", "max_contacts", "max_loops", "max_sounds"})
    EXPECT_EQ(dropped_for(engine, setting), 0U) << setting;
}

}  // namespace
}  // namespace thud::test
