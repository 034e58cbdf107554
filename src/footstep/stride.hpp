// A walker's place in its gait cycle: which foot comes down next, and how soon.
#pragma once

#include <cstdint>

#include "footstep/physique.hpp"

namespace thud::footstep {

class Stride {
 public:
  // Distances are in steps. A cycle has as many steps as the walker has feet, however uneven the gait is.
  float steps_to_go() const { return steps_to_go_; }
  void advance(float steps) { steps_to_go_ -= steps; }
  void delay_to(float steps) { steps_to_go_ = std::max(steps_to_go_, steps); }
  void restart(float steps) { steps_to_go_ = steps; }

  // Returns the foot that is due, and moves on to the one after it.
  std::uint32_t take_foot(float speed, const Physique& body);

  // Keeps the order of the feet when something else has timed a step.
  void follow_foot(std::uint32_t foot, const Physique& body);

  // The gait changes with the speed only between cycles, so that no foot is skipped or doubled.
  void choose_gait(float speed, const Physique& body);

  // The beats of a cycle in the order of time.
  bank::Gait::Beat beat(std::uint32_t index, const Physique& body) const;

 private:
  float steps_to_go_ = kFirstStep;
  std::uint8_t next_beat_ = 0;
  std::uint8_t gait_ = 0;
};

}  // namespace thud::footstep
