#include "footstep/pace.hpp"

namespace thud::footstep {

void Pace::report(Vec travel, float seconds, const Physique& body) {
  slack_ = slack_ + travel;
  if (length(travel) < body.length(kLeastMove)) {
    still_seconds_ += seconds;
    if (still_seconds_ <= longest_hold()) return;
    velocity_ = {};
    averaged_seconds_ = 0;
    return;
  }
  const bool rested = still_seconds_ > kLongestHold;
  const float elapsed = still_seconds_ + seconds;
  still_seconds_ = 0;
  const float strayed = length(slack_);
  const float dead_zone = body.length(kDeadZone);
  const Vec moved = strayed > dead_zone ? slack_ * (1 - dead_zone / strayed) : Vec{};
  slack_ = slack_ - moved;
  // After a rest, nothing says how long this first move took.
  if (rested) return;

  interval_ = std::max(elapsed, interval_ + (elapsed - interval_) * kIntervalDecay);
  const float smoothing = std::clamp(kSmoothedIntervals * interval_, kLeastSmoothing, kMostSmoothing);
  const float history = averaged_seconds_ * smoothing / (smoothing + elapsed);
  averaged_seconds_ = history + elapsed;
  velocity_ = (velocity_ * history + moved) * (1 / averaged_seconds_);
}

bool Pace::turns_sharply(float from_speed, float seconds) {
  const float speed = length(momentum_);
  const bool sharp =
      speed >= kScuffMomentum * from_speed && dot(velocity_, momentum_) < kScuffKeeps * speed * speed;
  momentum_ = sharp ? Vec{} : momentum_ + (velocity_ - momentum_) * (seconds / (kMomentumSeconds + seconds));
  return sharp;
}

}  // namespace thud::footstep
