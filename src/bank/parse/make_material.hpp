// Turns a designer's physical keys into the material that the synthesiser plays.
#pragma once

#include "bank/clips/clip_loader.hpp"
#include "bank/parse/tree.hpp"
#include "synth/material.hpp"

namespace thud::bank {

struct MaterialTables {
  Tables all;       // The sound's and the surface's tables, and then the material's.
  Tables material;  // The material's alone. Its noise is written for its own size and hardness.
  bool is_floor = false;
};

synth::Material make_material(const MaterialTables& tables, ClipLoader& clips, Report& report);

}  // namespace thud::bank
