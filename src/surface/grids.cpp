#include "surface/grids.hpp"

#include <cstring>
#include <span>
#include <tuple>

#include "base/failure.hpp"

namespace thud::surface {
namespace {

constexpr std::array<std::size_t, 4> kElementBytes{1, 2, 4, 4};
constexpr float kLeastBlend = 0.2F;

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

// The far edge is inside.
std::uint32_t cell_at(double cells_from_origin, std::uint32_t count) {
  return static_cast<std::uint32_t>(std::clamp(cells_from_origin, 0.0, count - 1.0));
}

Box grown(const Box& box, double by) { return {box.min - Pos{by, by, by}, box.max + Pos{by, by, by}}; }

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

void Grids::set_terrain(const thud_terrain& terrain, Words& words) {
  Vector<const Word*> layers(memory_);
  for (const char* name : std::span(terrain.layers, terrain.layer_count)) layers.push_back(words.keep(name));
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
  tile_index_.add(tile->plan, tile.get());
  if (number == tiles.size()) tiles.emplace_back();
  if (tiles[number]) tile_index_.remove(tiles[number]->plan, tiles[number].get());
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
  voxel_index_.add(grown(box, voxels.cell), grid.get());
  if (kept) voxel_index_.remove(grown(kept->box, kept->cell), kept.get());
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
    for (const Owned<Tile>& tile : found->second) tile_index_.remove(tile->plan, tile.get());
    tiles_.erase(found);
  }
  if (const auto found = voxels_.find(object); found != voxels_.end()) {
    if (const Voxels* grid = found->second.get()) voxel_index_.remove(grown(grid->box, grid->cell), grid);
    voxels_.erase(found);
  }
}

// On a shared edge, the tile that begins there wins.
const Grids::Tile* Grids::tile_at(Key object, Pos point) const {
  const Pos on_plan{point.x, space_.across(point), 0};
  const auto rank = [&](const Tile& tile) {
    const bool below = space_.height(tile.origin) <= space_.height(point);
    return std::tuple(below, space_.height(tile.origin), tile.plan.min.x, tile.plan.min.y, tile.object);
  };
  const Tile* best = nullptr;
  tile_index_.around(on_plan, [&](const Tile& tile) {
    if ((object != THUD_NO_KEY && tile.object != object) || !contains(tile.plan, on_plan)) return;
    if (best == nullptr || rank(tile) > rank(*best)) best = &tile;
  });
  return best;
}

TerrainMix Grids::terrain_at(Key object, Pos point, Witness* witness) const {
  const Tile* tile = tile_at(object, point);
  if (tile == nullptr) return {};
  const Pos size = tile->plan.max - tile->plan.min;
  const auto along = [](double offset, double extent, std::uint32_t count) {
    return cell_at(extent > 0 ? offset / extent * count : 0, count);
  };
  const std::uint32_t x = along(point.x - tile->plan.min.x, size.x, tile->cells[0]);
  const std::uint32_t z = along(space_.across(point) - tile->plan.min.y, size.y, tile->cells[1]);
  const std::size_t count = tile->layers.size();

  // Layers of one surface add up, in the place of the first.
  std::array<float, THUD_MAX_TERRAIN_LAYERS> weights{};
  std::array<double, THUD_MAX_TERRAIN_LAYERS + 1> sums{};
  std::array<const bank::Surface*, THUD_MAX_TERRAIN_LAYERS + 1> surfaces{};
  for (std::size_t layer = 0; layer < count; ++layer) {
    const double weight = tile->weights[(std::size_t{z} * tile->cells[0] + x) * count + layer];
    weights[layer] = weight > 0 && std::isfinite(weight) ? static_cast<float>(weight) : 0;
    surfaces[layer] = tile->layers[layer] != nullptr ? tile->layers[layer]->as_terrain_layer : nullptr;
    sums[std::ranges::find(surfaces, surfaces[layer]) - surfaces.begin()] += weights[layer];
  }
  if (witness != nullptr && tile->weights.is_view()) {
    witness->terrain_cell(tile->object, tile->number, x, z, {weights.data(), count});
  }

  const auto take_most = [&] {
    const auto most = std::ranges::max_element(sums);
    return std::pair(surfaces[most - sums.begin()], std::exchange(*most, 0));
  };
  const auto [strongest, weight] = take_most();
  const auto [second, second_weight] = take_most();
  if (weight == 0 || strongest == nullptr) return {};
  const auto share = static_cast<float>(second_weight / (weight + second_weight));
  if (!tile->blend || second == nullptr || share < kLeastBlend) return {strongest};
  return {strongest, second, share};
}

std::uint32_t Grids::type_in(const Voxels& grid, Pos point, Witness* witness) const {
  if (!contains(grid.box, point) || space_.height(point) == space_.height(grid.box.max)) return 0;
  const Pos offset = point - grid.box.min;
  const std::uint32_t x = cell_at(offset.x / grid.cell, grid.cells[0]);
  const std::uint32_t y = cell_at(offset.y / grid.cell, grid.cells[1]);
  const std::uint32_t z = cell_at(offset.z / grid.cell, grid.cells[2]);
  const auto type =
      static_cast<std::uint32_t>(grid.types[x * grid.strides[0] + y * grid.strides[1] + z * grid.strides[2]]);
  if (witness != nullptr && grid.types.is_view()) witness->voxel(grid.object, x, y, z, type);
  return type;
}

std::uint32_t Grids::voxel_at(Key object, Pos point, Vec inward, Witness* witness) const {
  // Of several grids, the cell itself is tried in all before the one below, and then the lowest key wins.
  for (const double below : {0.0, 1.0}) {
    std::pair<Key, std::uint32_t> best{THUD_NO_KEY, 0};
    voxel_index_.around(point, [&](const Voxels& grid) {
      if (object != THUD_NO_KEY && grid.object != object) return;
      const Vec by = inward * 0.1F - space_.up() * static_cast<float>(below);
      const Pos inside = point + Pos{by.x * grid.cell, by.y * grid.cell, by.z * grid.cell};
      const std::uint32_t type = type_in(grid, inside, witness);
      if (type != 0 && grid.object <= best.first) best = {grid.object, type};
    });
    if (best.second != 0) return best.second;
  }
  return 0;
}

}  // namespace thud::surface
