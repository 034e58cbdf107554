#include "surface/grids.hpp"

#include <cstring>
#include <span>
#include <tuple>

#include "base/failure.hpp"
#include "surface/constants.hpp"

namespace thud::surface {
namespace {

// The size of each thud_element, in the order of its values.
constexpr std::array<std::size_t, 4> kElementBytes{1, 2, 4, 4};

template <typename T>
double read_as(const unsigned char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename T>
bool write_as(unsigned char* bytes, std::uint32_t value) {
  const auto narrowed = static_cast<T>(value);
  if (narrowed == value) std::memcpy(bytes, &narrowed, sizeof narrowed);
  return narrowed == value;
}

// A point on the far edge of a grid belongs to the last cell.
std::uint32_t cell_at(double cells_from_origin, std::uint32_t count) {
  return static_cast<std::uint32_t>(std::clamp(cells_from_origin, 0.0, count - 1.0));
}

// A voxel grid is indexed with a border of one cell, because a foot just above or beside it can still be on
// it.
Box with_border(const Box& box, double cell) {
  return {box.min - Pos{cell, cell, cell}, box.max + Pos{cell, cell, cell}};
}

// The point's own column, and then the columns whose edges or corners it may be on.
constexpr std::array<std::array<double, 2>, 9> kColumns{
    {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

}  // namespace

Elements::Elements(Memory& memory, const void* data, thud_element type, std::size_t count, bool view)
    : copy_(memory), view_(static_cast<const unsigned char*>(data)), type_(type) {
  if (view) return;
  copy_.assign(view_, view_ + count * kElementBytes[type]);
  view_ = nullptr;
}

double Elements::operator[](std::size_t index) const {
  constexpr std::array kReaders{read_as<std::uint8_t>, read_as<std::uint16_t>, read_as<std::uint32_t>,
                                read_as<float>};
  return kReaders[type_]((is_view() ? view_ : copy_.data()) + index * kElementBytes[type_]);
}

bool Elements::write(std::size_t index, std::uint32_t value) {
  constexpr std::array kWriters{write_as<std::uint8_t>, write_as<std::uint16_t>, write_as<std::uint32_t>};
  return kWriters[type_](copy_.data() + index * kElementBytes[type_], value);
}

void Grids::set_terrain(const thud_terrain& terrain, NameTable& names) {
  Vector<const InternedName*> layers(memory_);
  for (const char* name : std::span(terrain.layers, terrain.layer_count))
    layers.push_back(names.intern(name));
  const std::size_t count = std::size_t{terrain.cells[0]} * terrain.cells[1] * layers.size();
  const Pos corner{terrain.origin.x, space_.across(terrain.origin), 0};
  Vector<Owned<Tile>>& tiles = tiles_.try_emplace(terrain.object, memory_).first->second;
  std::size_t number = tiles.size();
  tile_index_.around(corner, [&](const Tile& tile) {
    if (tile.object == terrain.object && tile.origin == terrain.origin) number = tile.number;
  });

  Owned<Tile> tile = make_owned<Tile>(
      memory_, Tile{terrain.object, static_cast<std::uint32_t>(number), terrain.origin,
                    Box{corner, corner + Pos{terrain.size[0], terrain.size[1], 0}},
                    std::to_array(terrain.cells), std::move(layers),
                    Elements(memory_, terrain.weights, terrain.element, count, terrain.view), terrain.blend});
  if (tiles.size() == tiles.capacity()) tiles.reserve(2 * tiles.size() + 1);
  tile_index_.add(tile->footprint, tile.get());
  if (number == tiles.size()) tiles.emplace_back();
  if (tiles[number]) tile_index_.remove(tiles[number]->footprint, tiles[number].get());
  tiles[number] = std::move(tile);
}

void Grids::set_voxels(const thud_voxels& voxels) {
  const auto [width, height, depth] = voxels.cells;
  std::array<std::size_t, 3> strides{1, std::size_t{width} * depth, width};
  if (voxels.has_strides) strides = {voxels.strides[0], voxels.strides[1], voxels.strides[2]};
  const std::size_t count =
      (width - 1) * strides[0] + (height - 1) * strides[1] + (depth - 1) * strides[2] + 1;
  const Box box{voxels.origin,
                voxels.origin + Pos{width * voxels.cell, height * voxels.cell, depth * voxels.cell}};
  Owned<Voxels> grid = make_owned<Voxels>(
      memory_, Voxels{voxels.object, box, voxels.cell, std::to_array(voxels.cells), strides,
                      Elements(memory_, voxels.types, voxels.element, count, voxels.view)});
  Owned<Voxels>& kept = voxels_[voxels.object];
  voxel_index_.add(with_border(box, voxels.cell), grid.get());
  if (kept) voxel_index_.remove(with_border(kept->box, kept->cell), kept.get());
  kept = std::move(grid);
}

void Grids::set_voxel(Key object, std::array<std::uint32_t, 3> at, std::uint32_t type) {
  const auto found = voxels_.find(object);
  if (found == voxels_.end() || !found->second) return;
  Voxels& grid = *found->second;
  if (grid.types.is_view())
    throw Failure(THUD_ERROR_STATE, "the grid is a view; write your own memory instead");
  std::size_t index = 0;
  for (std::size_t axis = 0; axis < at.size(); ++axis) {
    if (at[axis] >= grid.cells[axis])
      throw Failure(THUD_ERROR_ARGUMENT, "\"at\" is outside the grid; count cells from 0");
    index += at[axis] * grid.strides[axis];
  }
  if (!grid.types.write(index, type)) {
    throw Failure(THUD_ERROR_ARGUMENT, "\"type\" does not fit the grid's element; give the grid a wider one");
  }
}

void Grids::remove(Key object) {
  if (const auto found = tiles_.find(object); found != tiles_.end()) {
    for (const Owned<Tile>& tile : found->second) tile_index_.remove(tile->footprint, tile.get());
    tiles_.erase(found);
  }
  if (const auto found = voxels_.find(object); found != voxels_.end()) {
    if (const Voxels* grid = found->second.get())
      voxel_index_.remove(with_border(grid->box, grid->cell), grid);
    voxels_.erase(found);
  }
}

// Where tiles are stacked, the highest one under the point wins. On an edge that two tiles share, the one
// that begins there wins.
const Grids::Tile* Grids::tile_at(Key object, Pos point) const {
  const Pos from_above{point.x, space_.across(point), 0};
  const auto rank = [&](const Tile& tile) {
    const bool below = space_.height(tile.origin) <= space_.height(point);
    return std::tuple(below, space_.height(tile.origin), tile.footprint.min.x, tile.footprint.min.y,
                      tile.object);
  };
  const Tile* best = nullptr;
  tile_index_.around(from_above, [&](const Tile& tile) {
    if ((object != THUD_NO_KEY && tile.object != object) || !contains(tile.footprint, from_above)) return;
    if (best == nullptr || rank(tile) > rank(*best)) best = &tile;
  });
  return best;
}

TerrainMix Grids::terrain_at(Key object, Pos point, const NameTable& names, LookupObserver* observer) const {
  const Tile* tile = tile_at(object, point);
  if (tile == nullptr) return {};
  const Pos size = tile->footprint.max - tile->footprint.min;
  const auto along = [](double offset, double extent, std::uint32_t count) {
    return cell_at(extent > 0 ? offset / extent * count : 0, count);
  };
  const std::uint32_t x = along(point.x - tile->footprint.min.x, size.x, tile->cells[0]);
  const std::uint32_t z = along(space_.across(point) - tile->footprint.min.y, size.y, tile->cells[1]);
  const std::size_t count = tile->layers.size();

  // Layers that map to the same surface add their weights, in the slot of the first of them.
  std::array<float, THUD_MAX_TERRAIN_LAYERS> weights{};
  std::array<double, THUD_MAX_TERRAIN_LAYERS + 1> sums{};
  std::array<const bank::Surface*, THUD_MAX_TERRAIN_LAYERS + 1> surfaces{};
  for (std::size_t layer = 0; layer < count; ++layer) {
    const double weight = tile->weights[(std::size_t{z} * tile->cells[0] + x) * count + layer];
    weights[layer] = weight > 0 && std::isfinite(weight) ? static_cast<float>(weight) : 0;
    surfaces[layer] =
        weights[layer] > 0 ? names.surface_of(tile->layers[layer], THUD_NAME_TERRAIN_LAYER) : nullptr;
    sums[std::ranges::find(surfaces, surfaces[layer]) - surfaces.begin()] += weights[layer];
  }
  if (observer != nullptr && tile->weights.is_view()) {
    observer->terrain_cell(tile->object, tile->number, x, z, {weights.data(), count});
  }

  const auto take_heaviest = [&] {
    const auto most = std::ranges::max_element(sums);
    return std::pair(surfaces[most - sums.begin()], std::exchange(*most, 0));
  };
  const auto [strongest, weight] = take_heaviest();
  const auto [second, second_weight] = take_heaviest();
  if (weight == 0 || strongest == nullptr) return {};
  const auto share = static_cast<float>(second_weight / (weight + second_weight));
  if (!tile->blend || second == nullptr || share < kLeastTerrainBlend) return {strongest};
  return {strongest, second, share};
}

std::uint32_t Grids::type_in(const Voxels& grid, Pos point, LookupObserver* observer) const {
  if (!contains(grid.box, point) || space_.height(point) == space_.height(grid.box.max)) return 0;
  const Pos offset = point - grid.box.min;
  const std::uint32_t x = cell_at(offset.x / grid.cell, grid.cells[0]);
  const std::uint32_t y = cell_at(offset.y / grid.cell, grid.cells[1]);
  const std::uint32_t z = cell_at(offset.z / grid.cell, grid.cells[2]);
  const auto type =
      static_cast<std::uint32_t>(grid.types[x * grid.strides[0] + y * grid.strides[1] + z * grid.strides[2]]);
  if (observer != nullptr && grid.types.is_view()) observer->voxel(grid.object, x, y, z, type);
  return type;
}

// Looks in the cell at the point and then in the one below, and in each also across an edge that the point is
// on.
Grids::VoxelHit Grids::nearest_voxel(const Voxels& grid, Pos point, LookupObserver* observer) const {
  const auto type_at = [&](std::array<double, 2> column, double cells_down) {
    const double x = column[0] * kVoxelEdgeMargin * grid.cell;
    const double across = column[1] * kVoxelEdgeMargin * grid.cell;
    const double up = -cells_down * grid.cell;
    return type_in(grid, point + (space_.z_up ? Pos{x, across, up} : Pos{x, up, across}), observer);
  };
  const auto type_beside = [&](double cells_down) {
    std::uint32_t type = 0;
    for (std::size_t i = 1; i < kColumns.size() && type == 0; ++i) type = type_at(kColumns[i], cells_down);
    return type;
  };
  if (const std::uint32_t type = type_at(kColumns[0], 0)) return {0, type};

  // High in its cell, the foot has sunk a little into the top of the voxel beside it. Low in its cell, it
  // stands on the floor, and a voxel beside it is a wall.
  const double height = (space_.height(point) - space_.height(grid.box.min)) / grid.cell;
  const bool high_in_cell = height - std::floor(height) > 0.5;
  if (const std::uint32_t type = high_in_cell ? type_beside(0) : 0) return {1, type};
  if (const std::uint32_t type = type_at(kColumns[0], 1)) return {2, type};
  if (const std::uint32_t type = type_beside(1)) return {3, type};
  return {4, high_in_cell ? 0 : type_beside(0)};
}

std::uint32_t Grids::voxel_at(Key object, Pos point, Vec inward, LookupObserver* observer) const {
  // Where several grids have a voxel there, the nearest wins, and then the grid with the lowest key.
  VoxelHit best;
  Key best_object = THUD_NO_KEY;
  voxel_index_.around(point, [&](const Voxels& grid) {
    if (object != THUD_NO_KEY && grid.object != object) return;
    const double depth = kVoxelContactDepth * grid.cell;
    const VoxelHit hit =
        nearest_voxel(grid, point + Pos{inward.x * depth, inward.y * depth, inward.z * depth}, observer);
    if (hit.type == 0) return;
    if (best.type == 0 || std::pair(hit.remoteness, grid.object) < std::pair(best.remoteness, best_object)) {
      best = hit;
      best_object = grid.object;
    }
  });
  return best.type;
}

}  // namespace thud::surface
