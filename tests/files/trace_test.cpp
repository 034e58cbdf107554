#include <array>

#include "folder.hpp"
#include "support/busy_game.hpp"
#include "support/testing.hpp"
#include "thud/traces.h"

namespace thud::test {
namespace {

struct Replayed {
  Cues cues;
  std::string messages;
};

class Traces : public InFolder {
 protected:
  Replayed replay(const std::string& text) const {
    Replayed result;
    Config config = without_mixer();
    config.explain = false;
    config.log = [](void* all, const thud_message* message) {
      *static_cast<std::string*>(all) += message->text;
    };
    config.log_user = &result.messages;
    thud_replay* replay = nullptr;
    thud_error error{};
    thud_replay_frame frame{.struct_size = sizeof frame};
    thud_replay_open(write("t.jsonl", text).c_str(), &config, &replay, &error);
    while (replay != nullptr && thud_replay_next(replay, &frame, &error) == THUD_OK && !frame.ended)
      keep_cues(thud_replay_engine(replay), result.cues);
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
