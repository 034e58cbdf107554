#include "footstep/clip_lock.hpp"

#include <algorithm>
#include <utility>

namespace thud::footstep {
namespace {

// The factor by which two periods differ, which is 1 or more.
float mismatch(float a, float b) { return std::max(a / b, b / a); }

}  // namespace

bool ClipLock::is_step(const Event& event, const Physique& body) {
  if (event.seconds > kPauseSteps * body.walking_step_seconds()) *this = {};
  remember(event);
  const float expected = body.step_seconds(event.speed);
  const float tolerance = kGapTicks * event.tick_seconds + kGapShare * expected;
  const bool is_followed = follow(expected, tolerance);
  const bool clashed = clashes(tolerance);
  calm_events_ = clashed ? 0 : static_cast<std::uint8_t>(std::min<int>(calm_events_ + 1, kCalmUnevenEvents));
  if (clashed && clashes_ < kLastingClashes) ++clashes_;

  const float period = step_period(expected);
  const bool is_one_clip = calm_events_ >= kCalmUnevenEvents ||
                           (calm_events_ >= kCalmEvents && is_even(0, tolerance) && is_even(1, tolerance));
  if (clashes_ > 0 && since_step_ < kSoonestStep * std::min(period, expected)) return false;
  if (is_one_clip && clashes_ > 0) --clashes_;
  // A standing walker gets no steps from `take_overdue_step`, so any clip's event has to do.
  if (is_blended() && event.speed >= body.standing_speed() &&
      !(is_followed && since_step_ >= (1 - kStepLeeway) * period))
    return false;
  since_step_ = 0;
  return true;
}

bool ClipLock::take_overdue_step(float since_event, float speed, const Physique& body) {
  const float period = step_period(body.step_seconds(speed));
  // Waiting a little past the beat lets the rhythm drift until it meets the followed clip's events.
  const float due = followed_.period > 0 ? (1 + kStepLeeway) * period : period;
  if (speed < body.standing_speed() || since_event > period || since_step_ + since_event < due) return false;
  since_step_ = -since_event;
  return true;
}

void ClipLock::remember(const Event& event) {
  followed_.silent_seconds += event.seconds;
  rival_.silent_seconds += event.seconds;
  since_step_ += event.seconds;
  std::shift_right(ages_.begin(), ages_.end(), 1);
  for (std::uint16_t& older : ages_) {
    older = static_cast<std::uint16_t>(
        std::min<float>(static_cast<float>(older) + std::round(event.seconds * 1000), UINT16_MAX));
  }
  ages_.front() = 0;
  right_feet_ = static_cast<std::uint16_t>(right_feet_ << 1U | (event.foot & 1U));
  if (count_ < kRemembered) ++count_;
}

// Many games send every event as foot 0.
bool ClipLock::names_feet() const {
  const unsigned all = (1U << count_) - 1;
  return (right_feet_ & all) != 0 && (right_feet_ & all) != all;
}

// Whether the two gaps before that event are the same.
bool ClipLock::is_even(std::size_t index, float tolerance) const {
  return std::abs(age(index + 2) - 2 * age(index + 1) + age(index)) <= tolerance;
}

// One clip never puts the same foot down twice running, and never breaks its own rhythm with a very early
// step.
bool ClipLock::clashes(float tolerance) const {
  if (count_ >= 3 && names_feet() && is_right(0) == is_right(1)) return true;
  if (count_ < 4) return false;
  // A limp is uneven too, but only named feet can show that it is one.
  return (is_even(1, tolerance) || !names_feet()) && age(1) < kEarlyShare * (age(2) - age(1));
}

// Returns whether the newest event is of the followed clip. Two clips of the same length both pass, since
// they differ only in phase, and the least gap between steps then keeps them apart.
bool ClipLock::follow(float expected, float tolerance) {
  for (Clip* clip : {&followed_, &rival_}) {
    if (clip->silent_seconds > kClipLostAfter * clip->period) *clip = {};
  }
  const auto is_better = [&](float period, const Clip& clip) {
    return clip.period == 0 || kBetterClip * mismatch(period, expected) < mismatch(clip.period, expected);
  };
  // Events of different clips sometimes form an even row by chance, so a rival has to go on to prove itself.
  if (rival_.period > 0 && std::abs(rival_.silent_seconds - rival_.period) <= tolerance &&
      row_period(rival_.period, tolerance) > 0) {
    rival_.silent_seconds = 0;
    if (++rival_proofs_ >= (followed_.period > 0 ? kRivalProofs : 1)) followed_ = std::exchange(rival_, {});
  }
  if (const float period = row_period(followed_.period, tolerance); period > 0) {
    followed_ = {period};
    return true;
  }
  for (std::size_t index = 1; index < count_; ++index) {
    const float period = row_period(age(index), tolerance);
    if (period == 0) continue;
    if (is_better(period, followed_) && is_better(period, rival_)) {
      rival_ = {period};
      rival_proofs_ = 0;
    }
    break;
  }
  return false;
}

// If the newest event is the fourth of a row on alternate feet, about `gap` apart, this is the row's mean
// gap. Otherwise it is 0.
float ClipLock::row_period(float gap, float tolerance) const {
  if (gap <= 2 * tolerance) return 0;
  const bool right = is_right(0);
  float first = 0;
  float second = 0;
  float third = 0;
  const bool is_row = has_event(gap, !right, tolerance, first) &&
                      has_event(first + gap, right, tolerance, second) &&
                      has_event(second + gap, !right, tolerance, third);
  return is_row ? third / 3 : 0;
}

bool ClipLock::has_event(float at_age, bool right, float tolerance, float& found_age) const {
  for (std::size_t index = 1; index < count_; ++index) {
    found_age = age(index);
    if (std::abs(found_age - at_age) <= tolerance && (!names_feet() || is_right(index) == right)) return true;
  }
  return false;
}

}  // namespace thud::footstep
