// How fast a walker moves over its ground, from positions that may jitter, repeat or come seldom.
#pragma once

#include "base/vectors.hpp"

namespace thud::footstep {

inline constexpr float kStandingSpeed = 0.2F;  // m/s

class Pace {
 public:
  // It moved by `travel` in the `seconds` since its last report.
  void report(Vec travel, float seconds);

  // For how long after a report its speed may be trusted, with none following.
  float coast() const;

  Vec velocity() const { return seconds_ > 0 ? travel_ * (1 / seconds_) : Vec{}; }

  // True once for each sharp turn or stop from at least that speed.
  bool skids(float from_speed, float seconds);

 private:
  Vec slack_{};   // of the leash: motion that stays within it is trembling, not walking
  Vec travel_{};  // these two fade with age, and their ratio is the velocity
  float seconds_ = 0;
  float still_ = 0;     // seconds of reports since it last moved
  float interval_ = 0;  // between changes of position
  Vec momentum_{};
};

}  // namespace thud::footstep
