#include <sys/resource.h>

#include <array>
#include <csignal>

#include "folder.hpp"
#include "support/busy_game.hpp"
#include "support/testing.hpp"
#include "thud/traces.h"

namespace thud::test {
namespace {

struct Replayed {
  Cues cues;
  std::string messages;
  thud_replay_frame last_frame{.struct_size = sizeof last_frame};

  Words step_surfaces() const {
    Cues steps = cues;
    std::erase_if(steps, [](const Cue& cue) { return cue.op != THUD_CUE_PLAY || cue.kind_text != "step"; });
    return each(steps, &Cue::surface_text);
  }
};

class Traces : public InFolder {
 protected:
  // `chosen` is given to thud_replay_set_bank.
  Replayed replay(const std::string& text, const thud_bank* chosen = nullptr) const {
    Replayed result;
    Config config = without_mixer();
    config.explain = false;
    config.log = [](void* all, const thud_message* message) {
      *static_cast<std::string*>(all) += message->text;
    };
    config.log_user = &result.messages;
    thud_replay* replay = nullptr;
    thud_error error{};
    thud_replay_frame& frame = result.last_frame;
    thud_replay_open(write("t.jsonl", text).c_str(), &config, &replay, &error);
    if (chosen != nullptr) thud_replay_set_bank(replay, chosen);
    while (replay != nullptr && thud_replay_next(replay, &frame, &error) == THUD_OK && !frame.ended)
      keep_cues(thud_replay_engine(replay), result.cues);
    if (replay != nullptr && error.message[0] != '\0') {
      EXPECT_EQ(thud_replay_next(replay, &frame, nullptr), THUD_ERROR_STATE);
    }
    thud_replay_close(replay);
    result.messages += error.message;
    return result;
  }

