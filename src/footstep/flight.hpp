// A walker's time in the air, and how fast it comes down. Everything is measured along the walker's own up,
// and relative to the ground that it left, so a hop in a moving lift is the same as one on the floor.
#pragma once

#include "footstep/physique.hpp"

namespace thud::footstep {

// The movement between two reports.
struct Move {
  float rise = 0;  // This is negative on the way down.
  float run = 0;   // This is the level distance.
  float seconds = 0;
};

// A whole flight, as it is when it ends.
struct Touchdown {
  float speed = 0;    // This is the downward speed, relative to the ground that was reached.
  float drop = 0;     // This is measured from where the last fall began.
  float descent = 0;  // This is measured from where the ground was left.
  float run = 0;
  float seconds = 0;
};

class Flight {
 public:
  // `longest_hold` is the time for which a repeated position may be a late network packet rather than a
  // hover.
  void report(const Move& move, float longest_hold, const Physique& body);

  // Ends with a last move, on to ground that rises `ground_rise_speed` faster than the ground that was left.
  Touchdown touchdown(const Move& move, float ground_rise_speed, const Physique& body) const;

  // The touchdown that must have happened, unreported, if the walker jumps `seconds` after its last report.
  // `seen_ground` is false when it would be on ground higher or lower than the last, which is only a guess.
  struct Hop {
    bool possible = false;
    bool seen_ground = false;
    float speed = 0;
  };
  Hop hop_after(float seconds, const Physique& body) const;

  // Begins the next flight after such a hop.
  void hop(const Hop& hop);

  float seconds() const { return seconds_; }
  float height() const { return height_; }
  float drop() const { return drop_; }
  float fall_speed() const { return fall_speed_; }
  bool has_risen(const Physique& body) const { return peak_ > body.length(kLeastJump); }

 private:
  float gravity(const Physique& body) const;
  float speed_after(float rise, const Physique& body) const;

  float seconds_ = 0;
  float run_ = 0;
  float height_ = 0;  // This and the peak are measured from where the ground was left.
  float peak_ = 0;
  float drop_ = 0;
  float held_seconds_ = 0;  // The position has repeated for this long.
  float fall_speed_ = 0;    // This is the speed in the middle of the last interval.
  float interval_ = 0;      // This is 0 until the walker has moved.
  float acceleration_ =
      0;  // This is downward, and holds the game's own gravity once two intervals are known.
  float stopped_from_ =
      0;  // This is the speed before a sudden stop, which happened at `stopped_at_` seconds.
  float stopped_at_ = -1;
  bool knows_acceleration_ = false;
};

}  // namespace thud::footstep
