// A walker's time in the air, and how hard it comes down.
#pragma once

namespace thud::footstep {

class Flight {
 public:
  // It rose by `rise` metres, which may be negative, in `seconds`.
  void report(float rise, float seconds);

  // At a last report, on the ground.
  float drop(float rise) const { return under_peak_ - rise; }
  float landing_speed(float rise) const;

  float seconds() const { return seconds_; }

 private:
  float seconds_ = 0;
  float under_peak_ = 0;
  float held_ = 0;      // seconds for which the height has not changed
  float speed_ = 0;     // downward, in the middle of the last interval
  float interval_ = 0;  // 0 until there is one
  float pull_ = -1;     // the game's own gravity; negative until it has been seen
};

}  // namespace thud::footstep
