#pragma once

#include "synth/chatter.hpp"
#include "synth/model.hpp"

namespace thud::synth {

// A body that hits something: one knock, its re-contacts, and the crunch of what it lands in.
class ImpactModel {
 public:
  static constexpr std::string_view kName = "impact";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  Chatter chatter_;
  Touch touch_;
  float rattle_, gap_, press_, stretch_;
};

}  // namespace thud::synth
