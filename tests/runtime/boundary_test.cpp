// What the C functions do between the caller and the engine: refusing bad input, and shifting positions.
#include <array>
#include <cstring>
#include <stdexcept>

#include "support/testing.hpp"

namespace thud::test {
namespace {

class Boundary : public testing::Test {
 protected:
  Boundary() {
    terrain_.size[0] = terrain_.size[1] = 1;
    terrain_.cells[0] = 2;
    terrain_.cells[1] = 1;
    terrain_.layers = layers_.data();
    terrain_.layer_count = 1;
    terrain_.weights = weights_.data();
    voxels_.cells[0] = 2;
    voxels_.cells[1] = voxels_.cells[2] = 1;
    voxels_.types = types_.data();
  }

  void expect_refusal(thud_result result, const char* message, thud_result wanted = THUD_ERROR_ARGUMENT) {
    EXPECT_EQ(result, wanted) << message;
    thud_error error;
    thud_engine_last_error(rig_, &error);
    EXPECT_THAT(error.message, HasSubstr(message));
  }

  std::string surface_at(thud_pos point, thud_key object = THUD_NO_KEY) {
    const thud_hit hit{sizeof hit, object, 0, point};
    thud_surface_info info{.struct_size = sizeof info};
    return thud_surface_query(rig_, &hit, &info) == THUD_OK ? info.surface : "";
  }

  Rig rig_{plain_bank("[surfaces.ore]\nbase = 'stone'\nvoxels = [5]\n"), without_mixer()};
  std::array<const char*, 1> layers_{"grass"};
  std::array<float, 2> weights_{1, 1};
  std::array<std::uint16_t, 2> types_{5, 5};
  Terrain terrain_;
  Voxels voxels_;
};

TEST_F(Boundary, RefusesAConfigWhoseFieldsMakeNoSenseTogether) {
  thud_error error;
  Config odd_layout;
  odd_layout.channels = 3;
  EXPECT_EQ(Engine(odd_layout, &error), nullptr);
  EXPECT_THAT(error.message, HasSubstr("\"channels\" is 3"));
  Config half_an_allocator;
  half_an_allocator.allocator.release = [](void*, void*, std::size_t, std::size_t) {};
  EXPECT_EQ(Engine(half_an_allocator, &error), nullptr);
  EXPECT_THAT(error.message, HasSubstr("\"allocator\" has only one"));
}

TEST_F(Boundary, RefusesBadKeysNamesAndBoxes) {
  Object object;
  object.id = THUD_NO_KEY;
  expect_refusal(thud_object_set(rig_, &object), "\"id\" is THUD_NO_KEY");
  object.id = 1;
  std::string name(255, 'a');
  const std::array<thud_part, 2> parts{{{1, "wood", nullptr}, {2, nullptr, name.append("a").c_str()}}};
  object.parts = parts.data();
  object.part_count = 2;
  expect_refusal(thud_object_set(rig_, &object), R"("parts[1].material" is "aaaa)");
  name.pop_back();
  EXPECT_EQ(thud_object_set(rig_, &object), THUD_OK);
  object.struct_size = 0xCDCDCDCD;
  expect_refusal(thud_object_set(rig_, &object), "call its init function first");
  expect_refusal(thud_cache_invalidate_region(rig_, {{0, 0, 2}, {1, 1, 1}}), "\"region.min.z\" is 2");
}

TEST_F(Boundary, RefusesGridsThatCannotBeRead) {
  weights_[1] = std::nanf("");
  expect_refusal(thud_terrain_set(rig_, &terrain_), "\"weights[1]\" is NaN", THUD_ERROR_NOT_FINITE);
  terrain_.cells[1] = 0;
  expect_refusal(thud_terrain_set(rig_, &terrain_), "\"cells\" makes an empty grid");
  voxels_.view = voxels_.has_strides = true;
  voxels_.strides[0] = 2000000000;
  expect_refusal(thud_voxels_set(rig_, &voxels_), "\"strides\" spreads the grid over 2000000001 elements");
}

TEST_F(Boundary, TakesTheGamesOwnPositionsAfterAShiftOfOrigin) {
  thud_shift_origin(rig_, {1000, 0, 0});
  Volume pond;
  pond.surface = "water";
  pond.box = {{10, 0, 0}, {11, 1, 1}};
  thud_volume_set(rig_, &pond);
  terrain_.object = 1;
  terrain_.origin = {20, 0, 0};
  thud_terrain_set(rig_, &terrain_);
  voxels_.object = 2;
  voxels_.origin = {30, 0, 0};
  thud_voxels_set(rig_, &voxels_);
  EXPECT_EQ(surface_at({10.5, 0.5, 0.5}), "water");
  EXPECT_EQ(surface_at({20.5, 0, 0.5}, 1), "grass");
  EXPECT_EQ(surface_at({30.5, 0.5, 0.5}, 2), "ore");

  rig_.play("step", {1003, 0, 0});
  rig_.update();
  EXPECT_EQ(rig_.plays().at(0).position.x, 1003);

  Provider provider;
  provider.type = THUD_PROVIDER_BY_POSITION;
  provider.answer = [](void* /*user*/, const thud_hit* /*hit*/, thud_answer* answer) {
    *answer = {sizeof *answer, "wood", THUD_SCOPE_BOX, {{40, 0, 0}, {41, 1, 1}}};
  };
  thud_provider_add(rig_, &provider, nullptr);
  const auto calls_after_asking = [&] {
    EXPECT_EQ(surface_at({40.5, 0.5, 0.5}), "wood");
    return rig_.stats().provider_calls;
  };
  EXPECT_EQ(calls_after_asking(), 1U);
  EXPECT_EQ(calls_after_asking(), 1U);
  thud_cache_invalidate_region(rig_, {{40, 0, 0}, {41, 1, 1}});
  EXPECT_EQ(calls_after_asking(), 2U);
}

TEST_F(Boundary, TurnsAHooksExceptionIntoAResult) {
  Provider provider;
  provider.answer = [](void*, const thud_hit*, thud_answer*) { throw std::runtime_error("the game's own"); };
  thud_provider_add(rig_, &provider, nullptr);
  const thud_hit hit{sizeof hit, 1};
  thud_surface_info info{.struct_size = sizeof info};
  expect_refusal(thud_surface_query(rig_, &hit, &info), "threw an exception", THUD_ERROR_STATE);
  EXPECT_EQ(thud_update(rig_, 0), THUD_OK);
}

TEST_F(Boundary, RendersSilenceWithNoMixer) {
  std::array<float, 5> samples{1, 1, 1, 1, 1};
  EXPECT_EQ(thud_render(rig_, samples.data(), 2), THUD_OK);
  EXPECT_THAT(samples, ElementsAre(0, 0, 0, 0, 1));
}

TEST_F(Boundary, ZeroesTheFieldsThatALaterHeaderAdds) {
  struct {
    thud_sound sound;
    std::uint64_t later = 7;
  } longer;
  thud_sound_init(&longer.sound, sizeof longer);
  EXPECT_EQ(longer.sound.struct_size, sizeof longer);
  EXPECT_EQ(longer.sound.gain, 1);
  EXPECT_EQ(longer.later, 0U);
}

}  // namespace
}  // namespace thud::test
