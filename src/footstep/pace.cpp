#include "footstep/pace.hpp"

namespace thud::footstep {
namespace {

constexpr float kLeash = 0.06F;        // m
constexpr float kLongestHold = 0.35F;  // seconds for which a remote player's position may stand still
constexpr float kLeastMove = 1e-5F;    // m

}  // namespace

void Pace::report(Vec travel, float seconds) {
  if (length(travel) < kLeastMove) {
    slack_ = slack_ + travel;
    still_ += seconds;
    if (still_ > std::min(2.5F * interval_, kLongestHold)) seconds_ = 0;
    return;
  }
  // After a rest, nothing says how long this first move took.
  const bool rested = still_ > kLongestHold;
  const float elapsed = rested ? seconds : still_ + seconds;
  still_ = 0;
  slack_ = slack_ + travel;
  const float pull = length(slack_);
  const Vec moved = pull > kLeash ? slack_ * (1 - kLeash / pull) : Vec{};
  slack_ = slack_ - moved;
  if (rested) return;

  interval_ = std::max(elapsed, 0.9F * interval_ + 0.1F * elapsed);
  const float memory = std::clamp(3 * interval_, 0.05F, 0.35F);
  const float kept = seconds_ > 0 ? memory / (memory + elapsed) : 0;
  travel_ = travel_ * kept + moved;
  seconds_ = seconds_ * kept + elapsed;
}

float Pace::coast() const { return std::min(2.5F * interval_, 0.6F); }

bool Pace::skids(float from_speed, float seconds) {
  constexpr float kMomentumTime = 0.22F;
  const Vec now = velocity();
  const float speed = length(momentum_);
  const bool sharp = speed >= 0.65F * from_speed && dot(now, momentum_) < 0.3F * speed * speed;
  momentum_ = sharp ? Vec{} : momentum_ + (now - momentum_) * (seconds / (kMomentumTime + seconds));
  return sharp;
}

}  // namespace thud::footstep
