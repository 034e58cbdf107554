#pragma once

#include "synth/friction.hpp"
#include "synth/model.hpp"

namespace thud::synth {

// A tyre that rolls on the material: air in its tread, the texture of the ground, and what lies on it.
class TyreModel {
 public:
  static constexpr std::string_view kName = "tyre";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  const Gesture* gesture_;
  Unevenness unevenness_;
  Octaves tread_;
  Touch touch_;
  float tread_speed_;  // The speed that `tread_` was worked out for.
  float roughness_, tread_share_, stir_share_, circumference_, turn_;
};

}  // namespace thud::synth
