// A walker's velocity over its ground, from positions that may jitter, repeat or come seldom.
#pragma once

#include "base/vectors.hpp"
#include "footstep/physique.hpp"

namespace thud::footstep {

class Pace {
 public:
  // The walker moved by `travel` in the `seconds` since its last report.
  void report(Vec travel, float seconds, const Physique& body);

  Vec velocity() const { return velocity_; }

  // The seconds for which a position may repeat before the walker is taken to have stopped.
  float longest_hold() const { return std::min(kHeldIntervals * interval_, kLongestHold); }

  // The seconds for which the velocity may be trusted when no further report comes.
  float longest_extrapolation() const { return std::min(kHeldIntervals * interval_, kLongestExtrapolation); }

  // Returns true once for each sharp turn or stop from at least that speed.
  bool turns_sharply(float from_speed, float seconds);

 private:
  Vec slack_{};  // This is the movement that has not yet left the dead zone.
  Vec velocity_{};
  Vec momentum_{};
  float averaged_seconds_ = 0;  // This is the weight of the history in `velocity_`.
  float still_seconds_ = 0;
  float interval_ = 0;  // These are the usual seconds between changes of position.
};

}  // namespace thud::footstep
