#pragma once

#include <cstdint>
#include <span>

#include "thud/surfaces.h"

namespace thud::surface {

// Is told everything that a lookup reads from the game's callbacks and memory. The trace writer implements
// it, so that a trace can be replayed without the game.
class LookupObserver {
 public:
  virtual void answer(thud_provider_type type, const thud_hit& where, const thud_answer& answer) = 0;
  virtual void terrain_cell(thud_key object, std::uint32_t tile, std::uint32_t x, std::uint32_t z,
                            std::span<const float> weights) = 0;
  virtual void voxel(thud_key object, std::uint32_t x, std::uint32_t y, std::uint32_t z,
                     std::uint32_t type) = 0;

 protected:
  ~LookupObserver() = default;
};

}  // namespace thud::surface
