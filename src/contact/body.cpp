#include "contact/body.hpp"

#include <algorithm>
#include <utility>

#include "contact/constants.hpp"

namespace thud::contact {
namespace {

// What is left of a fading memory after `seconds`.
float remaining(float seconds, float time_constant) { return time_constant / (time_constant + seconds); }

}  // namespace

bool Presses::is_recent(const Press& press, const StepClock& now) {
  const std::uint32_t steps = now.number - press.step;
  return steps <= 2 || static_cast<double>(steps) * now.dt <= kPressMemory;
}

const Presses::Press* Presses::find(Vec normal, const StepClock& now) const {
  for (const Press& press : presses_) {
    if (is_recent(press, now) && press.normal.cosine_to(normal) >= kSameDirection) return &press;
  }
  return nullptr;
}

float Presses::heaviest_load(const StepClock& now) const {
  float load = 0;
  for (const Press& press : presses_) load = std::max(load, is_recent(press, now) ? press.load : 0);
  return load;
}

bool Presses::is_sudden(Vec normal, float closing, bool solved, const StepClock& now) const {
  const Press* press = find(normal, now);
  if (press == nullptr || (solved && now.number - press->step > 1)) return true;
  if (closing < kStandsOut * press->load) return false;
  return now.number - press->step > 1 || closing - press->closing > kSuddenRise * press->rise;
}

void Presses::note(Vec normal, float closing, const StepClock& now) {
  const Press* const found = find(normal, now);
  if (found == nullptr) {
    const auto age = [&](const Press& press) { return now.number - press.step; };
    *std::ranges::max_element(presses_, {}, age) = {Direction(normal), closing, 0, closing, now.number};
    return;
  }
  Press& press = presses_[found - presses_.data()];
  if (press.step == now.number) {
    press.rise += std::max(closing - press.closing, 0.0F);
    press.closing = std::max(press.closing, closing);
    return;
  }
  const bool unbroken = now.number - press.step == 1;
  const float load = std::max(press.load * remaining(now.dt, kLoadFadeTime),
                              unbroken ? std::min(press.closing, closing) : 0);
  float rise = closing;
  if (unbroken)
    rise = kClearlyHarder * closing < press.closing ? 0 : std::max(press.rise, closing - press.closing);
  press = {Direction(normal), closing, load, rise, now.number};
}

void Presses::wake(std::uint32_t last_step, const StepClock& now) {
  for (Press& press : presses_) {
    if (press.step == last_step && press.load > 0) press.step = now.number - 2;
  }
}

void GroundPlane::advance(Vec moved, float seconds) {
  height_ += dot(moved, normal_);
  since_rub_ += seconds;
  since_trip_ += seconds;
}

bool GroundPlane::is_recent() const {
  return is_settled_ && (since_rub_ <= kRunningMemory || since_trip_ <= kLongestHop);
}

bool GroundPlane::contains(const Contact& contact) const {
  return std::abs(height_ + dot(contact.sides[0].arm, normal_)) <=
         kPlaneTolerance + std::max(contact.depth, 0.0F);
}

void GroundPlane::note_rub(const Contact& rub) {
  const bool leans = dot(rub.normal, normal_) < kLeaningCosine;
  const bool is_same =
      (since_rub_ <= kRunningMemory || is_recent()) && contains(rub) && (is_settled_ || !leans);
  since_rub_ = 0;
  is_settled_ = is_same;
  if (is_same && leans) return;
  normal_ = rub.normal;
  height_ = -dot(rub.sides[0].arm, normal_);
  levelness_ = rub.sides[0].levelness;
}

bool GroundPlane::explains(const Contact& hit, bool is_rolling) {
  if (!is_recent() || !contains(hit)) return false;
  const bool solved = hit.type == Contact::Type::kSolved;
  if (solved && hit.kick >= kVisibleKick) {
    *this = {};
    return false;
  }
  const float cosine = dot(hit.normal, normal_);
  // An engine may straighten the normal at an edge, and the rim of a rolling body then seems to come down on
  // it.
  const bool is_rim = is_rolling && -dot(hit.travel_of(0), hit.normal) < hit.closing / 2;
  if (cosine >= kLeaningCosine && !is_rim) {
    const bool is_landing = since_trip_ <= kLongestHop && (solved || hit.closing < kStandsOut * trip_speed_);
    // The body may bounce from there, but for no longer than it has been in the air.
    if (is_landing) since_trip_ = std::min(since_trip_, kLongestHop - since_trip_);
    return is_landing;
  }
  // A box meets a wall, or the floor at the foot of its ramp, in the plane too. The wall is too steep to be
  // an edge, and the floor is more level than the ramp.
  if (cosine < kSteepestEdge || hit.sides[0].levelness > levelness_ + kMoreLevel) return false;
  trip_speed_ = std::max(hit.closing, since_trip_ <= kLongestHop ? trip_speed_ : 0);
  since_trip_ = 0;
  return true;
}

bool Body::has_teleported(Pos at, float speed, const StepClock& now, const Space& space) const {
  const auto seconds = static_cast<float>(now.time - seen_time);
  const Vec moved = space.between(centre, at);
  const float reach = kTeleportDistance + 2 * seconds * (speed + kTeleportSpeedSlack);
  return dot(moved, moved) > reach * reach;
}

void Body::begin_step(Pos at, float size, const StepClock& now, const Space& space) {
  const bool is_new = seen_time == kNever;
  const float seconds = is_new ? 0 : static_cast<float>(now.time - seen_time);
  const Vec moved = space.between(centre, at);
  was_touching = !is_new && now.number - seen_step == 1;
  if (!is_new && now.number - seen_step > 2 && length(moved) < kSleepDistance) presses.wake(seen_step, now);

  ground.advance(moved, seconds);

  wander_ = wander_ * remaining(seconds, kStuckTime) + moved;
  jostling_ *= remaining(seconds, kShakeFadeTime);
  stuck_for_ += seconds;
  shake_ *= remaining(seconds, kShakeFadeTime);
  const float room = std::clamp(kStuckShareOfSize * size, kLeastStuckDistance, kGreatestStuckDistance);
  if (dot(wander_, wander_) > room * room) {
    wander_ = {};
    stuck_for_ = 0;
    jostling_ = 0;
    shake_ = 0;
  }

  const float kept = remaining(seconds, kSlipAveragingTime);
  net_slip_ = net_slip_ * kept;
  total_slip_ *= kept;

  centre = at;
  seen_step = now.number;
  seen_time = now.time;
}

void Body::expect_hit(Vec normal, float felt, const StepClock& now) {
  if (expected_step_ == now.number + 1 && felt <= already_felt_) return;
  expected_normal_ = Direction(normal);
  already_felt_ = felt;
  expected_step_ = now.number + 1;
}

float Body::full_speed_of_hit(Vec normal, float closing, const StepClock& now) const {
  const bool is_the_rest =
      expected_step_ == now.number && expected_normal_.cosine_to(normal) >= kSameDirection;
  return is_the_rest ? closing + already_felt_ : closing;
}

bool Body::is_stuck() const { return stuck_for_ >= kStuckTime; }
bool Body::is_shaking() const { return is_stuck() && jostling_ > kShakingShare; }
bool Body::stands_out_from_shaking(float speed) const {
  return !is_shaking() || speed > kStandsOutFromShaking * shake_;
}

// A body that is rubbed or pressed on one thing, however hard, is not jostled. One that is knocked, or passed
// from one neighbour to another, is.
void Body::note_contact(const Contact& contact, std::size_t side, const StepClock& now) {
  const auto partner = static_cast<std::uint32_t>(contact.sides[1 - side].object);
  const bool has_new_partner = std::exchange(last_partner_, partner) != partner;
  const bool is_knocked = contact.closing > kJostlingSpeed &&
                          presses.is_sudden(contact.normal_into(side), contact.closing, true, now);
  if (has_new_partner || is_knocked) jostling_ = std::min(jostling_ + now.dt / kStuckTime, 1.0F);
  // The hit that brought the body here, and its first bounces, are not shaking.
  if (stuck_for_ > kStuckTime / 2)
    shake_ = std::max(shake_, std::clamp(contact.closing, kJostlingSpeed, kLeastSpeedOnTheSpot));
}

bool Body::may_splash(const StepClock& now) {
  if (splash_step_ != 0 && static_cast<double>(now.number - splash_step_) * now.dt < kSplashCooldown)
    return false;
  splash_step_ = now.number;
  return true;
}

bool Body::is_sliding(Vec slip, const StepClock& now) {
  net_slip_ = net_slip_ + slip * now.dt;
  total_slip_ += length(slip) * now.dt;
  if (!is_shaking()) return length(net_slip_) >= kLeastNetSlip * total_slip_;
  return length(slip) >= kLeastSpeedOnTheSpot && length(net_slip_) >= kSteadyNetSlip * total_slip_;
}

bool Body::is_rolling(const Side& side, const StepClock& now) {
  const float seconds = static_cast<float>(now.number - turned_step_) * now.dt;
  const bool unbroken = now.number - turned_step_ <= 2 || seconds <= kRunningMemory;
  const float turn = side.roll / std::max(length(side.arm), kTouchingGap) * seconds;
  const float leaned = std::abs(side.lean - lean_);
  // A box that tumbles is not reported while it leans far, so a gap must start the count again.
  upright_turn_ =
      now.number - turned_step_ <= 2 && std::abs(side.lean) < kRoundLean ? upright_turn_ + turn : 0;
  turned_step_ = now.number;
  lean_ = side.lean;
  if (is_shaking() && side.roll < kLeastSpeedOnTheSpot) return false;
  // The lean is a sine, so it changes more slowly than the angle as the body goes over.
  const float cosine = std::sqrt(std::max(1 - side.lean * side.lean, 0.0F));
  return upright_turn_ > kRoundTurn || (unbroken && leaned < kRollingLeanShare * cosine * turn);
}

bool Body::has_been_rolling(const StepClock& now) const {
  return roll.seconds > now.dt && static_cast<float>(roll.steps_before(now)) * now.dt <= kRunningMemory;
}

}  // namespace thud::contact
