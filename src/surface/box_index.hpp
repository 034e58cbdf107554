// A spatial hash that finds the boxes around a point without looking at all of them.
//
// It is a small set of uniform grids. Each grid has its own cell size along each axis, so a bottomless pond,
// a long river and a wide, flat floor each get cells of their own shape and do not pile up in one huge cube.
// A query looks at one cell of every grid, so boxes share a grid for as long as its cells stay nearly empty.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"
#include "surface/constants.hpp"

namespace thud::surface {

template <typename T>
class BoxIndex {
 public:
  explicit BoxIndex(Memory& memory) : cells_(memory), grids_(memory) {}

  // If this throws, the index is as it was.
  void add(const Box& box, const T* item) {
    const auto grid = choose_grid(box);
    ++grid->boxes;
    try {
      for_each_cell(grid->shape, box, [&](std::uint64_t cell) { cells_.emplace(cell, item); });
    } catch (...) {
      erase(*grid, box, item);
      release(grid);
      throw;
    }
  }

  // The box must be the one that the item was added with.
  void remove(const Box& box, const T* item) noexcept {
    const CellShape smallest = smallest_cell_for(box);
    for (auto grid = grids_.begin(); grid != grids_.end(); ++grid) {
      if (fits(smallest, grid->shape) && erase(*grid, box, item)) {
        release(grid);
        return;
      }
    }
  }

  // Visits every item whose box contains the point, and perhaps a few others, in no fixed order.
  template <typename Visit>
  void around(Pos point, Visit visit) const {
    for (const Grid& grid : grids_) {
      const auto [first, last] = cells_.equal_range(hash_of_cell(grid.shape, cell_of(point, grid.shape)));
      for (auto entry = first; entry != last; ++entry) visit(*entry->second);
    }
  }

  // How many cells each query looks at.
  std::size_t grid_count() const { return grids_.size(); }

 private:
  // The size of a cell along X, Y and Z, as exponents of two.
  using CellShape = std::array<int, 3>;

  struct Grid {
    CellShape shape;
    std::size_t boxes;
  };
  using GridIterator = typename Vector<Grid>::iterator;

  // The cell is larger than the box, so the box meets at most two cells along each axis.
  static CellShape smallest_cell_for(const Box& box) {
    const auto exponent = [](double size) { return std::ilogb(std::max(size, kSmallestIndexCell)) + 1; };
    const Pos size = box.max - box.min;
    return {exponent(size.x), exponent(size.y), exponent(size.z)};
  }

  static bool fits(CellShape small, CellShape large) {
    return small[0] <= large[0] && small[1] <= large[1] && small[2] <= large[2];
  }

  // Adding zero turns -0 into 0, which has other bits and so would have another hash.
  static Pos cell_of(Pos point, CellShape shape) {
    const auto along = [](double place, int exponent) {
      return std::floor(std::ldexp(place, -exponent)) + 0.0;
    };
    return {along(point.x, shape[0]), along(point.y, shape[1]), along(point.z, shape[2])};
  }

  static std::uint64_t hash_of_cell(CellShape shape, Pos cell) {
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    return hash_of(shape[0], shape[1], shape[2], bits(cell.x), bits(cell.y), bits(cell.z));
  }

  template <typename Visit>
  static void for_each_cell(CellShape shape, const Box& box, Visit visit) {
    const Pos low = cell_of(box.min, shape);
    const Pos high = cell_of(box.max, shape);
    for (int corner = 0; corner < 8; ++corner) {
      const bool x = (corner & 1) != 0;
      const bool y = (corner & 2) != 0;
      const bool z = (corner & 4) != 0;
      if ((x && low.x == high.x) || (y && low.y == high.y) || (z && low.z == high.z)) continue;
      visit(hash_of_cell(shape, {x ? high.x : low.x, y ? high.y : low.y, z ? high.z : low.z}));
    }
  }

  bool has_room(const Grid& grid, const Box& box) const {
    bool room = true;
    for_each_cell(grid.shape, box,
                  [&](std::uint64_t cell) { room = room && cells_.count(cell) < kSharedCellBoxes; });
    return room;
  }

  // Takes the oldest grid that has room, or else the grid of the box's own shape, where it is crowded only by
  // boxes that really are its neighbours.
  GridIterator choose_grid(const Box& box) {
    const CellShape smallest = smallest_cell_for(box);
    const auto found = std::ranges::find_if(grids_, [&](const Grid& grid) {
      return grid.shape == smallest || (fits(smallest, grid.shape) && has_room(grid, box));
    });
    return found != grids_.end() ? found : grids_.insert(grids_.end(), {smallest, 0});
  }

  // Returns whether the item was in this grid.
  bool erase(const Grid& grid, const Box& box, const T* item) noexcept {
    bool erased = false;
    for_each_cell(grid.shape, box, [&](std::uint64_t cell) {
      const auto [first, last] = cells_.equal_range(cell);
      const auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second == item; });
      if (found == last) return;
      cells_.erase(found);
      erased = true;
    });
    return erased;
  }

  void release(GridIterator grid) noexcept {
    if (--grid->boxes == 0) grids_.erase(grid);
  }

  std::unordered_multimap<std::uint64_t, const T*, std::hash<std::uint64_t>, std::equal_to<>,
                          Allocator<std::pair<const std::uint64_t, const T*>>>
      cells_;
  Vector<Grid> grids_;
};

}  // namespace thud::surface
