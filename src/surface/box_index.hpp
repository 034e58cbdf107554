// Finds the boxes around a point without a scan: a hash grid for each power of two in size.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "base/vectors.hpp"

namespace thud::surface {

template <typename T>
class BoxIndex {
 public:
  explicit BoxIndex(Memory& memory) : cells_(memory), levels_(memory) {}

  // If it throws, nothing has changed.
  void add(const Box& box, const T* item) {
    const int level = level_of(box);
    if (std::ranges::find(levels_, level, &Level::exponent) == levels_.end()) levels_.push_back({level, 0});
    ++std::ranges::find(levels_, level, &Level::exponent)->count;
    try {
      for_each_cell(box, [&](std::uint64_t cell) { cells_.emplace(cell, item); });
    } catch (...) {
      remove(box, item);
      throw;
    }
  }

  void remove(const Box& box, const T* item) noexcept {
    for_each_cell(box, [&](std::uint64_t cell) {
      const auto [first, last] = cells_.equal_range(cell);
      const auto found = std::find_if(first, last, [&](const auto& entry) { return entry.second == item; });
      if (found != last) cells_.erase(found);
    });
    const auto level = std::ranges::find(levels_, level_of(box), &Level::exponent);
    if (--level->count == 0) levels_.erase(level);
  }

  // Visits at least those that contain the point, in no fixed order.
  template <typename Visit>
  void around(Pos point, Visit visit) const {
    for (const Level& level : levels_) {
      const auto [first, last] =
          cells_.equal_range(hash_of_cell(level.exponent, cell_of(point, level.exponent)));
      for (auto entry = first; entry != last; ++entry) visit(*entry->second);
    }
  }

 private:
  struct Level {
    int exponent;
    std::size_t count;
  };

  // Its cells are larger than the box, which therefore meets at most two along each axis.
  static int level_of(const Box& box) {
    const Pos size = box.max - box.min;
    return std::ilogb(std::max({size.x, size.y, size.z, 0x1p-6})) + 1;
  }

  // Adding zero turns -0 into 0.
  static Pos cell_of(Pos point, int level) {
    const double scale = std::ldexp(1.0, -level);
    return {std::floor(point.x * scale) + 0.0, std::floor(point.y * scale) + 0.0,
            std::floor(point.z * scale) + 0.0};
  }

  static std::uint64_t hash_of_cell(int level, Pos cell) {
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    return hash_of(level, bits(cell.x), bits(cell.y), bits(cell.z));
  }

  template <typename Visit>
  static void for_each_cell(const Box& box, Visit visit) {
    const int level = level_of(box);
    const Pos low = cell_of(box.min, level);
    const Pos high = cell_of(box.max, level);
    for (int corner = 0; corner < 8; ++corner) {
      const bool x = (corner & 1) != 0;
      const bool y = (corner & 2) != 0;
      const bool z = (corner & 4) != 0;
      if ((x && low.x == high.x) || (y && low.y == high.y) || (z && low.z == high.z)) continue;
      visit(hash_of_cell(level, {x ? high.x : low.x, y ? high.y : low.y, z ? high.z : low.z}));
    }
  }

  std::unordered_multimap<std::uint64_t, const T*, std::hash<std::uint64_t>, std::equal_to<>,
                          Allocator<std::pair<const std::uint64_t, const T*>>>
      cells_;
  Vector<Level> levels_;
};

}  // namespace thud::surface