  static constexpr const char* kStart = R"({"op": "start", "format": 1})"
                                        "\n";
  static constexpr const char* kPlay = R"({"op": "play", "kind": "step", "pos": [1, 0, 0]})"
                                       "\n"
                                       R"({"op": "update", "dt": 1})"
                                       "\n";
};

// The walker crosses the game's own terrain and voxels, which change unannounced, and then its water.
void play_a_game(Rig& rig) {
  std::array<float, 2> weights{};
  std::array<std::uint16_t, 4> types{};
  constexpr std::array kLayers{"Grass", "Sand"};
  const thud_terrain terrain{
      sizeof terrain,   7,    {0, 0, -1}, {10, 2}, {1, 1}, kLayers.data(), 2, weights.data(),
      THUD_ELEMENT_F32, true, true};
  const thud_voxels voxels{sizeof voxels,    7,   {10, -5, -1}, 5, {4, 1, 1}, types.data(),
                           THUD_ELEMENT_U16, true};
  thud_terrain_set(rig, &terrain);
  thud_voxels_set(rig, &voxels);
  provide_wood_and_gravel(rig);
  Provider water;
  water.type = THUD_PROVIDER_BY_POSITION;
  water.answer = [](void* /*user*/, const thud_hit* hit, thud_answer* answer) {
    answer->surface = hit->point.x > 25 ? "water" : nullptr;
    answer->depth = 0.4F;
  };
  thud_provider_add(rig, &water, nullptr);
  rig.walker.id = 99;
  rig.walker.ground_object = THUD_NO_KEY;
  for (int frame = 0; frame < 400; ++frame) {
    weights = {static_cast<float>(frame % 90), 40};
    types.fill(frame / 50 % 3);
    const double shifted = frame < 300 ? 0 : 0.1;
    if (frame == 300) thud_shift_origin(rig, {shifted, 0, 0});
    if (frame == 200) thud_engine_set_bank(rig, nullptr);
    if (frame == 100) rig.play("roll", {1, 2, 3}, 5);
    if (frame == 250) thud_sound_stop(rig, 5);
    rig.report({frame / 12.0 + shifted, 0, 0});
    for (thud_key actor = 0; actor < 6; ++actor) report_actor(rig, actor, frame);
    thud_physics_step(rig, kFrame);
    if (frame % 3 > 0) rig.update(1.5 * kFrame, 0.03);
  }
  thud_object_remove(rig, 7);
}

TEST_F(Traces, ReplayAGamesProvidersViewsAndReloads) {
  const std::string path = write("game.jsonl", "");
  Config config;
  config.max_voices = 6;
  config.seed = 0xFFFFFFFFFFFFFFF1;
  thud_recording* recording = nullptr;
  ASSERT_EQ(thud_recording_open(path.c_str(), &config, &recording, nullptr), THUD_OK);
  Cues live;
  {
    Rig rig("", config);
    play_a_game(rig);
    live = rig.cues;
    EXPECT_THAT(each(rig.of(THUD_CUE_NOISE), &Cue::surface_text),
                testing::IsSupersetOf({"grass", "sand", "wood", "gravel", "water"}));
  }
  ASSERT_EQ(thud_recording_close(recording, nullptr), THUD_OK);
  const Replayed again = replay(text_of(path));
  EXPECT_THAT(again.messages, testing::MatchesRegex("[^;]*6 voices[^;]*; raise max_voices[^;]*"));
  EXPECT_TRUE(lines_of(again.cues) == lines_of(live));
}

TEST_F(Traces, PlayUpToACutWithAWarning) {
  const Replayed cut = replay(std::string(kStart) + kPlay + R"({"op": "upd)");
  EXPECT_THAT(cut.cues, SizeIs(2));
  EXPECT_THAT(cut.messages, HasSubstr("cut short"));
}

TEST_F(Traces, PlayTheManualsExample) {
  const std::string page = text_of(THUD_SOURCE_DIR "/docs/traces.md");
  const std::size_t start = page.find('\n', page.find("```json")) + 1;
  const Replayed played = replay(page.substr(start, page.find("```", start) - start));
  EXPECT_EQ(played.messages, "");
  EXPECT_THAT(played.step_surfaces(), ElementsAre("wood", "wood"));
  EXPECT_EQ(played.last_frame.progress, 1);
}

TEST_F(Traces, ReadAsPeopleAndCrashesLeaveThem) {
  const Words clean = lines_of(replay(std::string(kStart) + kPlay).cues);
  ASSERT_THAT(clean, SizeIs(2));
  const std::string saved =
      "\xEF\xBB\xBF\r\n{\"OP\": \"Start\"}\r\n\r\n"
      R"({"op": "play", "Kind": "step", "surface": null, "pos": [1, 0, 0]} )"
      "\r\n"
      R"({"op": "update", "dt": 1})" +
      std::string(100, '\0');
  EXPECT_EQ(replay(saved).messages, "");
  EXPECT_EQ(lines_of(replay(saved).cues), clean);
  EXPECT_THAT(replay(std::string("\xFF\xFE{\0", 4)).messages, HasSubstr("save it as UTF-8"));
  EXPECT_THAT(replay("{\"op\": \"start\"}\r{\"op\": \"stop_loops\"}\r").messages,
              HasSubstr("end in CR alone"));
}

TEST_F(Traces, SoundALastPlayThatHasNoUpdate) {
  EXPECT_THAT(replay(kStart + std::string(R"({"op": "play", "kind": "step"})")).step_surfaces(), SizeIs(1));
}

TEST_F(Traces, DropOnlyTheRecordsThatAreNotFiniteAndWarnOfTheFirstFew) {
  std::string trace = kStart;
  for (int round = 0; round < 10; ++round) {
    for (const char* number : {"NaN", "-Infinity", "1e999", "1e39"}) {
      trace += R"({"op": "land", "id": 1, "speed": )" + std::string(number) + "}\n";
    }
  }
  const Replayed played = replay(trace + kPlay);
  EXPECT_EQ(played.last_frame.rejected, 40U);
  EXPECT_THAT(played.step_surfaces(), SizeIs(1));
  EXPECT_THAT(played.messages, testing::EndsWith("further warnings are not shown"));
}

TEST_F(Traces, NameTheirOwnSettingWhenACapacityRunsOut) {
  std::string trace = R"({"op": "start", "voices": 1, "sounds": 0})"
                      "\n";
  for (int sound = 0; sound < 3; ++sound)
    trace += R"({"op": "play", "kind": "step"})"
             "\n";
  EXPECT_THAT(replay(trace).messages, HasSubstr(R"(raise max_sounds ("sounds" in the "start" record))"));
}

TEST_F(Traces, LoadTheBankOfAReloadFromBesideThemUnlessOneWasChosen) {
  write("cave.toml",
        "format = 1\ndefault_surface = 'cave'\n[surfaces.cave.step]\nevent = 'e'\nduration = 0.1\n");
  const std::string trace =
      kStart + std::string(R"({"op": "reload", "bank": "C:\\game\\cave.toml"})") + '\n' + kPlay;
  EXPECT_THAT(replay(trace).step_surfaces(), ElementsAre("cave"));
  EXPECT_THAT(replay(trace, bank_of(plain_bank()).get()).step_surfaces(), ElementsAre("stone"));
}

// With another bank than the game's, feet fall where no provider was asked.
TEST_F(Traces, InferAnAnswerFromThoseNearby) {
  int walkers = 0;
  const auto step_at = [&](const std::string& x, const std::string& object) {
    const std::string id = std::to_string(++walkers);
    return R"({"op": "walker", "drive": "events", "id": )" + id + R"(, "pos": [)" + x +
           R"(, 0, 0], "ground": {"object": )" + object + "}}\n" + R"({"op": "foot", "speed": 2, "id": )" +
           id + "}\n" + R"({"op": "update", "dt": 0.5})" + '\n';
  };
  const std::string trace = kStart + std::string(R"({"op": "answer", "object": 2, "surface": "ice"}
{"op": "answer", "by": "position", "point": [-5, 0, 0], "surface": "gravel"}
{"op": "update", "dt": 0.5}
)") + step_at("0", "2") + step_at("-4", "2") +
                            R"({"op": "remove", "id": 2}
{"op": "shift", "by": [10, 0, 0]}
)" + step_at("-4", "2") + step_at("6", "2");
  EXPECT_THAT(replay(trace).step_surfaces(), ElementsAre("ice", "gravel", "stone", "gravel"));
}

TEST_F(Traces, RefuseACellThatNoViewHolds) {
  const auto view_at = [](const std::string& x) {
    return R"({"op": "terrain", "object": 1, "size": [1, 1], "cells": [2, 1], "layers": ["grass"], )"
           R"("element": "u8", "view": true, "origin": [)" +
           x + ", 0, 0]}\n";
  };
  const auto cell = [&](const std::string& before, const std::string& fields) {
    return replay(kStart + view_at("0") + before + R"({"op": "terrain_cell", "object": 1, )" + fields + "}\n")
        .messages;
  };
  const std::string second_tile = R"("tile": 1, "at": [1, 0], "weights": [255])";
  EXPECT_EQ(cell(view_at("5"), second_tile), "");
  EXPECT_THAT(cell("{\"op\": \"shift\", \"by\": [5, 0, 0]}\n" + view_at("5"), second_tile),
              HasSubstr("no such"));
  EXPECT_THAT(cell(view_at("5") + "{\"op\": \"remove\", \"id\": 1}\n", second_tile), HasSubstr("no such"));
  EXPECT_THAT(cell("", R"("at": [2, 0], "weights": [1])"), HasSubstr("outside the tile"));
  EXPECT_THAT(cell("", R"("at": [0, 0], "weights": [256])"), HasSubstr("from 0 to 255"));
}

TEST_F(Traces, StayValidJsonAndSmallWhateverTheGameHolds) {
  const std::string path = write("game.jsonl", "");
  Config config = without_mixer();
  thud_recording* recording = nullptr;
  ASSERT_EQ(thud_recording_open(path.c_str(), &config, &recording, nullptr), THUD_OK);
  {
    const Rig rig(plain_bank(), config);
    rig.tag(1, "H\xF6lz");  // This is Latin-1.
    const std::vector<float> weights(1U << 19, std::nanf(""));
    const char* const layer = "grass";
    thud_terrain view{sizeof view,      2,   {}, {1, 1}, {4000, 1}, &layer, 1, weights.data(),
                      THUD_ELEMENT_F32, true};
    thud_terrain_set(rig, &view);
    view.cells[0] = 1U << 19;
    thud_terrain_set(rig, &view);
    thud_update(rig, 0);
    EXPECT_THAT(text_of(path), testing::EndsWith("{\"op\":\"update\",\"dt\":0}\n"))
        << "a crash would lose it";
  }
  ASSERT_EQ(thud_recording_close(recording, nullptr), THUD_OK);
  const std::string trace = text_of(path);
  EXPECT_THAT(trace, HasSubstr(R"("H\ufffdlz")"));
  EXPECT_LT(trace.size(), 10000U);
  const Replayed again = replay(trace);
  EXPECT_TRUE(again.last_frame.ended) << again.messages;
  EXPECT_EQ(again.last_frame.rejected, 0U);
}

TEST_F(Traces, SayWhenTheDiskHadNoRoomForARecording) {
  Config config = without_mixer();
  thud_recording* recording = nullptr;
  ASSERT_EQ(thud_recording_open(write("game.jsonl", "").c_str(), &config, &recording, nullptr), THUD_OK);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tiny{16, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  thud_update(Engine(config), 0);
  thud_error error{};
  const thud_result result = thud_recording_close(recording, &error);
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(result, THUD_ERROR_FILE);
  EXPECT_THAT(error.message, HasSubstr("game.jsonl: could not be written whole"));
}

TEST_F(Traces, NameAFieldAndItsValueAsTheTraceHasThem) {
  for (const auto& [record, message] :
       {std::pair(R"({"op": "walker", "id": 1, "ground": {"velocity": [0, 1e39, 0]}})",
                  R"("ground.velocity[1]" is 1e+39, which is not finite)"),
        {R"({"op": "walker", "id": 1, "ground": {"point": [0, 0, -1e40]}})",
         R"("ground.point[2]" is -1e+40)"},
        {R"({"op": "contact", "b": {"pos": [1e39, 0, 0]}})", R"("b.pos[0]" is 1e+39)"},
        {R"({"op": "contact", "a": {"mass": -2}})",
         R"("a.mass" is -2, which is past its limit; give 0 or more)"},
        {R"({"op": "update", "dt": 1, "real": 61})", R"("real" is 61)"},
        {R"({"op": "volume", "id": 1, "surface": "ice", "min": [0, 2, 0]})",
         R"("min[1]" is 2, which is above)"},
        {R"({"op": "jump", "id": 1, "ID": 2})", R"("ID" is given twice)"}}) {
    EXPECT_THAT(replay(kStart + std::string(record) + '\n' + kPlay).messages, HasSubstr(message));
  }
  EXPECT_THAT(replay(R"({"op": "start", "voices": 0})").messages, HasSubstr(R"(t.jsonl:1: "voices" is 0)"));
}

TEST_F(Traces, NameTheLineAndTheCure) {
  for (
      const auto& [record, message] :
      {std::pair(R"({"op": "dance"})", "\"dance\", which is unknown"),
       {R"({"op": "update"})", "\"dt\" is missing"},
       {R"({"op": "update", "dt": 1e6})", "past its limit"},
       {R"({"op": "jump", "id": 1, "hight": 2})", "\"hight\" is not a field"},
       {R"({"op": "voxels", "object": 1, "cells": [9999, 9999, 9999], "types": []})", "limit"},
       {R"({"op": "terrain", "object": 1, "size": [1, 1], "cells": [2, 1], "layers": ["a"], "weights": [1]})",
        "need 2"},
       {R"({"op": "jump", "id": [[[[[[[[[[1]]]]]]]]]]})", "nest deeper"},
       {"{'op': 1}", "not valid JSON"}}) {
    EXPECT_THAT(replay(kStart + std::string(record) + '\n' + kPlay).messages,
                testing::AllOf(HasSubstr("t.jsonl:2: "), HasSubstr(message)));
  }
  EXPECT_THAT(replay(R"({"op": "start", "format": 2})").messages, HasSubstr("update Thud"));
  EXPECT_THAT(replay("").messages, HasSubstr("there is no record"));
}

}  // namespace
}  // namespace thud::test
