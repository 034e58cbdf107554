#include "footstep/flight.hpp"

#include "base/space.hpp"

namespace thud::footstep {

void Flight::report(float rise, float seconds) {
  constexpr float kStrongestPull = 60;
  seconds_ += seconds;
  held_ += seconds;
  if (rise == 0) return;
  under_peak_ = std::max(under_peak_ - rise, 0.0F);
  const float speed = -rise / held_;
  if (interval_ > 0) pull_ = std::clamp((speed - speed_) / ((interval_ + held_) / 2), 0.0F, kStrongestPull);
  speed_ = speed;
  interval_ = held_;
  held_ = 0;
}

// The ground cut the last interval short, so its speed is worked out from the one before.
float Flight::landing_speed(float rise) const {
  const float pull = pull_ >= 0 ? pull_ : kGravity;
  const float speed = speed_ + pull * interval_ / 2;
  return std::sqrt(std::max(speed * speed - 2 * pull * rise, 0.0F));
}

}  // namespace thud::footstep
