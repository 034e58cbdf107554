// The frequencies at which simple solids ring, and what they weigh.
#pragma once

#include <cstdint>
#include <vector>

namespace thud::synth {

enum class Form : std::uint8_t { kBlock, kPlate, kBar, kShell };

struct Solid {
  Form form = Form::kBlock;
  float size = 0;       // In metres, along the longest side.
  float thickness = 0;  // As a share of the size.
  float density = 0;    // In kg/m³.
  float stiffness = 0;  // In GPa.
};

// Returns at most kMaxModes frequencies, rising. They are the lowest few and then a thinning choice of the
// rest, and all go inversely as the size.
std::vector<float> frequencies_of(const Solid& solid);

// In kilograms.
float mass_of(const Solid& solid);

}  // namespace thud::synth
