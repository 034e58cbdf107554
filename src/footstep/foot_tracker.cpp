#include "footstep/foot_tracker.hpp"

#include <utility>

namespace thud::footstep {

FootTracker::Event FootTracker::follow(const Sample& sample, const Physique& body) {
  measure_skating(sample, body);
  if (is_gliding()) return Event::kNone;
  const Motion motion = motion_of(sample, body);
  Event event = Event::kNone;
  if (swinging_) {
    event = swing(motion, sample, body);
  } else {
    stand(motion, sample, body);
  }
  last_speed_ = motion.speed;
  return event;
}

void FootTracker::measure_skating(const Sample& sample, const Physique& body) {
  const Vec body_level = flattened(sample.body_velocity, sample.up);
  if (length(body_level) < body.standing_speed()) {
    // What was learned of a skating clip holds for the next run, but a foot that steps on the spot is no
    // glider.
    if (is_gliding()) slowest_shares_ = {1, 0};
    return;
  }
  const float share = dot(sample.foot_velocity, body_level) / dot(body_level, body_level);
  slowest_shares_[0] = std::min(slowest_shares_[0], share);
  window_seconds_ += sample.seconds;
  if (window_seconds_ < kSkateWindow) return;
  slowest_shares_ = {1, slowest_shares_[0]};
  window_seconds_ = 0;
}

bool FootTracker::is_slowing(const Motion& motion, const Physique& body) const {
  return motion.speed <= last_speed_ + kSameSpeed * body.walking_speed;
}

// A planted foot may skate backward at any speed, and forward at a share of the walker's.
FootTracker::Motion FootTracker::motion_of(const Sample& sample, const Physique& body) const {
  const Vec body_level = flattened(sample.body_velocity, sample.up);
  const float body_speed = length(body_level);
  const bool walking = body_speed >= body.standing_speed();
  const bool has_own_direction =
      (swinging_ || (!walking && !rested_)) && length(path_) >= body.length(kLeastSwing);
  const Vec heading = walking ? body_level : Vec{};
  const Vec forward = normalised(has_own_direction ? path_ : heading);
  // This is the ground's gradient, as far as the walker's own movement shows it.
  const Vec gradient =
      walking ? body_level * (dot(sample.body_velocity, sample.up) / (body_speed * body_speed)) : Vec{};

  const Vec level = flattened(sample.foot_velocity, sample.up);
  const float climb = dot(sample.foot_velocity, sample.up);
  const float skate_share = std::max(kSkateShare, std::lerp(slowest_share(), 1.0F, kSkateMargin));
  const Vec skate =
      forward * std::min(dot(level, forward), skate_share * std::max(dot(body_level, forward), 0.0F));
  Motion motion{.level = level - skate,
                .climb = climb - dot(skate, gradient),
                .clearance = climb - dot(level, gradient)};
  motion.speed = std::hypot(length(motion.level), kVerticalShare * motion.climb);
  return motion;
}

// The foot goes on sinking after the heel strikes, so only movement along or away from the ground starts a
// swing.
void FootTracker::stand(const Motion& motion, const Sample& sample, const Physique& body) {
  const float resting = kRestingFoot * body.walking_speed;
  const float leaving = std::hypot(length(motion.level), std::max(motion.climb, 0.0F));
  if (length(sample.foot_velocity) < resting) rested_ = true;
  // What is left of the last swing is still slowing down, or the foot is rolling from its heel to its toe.
  const bool settling = top_speed_ > 0 && (is_slowing(motion, body) || motion.climb < -resting);
  if (!settling) top_speed_ = 0;
  if (settling || leaving < resting) {
    travel_ = clearance_ = 0;
    return;
  }
  travel_ += leaving * sample.seconds;
  clearance_ = std::max(clearance_ + motion.clearance * sample.seconds, 0.0F);
  if (travel_ < body.length(kLeastSwing)) return;
  swinging_ = true;
  cleared_ = clearance_ >= body.length(kLeastClearance);
  announced_ = false;
  path_ = motion.level * sample.seconds;
  sunk_ = 0;
  top_speed_ = motion.speed;
}

FootTracker::Event FootTracker::swing(const Motion& motion, const Sample& sample, const Physique& body) {
  path_ = path_ + flattened(sample.foot_velocity, sample.up) * sample.seconds;
  travel_ += length(sample.foot_velocity) * sample.seconds;
  clearance_ += motion.clearance * sample.seconds;
  sunk_ = std::max(sunk_ - motion.climb * sample.seconds, 0.0F);
  top_speed_ = std::max(top_speed_, motion.speed);
  cleared_ = cleared_ || std::abs(clearance_) >= body.length(kLeastClearance);

  const bool has_stopped = motion.speed < kPlantShare * top_speed_ && is_slowing(motion, body) &&
                           motion.climb < kRisingShare * top_speed_;
  const bool is_down =
      sample.climbing || sunk_ >= body.length(kLeastClearance) || clearance_ <= kLowSwing * travel_;
  if (!has_stopped || !is_down) return early_in_swing(motion, body);
  swinging_ = rested_ = false;
  return cleared_ && top_speed_ >= kSlowestSwing * body.walking_speed ? Event::kPlant : Event::kNone;
}

FootTracker::Event FootTracker::early_in_swing(const Motion& motion, const Physique& body) {
  if (announced_) return Event::kNone;
  const float distance = length(path_);
  // The ankle rises before the toe leaves the ground, so a lift waits for the foot to move on.
  if (cleared_) {
    announced_ = distance >= body.length(kLeastSwing) || clearance_ >= body.length(kStraightLift);
    return announced_ ? Event::kLift : Event::kNone;
  }
  announced_ = distance >= body.length(kLeastDrag) && motion.speed >= kSlowestDrag * body.walking_speed;
  return announced_ ? Event::kDrag : Event::kNone;
}

}  // namespace thud::footstep
