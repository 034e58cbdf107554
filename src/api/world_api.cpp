// The functions of thud/world.h.
#include "api/boundary.hpp"
#include "command/tables/world.hpp"

using thud::operator-;
using thud::engine::Engine;
using namespace thud::api;

namespace {

// Strides may leave gaps, so the memory of a grid of voxels may span this many times its limit.
constexpr double kMaxStridedSpan = 4.0 * THUD_MAX_GRID_ELEMENTS;

// The count is a double because three 32-bit numbers can overflow any integer.
void check_grid_size(double elements) {
  if (elements < 1) refuse("cells", "makes an empty grid; give counts above 0");
  if (elements > THUD_MAX_GRID_ELEMENTS) {
    throw thud::Failure(THUD_ERROR_ARGUMENT,
                        "\"cells\" makes a grid of %.0f elements, past the limit of %u; split it up",
                        elements, THUD_MAX_GRID_ELEMENTS);
  }
}

// A view is not checked, because the game may change it at any time.
void check_weights(const thud_terrain& terrain) {
  if (terrain.element != THUD_ELEMENT_F32 || terrain.view) return;
  const auto* const weights = static_cast<const float*>(terrain.weights);
  const std::uint32_t count = terrain.cells[0] * terrain.cells[1] * terrain.layer_count;
  for (std::uint32_t index = 0; index < count; ++index) check_range(weights[index], {}, {"weights", index});
}

void check_strides(const thud_voxels& voxels) {
  if (!voxels.has_strides) return;
  double span = 1;
  for (int axis = 0; axis < 3; ++axis) span += (voxels.cells[axis] - 1.0) * voxels.strides[axis];
  if (span > kMaxStridedSpan) {
    throw thud::Failure(
        THUD_ERROR_ARGUMENT,
        "\"strides\" spreads the grid over %.0f elements, past the limit of %.0f; split it up", span,
        kMaxStridedSpan);
  }
}

}  // namespace

void thud_object_init(thud_object* object, size_t size) { initialise(object, size); }
void thud_volume_init(thud_volume* volume, size_t size) { initialise(volume, size); }
void thud_terrain_init(thud_terrain* terrain, size_t size) { initialise(terrain, size); }
void thud_voxels_init(thud_voxels* voxels, size_t size) { initialise(voxels, size); }

thud_result thud_object_set(thud_engine* engine, const thud_object* object) {
  return locked(engine, [&](Engine& core) {
    const thud_object given = checked(object, "object");
    core.world.set_object(given, core.game_time());
    record(core, kObjectSet, given);
  });
}

thud_result thud_object_remove(thud_engine* engine, thud_key object) {
  return locked(engine, [&](Engine& core) {
    core.remove_object(object);
    record(core, kRemove, {object, Removal::kObject});
  });
}

thud_result thud_volume_set(thud_engine* engine, const thud_volume* volume) {
  return locked(engine, [&](Engine& core) {
    const thud_volume given = checked(volume, "volume");
    check_corners(given.box, "box");
    thud_volume shifted = given;
    shifted.box = {given.box.min - core.world.shift, given.box.max - core.world.shift};
    core.world.set_volume(shifted);
    record(core, kVolumeSet, given);
  });
}

thud_result thud_volume_remove(thud_engine* engine, thud_key volume) {
  return locked(engine, [&](Engine& core) {
    core.world.remove_volume(volume);
    record(core, kRemove, {volume, Removal::kVolume});
  });
}

thud_result thud_terrain_set(thud_engine* engine, const thud_terrain* terrain) {
  return locked(engine, [&](Engine& core) {
    const thud_terrain given = checked(terrain, "terrain");
    check_grid_size(static_cast<double>(given.cells[0]) * given.cells[1] * given.layer_count);
    check_weights(given);
    thud_terrain shifted = given;
    shifted.origin = given.origin - core.world.shift;
    core.world.grids.set_terrain(shifted, core.world.names);
    if (core.recorder) core.recorder->write_terrain(given);
  });
}

thud_result thud_voxels_set(thud_engine* engine, const thud_voxels* voxels) {
  return locked(engine, [&](Engine& core) {
    const thud_voxels given = checked(voxels, "voxels");
    check_grid_size(static_cast<double>(given.cells[0]) * given.cells[1] * given.cells[2]);
    check_strides(given);
    thud_voxels shifted = given;
    shifted.origin = given.origin - core.world.shift;
    core.world.grids.set_voxels(shifted);
    if (core.recorder) core.recorder->write_voxels(given);
  });
}

thud_result thud_voxel_set(thud_engine* engine, thud_key object, uint32_t x, uint32_t y, uint32_t z,
                           uint32_t type) {
  return locked(engine, [&](Engine& core) {
    core.world.grids.set_voxel(object, {x, y, z}, type);
    record(core, kVoxelSet, {object, {x, y, z}, type});
  });
}
