// Terrain and voxels during a replay. Where the game let the engine read its own memory, as a view, this
// holds that memory in the game's place, and the trace's records fill in the cells that were read.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "thud/world.h"

namespace thud::files {

// A grid's elements, which are zero until they are written. They come from calloc, so a huge view of which
// only a few cells were recorded costs almost no memory.
class GridElements {
 public:
  GridElements() = default;
  GridElements(thud_element type, std::size_t count);

  // Throws if a value does not fit the type. `field` is the name that the message gives.
  void write(std::size_t first, std::span<const double> values, const char* field);
  const void* data() const { return memory_.get(); }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  thud_element type_ = THUD_ELEMENT_U8;
  std::unique_ptr<void, Free> memory_;
};

class ReplayGrids {
 public:
  // The record of a large view has no values.
  using Values = std::optional<std::span<const double>>;

  explicit ReplayGrids(thud_engine* engine) : engine_(engine) {}

  thud_result set_terrain(thud_terrain terrain, Values weights);
  void set_terrain_cell(thud_key object, std::uint32_t tile, std::array<std::uint32_t, 2> at,
                        std::span<const double> weights);
  thud_result set_voxels(thud_voxels voxels, Values types);
  thud_result set_voxel(thud_key object, std::array<std::uint32_t, 3> at, std::uint32_t type);

  // Call these after the engine has removed the object or shifted its origin.
  void forget(thud_key object);
  void shift(thud_pos by);

 private:
  struct Grid {
    std::array<std::uint32_t, 3> cells;  // For a tile of terrain, the third is its number of layers.
    GridElements elements;  // They are kept only for a view, since the engine copies any other grid.
  };

  struct Terrain {
    // Each tile's number, by where its origin was before any shift. The engine numbers tiles the same way.
    std::map<std::array<double, 3>, std::size_t> number_at;
    std::vector<Grid> tiles;
  };

  thud_engine* engine_;
  thud_pos shifted_{};  // The sum of the shifts of origin so far.
  std::unordered_map<thud_key, Terrain> terrain_;
  std::unordered_map<thud_key, Grid> voxel_views_;
};

}  // namespace thud::files
