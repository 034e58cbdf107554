#pragma once

#include "synth/chatter.hpp"
#include "synth/friction.hpp"
#include "synth/model.hpp"

namespace thud::synth {

// Plays the pushes that a gesture lists: the heel and toe of a step, a scuff, a splash, a shake of keys.
class PushesModel {
 public:
  static constexpr std::string_view kName = "pushes";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  void play(const Push& push, const Moment& now);
  void drag(const Moment& now);
  void plan_next(Random& random);

  const SynthRecipe* recipe_;
  Chatter chatter_;
  Friction friction_;
  Touch touch_;  // Of the heel.
  float hurry_;  // From 0 to 1, over the speeds of the gesture.
  float tempo_;  // It multiplies every time.
  float cushion_;
  float next_time_;
  float drag_energy_, drag_start_, drag_time_;
  std::uint8_t next_;
  Shoe shoe_;
};

}  // namespace thud::synth
