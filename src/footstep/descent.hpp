// Tells a landing from a run down stairs or a hill. A controller that does not snap to the ground goes down
// those in a row of short falls, each of which may be fast enough for a landing.
#pragma once

#include <optional>

#include "footstep/flight.hpp"

namespace thud::footstep {

class Descent {
 public:
  enum class Verdict : std::uint8_t {
    kStride,  // The steps go on as if the ground had never been left.
    kLanding,
    kUndecided,  // `settle` will say, within a few hundredths of a second.
  };

  // Each report is one of these three.
  void walk(const Move& move);
  void take_off(bool jumped, const Physique& body);
  // `running` is true if the walker ran off some ground without jumping, and is still moving.
  Verdict touch_down(const Touchdown& touchdown, bool running, const Physique& body);

  // Gives the speed of an undecided touchdown that has turned out to be a landing, once.
  std::optional<float> settle(float seconds, const Physique& body);
  bool is_undecided() const { return held_speed_ > 0; }

  // Whether the legs are still running, this many seconds into a flight.
  bool bridges(float seconds) const {
    return hopping_ && seconds < std::min(kBridgedShare * last_hop_seconds_, kLongestBridge);
  }

 private:
  float last_hop_seconds_ = 0;  // This is 0 if the last flight was no part of a descent.
  float run_ = 0;               // This and the fall are measured from the last touchdown.
  float fall_ = 0;
  float held_speed_ = 0;
  float held_slope_ = 0;
  float held_seconds_ = 0;
  bool hopping_ = false;  // The present flight follows closely on another.
};

}  // namespace thud::footstep
