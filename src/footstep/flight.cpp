#include "footstep/flight.hpp"

#include "base/space.hpp"

namespace thud::footstep {

void Flight::report(const Move& move, float longest_hold, const Physique& body) {
  seconds_ += move.seconds;
  held_seconds_ += move.seconds;
  run_ += move.run;
  height_ += move.rise;
  peak_ = std::max(peak_, height_);
  drop_ = std::max(drop_ - move.rise, 0.0F);

  const bool repeated = std::abs(move.rise) + move.run < body.length(kLeastMove);
  if (repeated && held_seconds_ <= longest_hold) return;
  const float speed = -move.rise / held_seconds_;
  const bool was_steady =
      fall_speed_ > 0 && fall_speed_ + acceleration_ * interval_ >= kSteadyFall * fall_speed_;
  if (was_steady && speed < kSuddenStop * fall_speed_) {
    stopped_from_ = speed_after(move.rise, body);
    stopped_at_ = seconds_;
  }
  if (interval_ > 0) {
    const float limit = body.at_least_human(kStrongestGravity);
    acceleration_ = std::clamp((speed - fall_speed_) / ((interval_ + held_seconds_) / 2), -limit, limit);
    knows_acceleration_ = true;
  }
  fall_speed_ = speed;
  // A walker that hovers, or flies level, has no fall left to land from.
  if (speed < body.standing_speed() && seconds_ - stopped_at_ > kLateFlagSeconds) drop_ = 0;
  if (repeated) return;
  interval_ = held_seconds_;
  held_seconds_ = 0;
}

Touchdown Flight::touchdown(const Move& move, float ground_rise_speed, const Physique& body) const {
  const float seconds = seconds_ + move.seconds;
  // Some controllers reach the ground one report before they say so.
  const bool flag_was_late = stopped_at_ >= 0 && seconds - stopped_at_ <= kLateFlagSeconds;
  const float speed = flag_was_late ? stopped_from_ : speed_after(move.rise, body);
  return {.speed = std::max(speed + ground_rise_speed, 0.0F),
          .drop = drop_ - move.rise + std::max(ground_rise_speed, 0.0F) * seconds,
          .descent = -(height_ + move.rise),
          .run = run_ + move.run,
          .seconds = seconds};
}

Flight::Hop Flight::hop_after(float seconds, const Physique& body) const {
  const float pull = std::max(gravity(body), 0.0F);
  const float further = std::max(fall_speed_ + pull * (interval_ + seconds) / 2, 0.0F) * seconds;
  const float lowest = height_ - further;
  if (peak_ - lowest <= kHopFallsBack * peak_) return {};
  // This is how far the last ground's level is from the stretch of the fall that no report saw.
  const float gap = std::max({lowest, -height_, 0.0F});
  const float slack = body.length(kLeastJump);
  return {.possible = gap <= slack + kSteepestHopping * run_,
          .seen_ground = gap <= slack,
          .speed = further > 0 ? speed_after(-std::clamp(height_, 0.0F, further), body) : stopped_from_};
}

void Flight::hop(const Hop& hop) {
  const float height = hop.seen_ground ? height_ : 0;
  *this = {};
  height_ = height;
}

float Flight::gravity(const Physique& body) const {
  return knows_acceleration_ ? acceleration_ : kGravity * body.scale;
}

// The ground cuts the last interval short, so its average speed is too low. The speed is worked out from the
// interval before it instead.
float Flight::speed_after(float rise, const Physique& body) const {
  const float pull = gravity(body);
  const float speed = fall_speed_ + pull * interval_ / 2;
  // A walker that is still rising when it meets a ledge has no speed to land with.
  if (speed < 0 && rise >= 0) return 0;
  return std::sqrt(std::max(speed * speed - 2 * pull * rise, 0.0F));
}

}  // namespace thud::footstep
