#include "files/trace/grids.hpp"

#include <cmath>
#include <limits>
#include <new>
#include <string>

#include "files/boundary.hpp"
#include "files/trace/json_object.hpp"

namespace thud::files {
namespace {

template <typename T>
void write_whole(void* memory, std::size_t first, std::span<const double> values, const char* field) {
  constexpr T kLargest = std::numeric_limits<T>::max();
  T* element = static_cast<T*>(memory) + first;
  for (const double value : values) {
    if (value < 0 || value > kLargest || value != std::floor(value)) {
      throw FileError(std::string("\"") + field +
                      "\" holds a number that does not fit; write whole numbers " + "from 0 to " +
                      std::to_string(kLargest));
    }
    *element++ = static_cast<T>(value);
  }
}

GridElements elements_of(thud_element type, std::array<std::uint32_t, 3> cells, bool view,
                         const ReplayGrids::Values& values, const char* field) {
  const double product = static_cast<double>(cells[0]) * cells[1] * cells[2];
  if (product == 0) throw FileError("the grid is empty; give it \"cells\" above 0, and terrain a layer");
  if (product > THUD_MAX_GRID_ELEMENTS) {
    throw FileError("\"cells\" makes the grid larger than the limit of " +
                    std::to_string(THUD_MAX_GRID_ELEMENTS) + " elements; split it up");
  }
  const auto count = static_cast<std::size_t>(product);
  if (values ? values->size() != count : !view) {
    throw FileError(std::string("\"") + field + "\" has " + std::to_string(values ? values->size() : 0) +
                    " numbers; the grid's \"cells\" need " + std::to_string(count));
  }
  GridElements elements(type, count);
  if (values) elements.write(0, *values, field);
  return elements;
}

}  // namespace

GridElements::GridElements(thud_element type, std::size_t count) : type_(type) {
  constexpr std::array<std::size_t, 4> kBytes{1, 2, 4, 4};
  memory_.reset(std::calloc(count, kBytes.at(type)));
  if (!memory_) throw std::bad_alloc();
}

void GridElements::write(std::size_t first, std::span<const double> values, const char* field) {
  switch (type_) {
    case THUD_ELEMENT_U8:
      return write_whole<std::uint8_t>(memory_.get(), first, values, field);
    case THUD_ELEMENT_U16:
      return write_whole<std::uint16_t>(memory_.get(), first, values, field);
    case THUD_ELEMENT_U32:
      return write_whole<std::uint32_t>(memory_.get(), first, values, field);
    default:
      for (const double value : values) static_cast<float*>(memory_.get())[first++] = to_float(value);
  }
}

thud_result ReplayGrids::set_terrain(thud_terrain terrain, Values weights) {
  const std::array cells{terrain.cells[0], terrain.cells[1], terrain.layer_count};
  Grid grid{cells, elements_of(terrain.element, cells, terrain.view, weights, "weights")};
  terrain.weights = grid.elements.data();
  const thud_result result = thud_terrain_set(engine_, &terrain);
  if (result != THUD_OK) return result;

  if (!terrain.view) grid.elements = {};
  auto& [number_at, tiles] = terrain_[terrain.object];
  const std::array origin{terrain.origin.x - shifted_.x, terrain.origin.y - shifted_.y,
                          terrain.origin.z - shifted_.z};
  const auto [place, is_new] = number_at.try_emplace(origin, tiles.size());
  if (is_new) tiles.emplace_back();
  tiles[place->second] = std::move(grid);
  return THUD_OK;
}

void ReplayGrids::set_terrain_cell(thud_key object, std::uint32_t tile, std::array<std::uint32_t, 2> at,
                                   std::span<const double> weights) {
  const auto found = terrain_.find(object);
  Grid* grid =
      found != terrain_.end() && tile < found->second.tiles.size() ? &found->second.tiles[tile] : nullptr;
  if (grid == nullptr || grid->elements.data() == nullptr) {
    throw FileError("that object has no such \"tile\" that is a view; put its terrain record first");
  }
  const auto [width, depth, layers] = grid->cells;
  if (at[0] >= width || at[1] >= depth) throw FileError("\"at\" is outside the tile; count cells from 0");
  if (weights.size() != layers) throw FileError("\"weights\" does not fit the tile; give one for each layer");
  grid->elements.write((std::size_t{at[1]} * width + at[0]) * layers, weights, "weights");
}

thud_result ReplayGrids::set_voxels(thud_voxels voxels, Values types) {
  const std::array cells = std::to_array(voxels.cells);
  Grid grid{cells, elements_of(voxels.element, cells, voxels.view, types, "types")};
  voxels.types = grid.elements.data();
  const thud_result result = thud_voxels_set(engine_, &voxels);
  if (result != THUD_OK) return result;

  voxel_views_.erase(voxels.object);
  if (voxels.view) voxel_views_.emplace(voxels.object, std::move(grid));
  return THUD_OK;
}

thud_result ReplayGrids::set_voxel(thud_key object, std::array<std::uint32_t, 3> at, std::uint32_t type) {
  const auto [x, y, z] = at;
  const auto found = voxel_views_.find(object);
  if (found == voxel_views_.end()) return thud_voxel_set(engine_, object, x, y, z, type);

  const auto [width, height, depth] = found->second.cells;
  if (x >= width || y >= height || z >= depth)
    throw FileError("\"at\" is outside the grid; count cells from 0");
  const std::array value{static_cast<double>(type)};
  found->second.elements.write((std::size_t{y} * depth + z) * width + x, value, "type");
  return THUD_OK;
}

void ReplayGrids::forget(thud_key object) {
  terrain_.erase(object);
  voxel_views_.erase(object);
}

void ReplayGrids::shift(thud_pos by) { shifted_ = {shifted_.x + by.x, shifted_.y + by.y, shifted_.z + by.z}; }

}  // namespace thud::files
