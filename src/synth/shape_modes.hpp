// The frequencies at which simple solids ring.
#pragma once

#include <cstdint>
#include <vector>

namespace thud::bank {

enum class Form : std::uint8_t { kBlock, kPlate, kBar, kShell };

struct Solid {
  Form form = Form::kBlock;
  float size = 0.3F;        // m
  float thickness = 0.05F;  // as a share of the size
  float density = 750;      // kg/m³
  float stiffness = 11;     // GPa
};

// At most kMaxModes, rising: the lowest, and then a thinning choice of the rest. All go inversely as the
// size.
std::vector<float> frequencies_of(const Solid& solid);

}  // namespace thud::bank
