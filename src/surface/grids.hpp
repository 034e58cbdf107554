// Terrain splat maps and voxel grids. Each is either copied, or read in place from the game's memory (a
// view).
#pragma once

#include <array>
#include <cstdint>

#include "base/space.hpp"
#include "surface/box_index.hpp"
#include "surface/lookup_observer.hpp"
#include "surface/name_table.hpp"
#include "thud/world.h"

namespace thud::surface {

// An array of numbers of whichever type the game stores its weights or voxels in.
class Elements {
 public:
  Elements(Memory& memory, const void* data, thud_element type, std::size_t count, bool view);

  double operator[](std::size_t index) const;
  // Returns false, and writes nothing, if the value does not fit the element's type.
  bool write(std::size_t index, std::uint32_t value);
  bool is_view() const { return view_ != nullptr; }

 private:
  Vector<unsigned char> copy_;
  const unsigned char* view_;
  thud_element type_;
};

// The one or two surfaces that the terrain has at a point.
struct TerrainMix {
  const bank::Surface* strongest = nullptr;  // Null if there is no tile, or its strongest layer is unknown.
  const bank::Surface* second = nullptr;
  float share = 0;  // The second's part of the weight of the two.
};

// A lookup considers only the grids of the given object. With THUD_NO_KEY it takes whichever grid is at the
// point.
class Grids {
 public:
  Grids(Memory& memory, Space space)
      : memory_(memory),
        space_(space),
        tiles_(memory),
        tile_index_(memory),
        voxels_(memory),
        voxel_index_(memory) {}

  void set_terrain(const thud_terrain& terrain, NameTable& names);
  void set_voxels(const thud_voxels& voxels);
  void set_voxel(Key object, std::array<std::uint32_t, 3> at, std::uint32_t type);
  void remove(Key object);

  TerrainMix terrain_at(Key object, Pos point, const NameTable& names, LookupObserver* observer) const;

  // Returns the voxel's type, or 0 for air. For a contact, `inward` points into what was touched, which tells
  // the two sides of a face apart.
  std::uint32_t voxel_at(Key object, Pos point, Vec inward, LookupObserver* observer) const;

 private:
  struct Tile {
    Key object;
    std::uint32_t number;
    Pos origin;
    Box footprint;  // The tile seen from above: x is X, y is the other level axis, and z is 0.
    std::array<std::uint32_t, 2> cells;
    Vector<const InternedName*> layers;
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

  struct VoxelHit {
    int remoteness = 0;  // 0 for the cell at the point, and more for each later place that is tried.
    std::uint32_t type = 0;
  };

  VoxelHit nearest_voxel(const Voxels& grid, Pos point, LookupObserver* observer) const;
  const Tile* tile_at(Key object, Pos point) const;
  std::uint32_t type_in(const Voxels& grid, Pos point, LookupObserver* observer) const;

  Memory& memory_;
  Space space_;
  Map<Key, Vector<Owned<Tile>>> tiles_;
  BoxIndex<Tile> tile_index_;
  Map<Key, Owned<Voxels>> voxels_;
  BoxIndex<Voxels> voxel_index_;
};

}  // namespace thud::surface
