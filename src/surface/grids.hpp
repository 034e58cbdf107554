// Terrain splat maps and voxel grids, copied or viewed.
#pragma once

#include <array>
#include <cstdint>

#include "base/space.hpp"
#include "surface/box_index.hpp"
#include "surface/witness.hpp"
#include "surface/words.hpp"
#include "thud/world.h"

namespace thud::surface {

class Elements {
 public:
  Elements(Memory& memory, const void* data, thud_element type, std::size_t count, bool view);

  double operator[](std::size_t index) const;
  bool write(std::size_t index, std::uint32_t value);  // false if it does not fit
  bool is_view() const { return view_ != nullptr; }

 private:
  Vector<unsigned char> copy_;
  const unsigned char* view_;
  thud_element type_;
};

struct TerrainMix {
  const bank::Surface* strongest = nullptr;  // null: no tile, or mostly layers that the bank does not map
  const bank::Surface* second = nullptr;
  float share = 0;  // of the second
};

// An object of THUD_NO_KEY finds whichever grid is at the point.
class Grids {
 public:
  Grids(Memory& memory, Space space)
      : memory_(memory),
        space_(space),
        tiles_(memory),
        tile_index_(memory),
        voxels_(memory),
        voxel_index_(memory) {}

  void set_terrain(const thud_terrain& terrain, Words& words);
  void set_voxels(const thud_voxels& voxels);
  void set_voxel(Key object, std::array<std::uint32_t, 3> at, std::uint32_t type);
  void remove(Key object);

  TerrainMix terrain_at(Key object, Pos point, Witness* witness) const;

  // 0 for air. `inward` points into what was touched, and decides for a point on a face.
  std::uint32_t voxel_at(Key object, Pos point, Vec inward, Witness* witness) const;

 private:
  struct Tile {
    Key object;
    std::uint32_t number;
    Pos origin;
    Box plan;  // X, and then the other level axis
    std::array<std::uint32_t, 2> cells;
    Vector<const Word*> layers;
    Elements weights;
    bool blend;
  };

  struct Voxels {
    Key object;
    Box box;
    double cell;
    std::array<std::uint32_t, 3> cells;
    std::array<std::size_t, 3> strides;
    Elements types;
  };

  const Tile* tile_at(Key object, Pos point) const;
  std::uint32_t type_in(const Voxels& grid, Pos point, Witness* witness) const;

  Memory& memory_;
  Space space_;
  Map<Key, Vector<Owned<Tile>>> tiles_;
  BoxIndex<Tile> tile_index_;
  Map<Key, Owned<Voxels>> voxels_;
  BoxIndex<Voxels> voxel_index_;
};

}  // namespace thud::surface
