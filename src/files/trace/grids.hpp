// Terrain and voxels during a replay. Where the game gave a view, this holds the memory that it views.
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

// A grid's elements, zero until written. Pages that are never written cost no memory.
class Elements {
 public:
  Elements() = default;
  Elements(thud_element type, std::size_t count);

  // `field` is for the message when a value does not fit the type.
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
  using Values = std::optional<std::span<const double>>;  // a view may come without

  explicit ReplayGrids(thud_engine* engine) : engine_(engine) {}

  thud_result set_terrain(thud_terrain terrain, Values weights);
  void set_terrain_cell(thud_key object, std::uint32_t tile, std::array<std::uint32_t, 2> at,
                        std::span<const double> weights);
  thud_result set_voxels(thud_voxels voxels, Values types);
  thud_result set_voxel(thud_key object, std::array<std::uint32_t, 3> at, std::uint32_t type);

  // After the engine has been told.
  void forget(thud_key object);
  void shift(thud_pos by);

 private:
  struct Grid {
    std::array<std::uint32_t, 3> cells;  // a terrain tile's third is its layers
    Elements elements;                   // empty unless it is a view
  };

  struct Terrain {
    std::map<std::array<double, 3>, std::size_t> number_at;  // by origin, less the shifts so far
    std::vector<Grid> tiles;
  };

  thud_engine* engine_;
  thud_pos shifted_{};
  std::unordered_map<thud_key, Terrain> terrain_;
  std::unordered_map<thud_key, Grid> voxel_views_;
};

}  // namespace thud::files
