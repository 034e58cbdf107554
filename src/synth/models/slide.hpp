#pragma once

#include "synth/friction.hpp"
#include "synth/model.hpp"

namespace thud::synth {

// A body that slides: the roughness of both sides, with grit and stick-slip, drives the modes of its knock.
class SlideModel {
 public:
  static constexpr std::string_view kName = "slide";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  Friction friction_;
  Touch touch_;  // At the usual speed.
  float usual_speed_, roughness_, loudness_;
};

}  // namespace thud::synth
