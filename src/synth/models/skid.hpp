#pragma once

#include "synth/friction.hpp"
#include "synth/model.hpp"

namespace thud::synth {

// A tyre that slips on the material. On hard, dry ground its tread sticks and slips fast enough to squeal,
// and on loose ground it ploughs.
class SkidModel {
 public:
  static constexpr std::string_view kName = "skid";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  void squeal(const Moment& now, float power);

  const Gesture* gesture_;
  Friction friction_;
  Unevenness grip_, waver_;
  Touch touch_;
  float roughness_, squeal_, squeal_energy_, pitch_;
  float phase_, amplitude_;
};

}  // namespace thud::synth
