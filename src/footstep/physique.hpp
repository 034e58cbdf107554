// A walker type at the scale of one walker. Every threshold is measured through this, so that none assumes a
// person's size or speed.
#pragma once

#include "bank/walker_type.hpp"
#include "footstep/constants.hpp"

namespace thud::footstep {

struct Physique {
  Physique(const bank::WalkerType& of_type, float walker_scale)
      : type(of_type),
        scale(walker_scale * of_type.scale),
        size(scale * of_type.height / bank::kReferenceHeight),
        walking_speed(scale * of_type.walking_speed()) {}

  // Converts a length that is given for a person.
  float length(float human_metres) const { return human_metres * size; }

  // A small walker falls, and is thrown, as fast as a person is, so limits of that kind only ever grow.
  float at_least_human(float limit) const { return limit * std::max(size, 1.0F); }

  float standing_speed() const { return kStandingShare * walking_speed; }

  // The place of a speed between a walk (0) and a sprint (1).
  float effort(float speed) const { return type.speed.fraction(speed / scale); }

  float step_length(float speed) const { return scale * type.step_length.at(effort(speed)); }

  // The seconds from one step to the next, which stop growing below the walking speed.
  float step_seconds(float speed) const { return step_length(speed) / std::max(speed, walking_speed); }
  float walking_step_seconds() const { return type.step_length.low / type.walking_speed(); }
  float sprinting_step_seconds() const { return type.step_length.high / type.sprinting_speed(); }

  const bank::WalkerType& type;
  float scale;  // This multiplies the type's own lengths and speeds.
  float size;   // This is the walker's height as a multiple of a person's.
  float walking_speed;
};

}  // namespace thud::footstep
