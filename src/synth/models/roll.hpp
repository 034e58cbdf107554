#pragma once

#include <array>

#include "synth/friction.hpp"
#include "synth/model.hpp"

namespace thud::synth {

// A body that rolls: a rumble, the bumps of the ground, and flats of its own that come round in each turn.
class RollModel {
 public:
  static constexpr std::string_view kName = "roll";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  static constexpr std::size_t kFlats = 3;

  Unevenness unevenness_;
  Touch touch_;  // At the usual speed.
  std::array<float, kFlats> flat_places_, flat_energies_;
  float usual_speed_, roughness_, loudness_, circumference_;
  float turn_;  // From 0 to 1.
};

}  // namespace thud::synth
