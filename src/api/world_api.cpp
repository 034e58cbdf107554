// world.h.
#include <span>

#include "api/boundary.hpp"

using thud::operator-;
using thud::engine::Engine;
using namespace thud::api;

namespace {

constexpr std::uint32_t kMaxParts = 1U << 22;

void check_key(thud_key key, const char* field) {
  if (key == THUD_NO_KEY) refuse(field, "is THUD_NO_KEY; give any other number");
}

void check_grid_size(double elements) {
  if (elements < 1) refuse("cells", "makes an empty grid; give counts above 0");
  if (elements > THUD_MAX_GRID_ELEMENTS)
    refuse("cells", "makes a grid past the limit of 268435456 elements; split it up");
}

}  // namespace

void thud_object_init(thud_object* object, size_t size) {
  initialise(object, size, {.parent = THUD_NO_KEY, .group = THUD_NO_KEY});
}

void thud_volume_init(thud_volume* volume, size_t size) { initialise(volume, size, {}); }
void thud_terrain_init(thud_terrain* terrain, size_t size) {
  initialise(terrain, size, {.element = THUD_ELEMENT_F32});
}
void thud_voxels_init(thud_voxels* voxels, size_t size) {
  initialise(voxels, size, {.cell = 1, .element = THUD_ELEMENT_U16});
}

thud_result thud_object_set(thud_engine* engine, const thud_object* object) {
  return locked(engine, [&](Engine& core) {
    const thud_object given = whole(object, thud_object_init, "object");
    check_key(given.id, "id");
    check_name(given.tag, "tag");
    check_name(given.material, "material");
    check_name(given.layer, "layer");
    check_name(given.loop_surface, "loop_surface");
    check_range(given.part_count, 0, kMaxParts, "part_count");
    if (given.part_count > 0) check_present(given.parts, "parts");
    for (const thud_part& part : std::span(given.parts, given.part_count)) {
      for (const char* name : {part.tag, part.material}) check_name(name, "parts");
    }
    check_range(given.impacts, THUD_SWITCH_AUTO, THUD_SWITCH_OFF, "impacts");
    check_range(given.loops, THUD_SWITCH_AUTO, THUD_SWITCH_OFF, "loops");
    check_range(given.settle, 0, std::numeric_limits<float>::max(), "settle");
    core.world.set_object(given, core.game_time());
    if (core.recorder) core.recorder->object(given);
  });
}

thud_result thud_object_remove(thud_engine* engine, thud_key object) {
  return locked(engine, [&](Engine& core) {
    core.remove_object(object);
    if (core.recorder) core.recorder->remove("object", object);
  });
}

thud_result thud_volume_set(thud_engine* engine, const thud_volume* volume) {
  return locked(engine, [&](Engine& core) {
    const thud_volume given = whole(volume, thud_volume_init, "volume");
    check_box(given.box);
    check_present(given.surface, "surface");
    check_name(given.surface, "surface");
    thud_volume shifted = given;
    shifted.box = {given.box.min - core.world.shift, given.box.max - core.world.shift};
    core.world.set_volume(shifted);
    if (core.recorder) core.recorder->volume(given);
  });
}

thud_result thud_volume_remove(thud_engine* engine, thud_key volume) {
  return locked(engine, [&](Engine& core) {
    core.world.remove_volume(volume);
    if (core.recorder) core.recorder->remove("volume", volume);
  });
}

thud_result thud_terrain_set(thud_engine* engine, const thud_terrain* terrain) {
  return locked(engine, [&](Engine& core) {
    const thud_terrain given = whole(terrain, thud_terrain_init, "terrain");
    check_key(given.object, "object");
    check_finite(given.origin, "origin");
    for (const double size : given.size) check_range(size, 1e-9, 1e30, "size");
    check_range(given.layer_count, 1, THUD_MAX_TERRAIN_LAYERS, "layers");
    check_present(given.layers, "layers");
    for (const char* layer : std::span(given.layers, given.layer_count)) check_name(layer, "layers");
    check_grid_size(static_cast<double>(given.cells[0]) * given.cells[1] * given.layer_count);
    check_present(given.weights, "weights");
    check_range(given.element, THUD_ELEMENT_U8, THUD_ELEMENT_F32, "element");
    if (given.element == THUD_ELEMENT_F32 && !given.view) {
      const std::size_t count = std::size_t{given.cells[0]} * given.cells[1] * given.layer_count;
      for (const float weight : std::span(static_cast<const float*>(given.weights), count))
        check_finite(weight, "weights");
    }
    thud_terrain shifted = given;
    shifted.origin = given.origin - core.world.shift;
    core.world.grids.set_terrain(shifted, core.world.words);
    if (core.recorder) core.recorder->terrain(given);
  });
}

thud_result thud_voxels_set(thud_engine* engine, const thud_voxels* voxels) {
  return locked(engine, [&](Engine& core) {
    const thud_voxels given = whole(voxels, thud_voxels_init, "voxels");
    check_key(given.object, "object");
    check_finite(given.origin, "origin");
    check_range(given.cell, 1e-9, 1e20, "cell");
    check_grid_size(static_cast<double>(given.cells[0]) * given.cells[1] * given.cells[2]);
    check_present(given.types, "types");
    check_range(given.element, THUD_ELEMENT_U8, THUD_ELEMENT_U32, "element");
    double span = 1;
    for (int axis = 0; axis < 3 && given.has_strides; ++axis)
      span += (given.cells[axis] - 1.0) * given.strides[axis];
    check_range(span, 1, 4.0 * THUD_MAX_GRID_ELEMENTS, "strides");
    thud_voxels shifted = given;
    shifted.origin = given.origin - core.world.shift;
    core.world.grids.set_voxels(shifted);
    if (core.recorder) core.recorder->voxels(given);
  });
}

thud_result thud_voxel_set(thud_engine* engine, thud_key object, uint32_t x, uint32_t y, uint32_t z,
                           uint32_t type) {
  return locked(engine, [&](Engine& core) {
    core.world.grids.set_voxel(object, {x, y, z}, type);
    if (core.recorder) core.recorder->voxel(object, x, y, z, type);
  });
}
