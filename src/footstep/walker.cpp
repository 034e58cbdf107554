#include "footstep/walker.hpp"

#include <algorithm>
#include <utility>

namespace thud::footstep {
namespace {

constexpr float kFirstStride = 0.5F;       // from standing, a foot comes down after half a step
constexpr float kLeastDrop = 0.05F;        // m
constexpr float kLongerThanAStair = 0.3F;  // seconds in the air
constexpr float kFlicker = 0.12F;          // seconds for which the grounded flag may lie
constexpr float kCoyoteTime = 0.25F;       // seconds past a ledge in which games still allow a jump
constexpr double kLandingCovers = 0.12;    // seconds in which a foot event is part of the landing
constexpr float kSteepest = 1.2F;          // rise over run; the rest is a step up or a snap to the ground

float stance_gain(const bank::WalkerType& type, thud_stance stance) {
  if (stance == THUD_STANCE_UPRIGHT) return 1;
  return stance == THUD_STANCE_CROUCH ? type.crouch_gain : type.sneak_gain;
}

// Further than any run or fall could have taken it.
bool is_leap(Vec level, float rise, float seconds, bool falling, const bank::WalkerType& type) {
  const float fastest = std::max(30.0F, 4 * type.speed.high);
  return length(level) > std::max(2.0F, fastest * seconds) ||
         std::abs(rise) > 2 + (falling && rise < 0 ? 150 : fastest) * seconds;
}

}  // namespace

Walker::Walker(const Report& first, double now) : key(first.walker), reported_at_(now), walked_until_(now) {
  rebase(first, now);
}

void Walker::follow(const Tick& tick) {
  // Only the last position of a tick counts, and events go with it whichever came first.
  const Report* last_move = nullptr;
  for (const Report& report : tick.reports) {
    if (report.type != Report::Type::kMove) continue;
    if (report.teleported || report.frame_clock != last_.frame_clock) rebase(report, tick.step.end);
    if (report.resimulated) {
      take(report);
      flight_ = supported() ? Flight() : flight_;
      reported_at_ = std::max(reported_at_, tick.step.start());
    }
    last_move = report.resimulated ? nullptr : &report;
  }
  if (last_move != nullptr) move(*last_move, tick);
  for (const Report& report : tick.reports) {
    if (report.type != Report::Type::kMove && !report.resimulated) handle(report, tick);
  }
}

void Walker::coast(const Tick& tick) { stride(std::min(tick.step.end, reported_at_ + pace_.coast()), tick); }

void Walker::rebase(const Report& move, double now) {
  has_stood_ = false;
  take(move);
  reported_at_ = walked_until_ = now;
  pace_ = {};
  flight_ = {};
  stride_ = kFirstStride;
  last_crossing_ = -1;
  jumped_ = false;
}

void Walker::take(const Report& move) {
  last_ = move;
  if (!supported()) return;
  ground_ = {move.ground_object, move.ground_part, move.ground_point, move.epoch};
  has_stood_ = true;
}

void Walker::move(const Report& move, const Tick& tick) {
  const auto seconds = static_cast<float>(tick.step.end - reported_at_);
  if (seconds < 1e-7F) {
    // With the clock stopped, a foot event still needs the ground that is under it now.
    const Report before = last_;
    take(move);
    last_.position = before.position;
    last_.phase = before.phase;
    last_.grounded = before.grounded;
    return;
  }
  const Space& space = tick.around.space;
  const Vec travel = travel_over_ground(move, space.between(last_.position, move.position), seconds);
  const float rise = dot(travel, space.up());
  const Vec level = flattened(travel, space.up());
  if (is_leap(level, rise, seconds, !supported(), type(tick))) return rebase(move, tick.step.end);

  const bool was_supported = supported();
  const float last_phase = last_.phase;
  const Vec ground_velocity = last_.ground_velocity;
  take(move);
  reported_at_ = tick.step.end;
  float climb = was_supported && supported() ? std::min(std::abs(rise), kSteepest * length(level)) : 0;
  if (move.climbing && was_supported) climb = std::abs(rise);
  pace_.report(level + space.up() * std::copysign(climb, rise), seconds);
  if (speed() >= kStandingSpeed) heading_ = normalised(flattened(pace_.velocity(), space.up()));

  if (!supported()) {
    // It keeps the motion of the platform that it left.
    last_.ground_velocity = flattened(ground_velocity, space.up());
    flight_.report(rise, seconds);
  } else if (!was_supported) {
    land(rise, tick);
  }
  if (pace_.skids(type(tick).scuff_speed, seconds) && move.grounded && !move.climbing) {
    Footfall scuff = footfall(kinds::kScuff, type(tick).scuff_gain, tick.step.start(), tick);
    scuff.speed = type(tick).scuff_speed;
    sound_footfall(scuff, tick.around);
  }
  if (move.drive == THUD_DRIVE_PHASE) follow_phase(last_phase, move.phase, tick);
  stride(tick.step.end, tick);
}

// The ground's velocity changed at some time between the two reports. Taking the one that best explains the
// travel keeps a rider still on a platform that starts, stops or turns.
Vec Walker::travel_over_ground(const Report& move, Vec travel, float seconds) const {
  const Vec before = last_.ground_velocity * seconds;
  if (!move.grounded && !move.climbing) return travel - before;
  const Vec change = move.ground_velocity * seconds - before;
  const float size = dot(change, change);
  const float share = size > 1e-20F ? std::clamp(dot(travel - before, change) / size, 0.0F, 1.0F) : 0;
  return travel - before - change * share;
}

void Walker::land(float rise, const Tick& tick) {
  const Flight flight = std::exchange(flight_, {});
  const bool jumped = std::exchange(jumped_, false);
  if (last_.drive == THUD_DRIVE_EVENTS || last_.climbing || flight.drop(rise) < kLeastDrop) return;
  const float fall_speed = flight.landing_speed(rise);
  const bool on_stairs = speed() >= kStandingSpeed && !jumped && flight.seconds() < kLongerThanAStair;
  if (fall_speed < type(tick).land_speed.low && on_stairs) return;
  sound_landing(fall_speed, tick);
}

void Walker::sound_landing(float fall_speed, const Tick& tick) {
  const bank::WalkerType& walker = type(tick);
  const bool soft = fall_speed < walker.land_speed.low;
  const float gain =
      soft ? walker.soft_land_gain : walker.land_gain.at(walker.land_speed.fraction(fall_speed));
  Footfall landing = footfall(soft ? kinds::kStep : kinds::kLand, gain, tick.step.start(), tick);
  landing.speed = fall_speed;
  if (soft) landing.foot = static_cast<int>(next_foot_++ % walker.feet);
  sound_footfall(landing, tick.around);
  landed_at_ = tick.step.end;
  stride_ = 0;
}

void Walker::stride(double until, const Tick& tick) {
  constexpr int kMostStepsInATick = 3;
  const double from = std::max(walked_until_, tick.step.start());
  if (until <= from) return;
  walked_until_ = until;
  if (last_.drive != THUD_DRIVE_DISTANCE) return;
  if (speed() < kStandingSpeed) {
    if (supported()) stride_ = std::min(stride_, 1 - kFirstStride / 2);
    return;
  }
  const bank::WalkerType& walker = type(tick);
  float length = walker.step_length.at(walker.speed.fraction(speed()));
  if (last_.stance != THUD_STANCE_UPRIGHT) length *= walker.crouch_stride;
  const double rate = speed() / (last_.climbing ? walker.climb_length : length);

  double reached = stride_ + rate * (until - from);
  // In the air it owes at most one step, which keeps the rhythm over stairs and a flickering flag.
  if (!supported())
    reached = std::min(reached, flight_.seconds() < kLongerThanAStair && !jumped_ ? 1.5 : kFirstStride);
  const int steps = supported() ? static_cast<int>(std::min<double>(reached, kMostStepsInATick)) : 0;
  for (int step = 1; step <= steps; ++step) {
    sound_step(next_foot_ % walker.feet, from + (step - static_cast<double>(stride_)) / rate, tick);
  }
  stride_ = static_cast<float>(supported() ? reached - std::floor(reached) : reached);
}

void Walker::follow_phase(float from, float to, const Tick& tick) {
  const auto feet = static_cast<std::int32_t>(type(tick).feet);
  const float start = (from - std::floor(from)) * static_cast<float>(feet);
  const float turn = (to - from - std::round(to - from)) * static_cast<float>(feet);
  const auto first = static_cast<std::int32_t>(std::floor(std::min(start, start + turn))) + 1;
  const auto last = static_cast<std::int32_t>(std::floor(std::max(start, start + turn)));
  const float past =
      std::abs(std::remainder(start - static_cast<float>(last_crossing_), static_cast<float>(feet)));
  if (past > 0.25F) last_crossing_ = -1;
  for (std::int32_t crossing = first; crossing <= last; ++crossing) {
    // A phase that trembles about one footfall makes it once.
    const std::int32_t foot = (crossing + feet) % feet;
    if (foot == std::exchange(last_crossing_, foot) || !supported() ||
        tick.step.end - landed_at_ < kLandingCovers)
      continue;
    const double place = (static_cast<float>(crossing) - start) / turn;
    sound_step(static_cast<std::uint32_t>(foot), tick.step.start() + place * tick.step.dt, tick);
  }
}

void Walker::handle(const Report& event, const Tick& tick) {
  if (event.type == Report::Type::kFoot && event.planted) plant(event, tick);
  if (event.type == Report::Type::kLand && last_.drive == THUD_DRIVE_EVENTS) sound_landing(event.speed, tick);
  if (event.type != Report::Type::kJump) return;
  const Footfall jump = footfall(kinds::kJump, type(tick).jump_gain, tick.step.start(), tick);
  if (!supported() && (!has_stood_ || flight_.seconds() > kCoyoteTime + tick.step.dt)) {
    return explain_footfall(jump, "in_the_air", tick.around);
  }
  sound_footfall(jump, tick.around);
  jumped_ = true;
}

void Walker::plant(const Report& event, const Tick& tick) {
  const bank::WalkerType& walker = type(tick);
  const char* why_not = nullptr;
  if (last_.drive == THUD_DRIVE_EVENTS) {
    // The controller knows best.
  } else if (last_.drive != THUD_DRIVE_ANIMATION) {
    why_not = "other_drive";
  } else if (!supported() && (jumped_ || !has_stood_ || flight_.seconds() > kFlicker)) {
    why_not = "in_the_air";
  } else if (tick.step.end - landed_at_ < kLandingCovers) {
    why_not = "part_of_landing";
  } else if (!blend_.is_new_step(event.foot, event.weight, tick.step.end, walker.blend_time,
                                 walker.feet <= 2)) {
    why_not = "blended";
  }
  if (why_not == nullptr) return sound_step(event.foot, tick.step.start(), tick, &event);
  explain_footfall(footfall(kinds::kStep, 0, tick.step.start(), tick), why_not, tick.around);
}

void Walker::sound_step(std::uint32_t foot, double time, const Tick& tick, const Report* event) {
  const bank::WalkerType& walker = type(tick);
  const float at_speed = event != nullptr && event->speed >= 0 ? event->speed : speed();
  float gain = walker.gain.at(walker.speed.fraction(at_speed));
  if (event != nullptr && last_.drive == THUD_DRIVE_ANIMATION) gain = walker.foot_gain.value_or(gain);
  Footfall step = footfall(last_.climbing ? kinds::kClimb : kinds::kStep, gain, time, tick);
  if (event != nullptr && event->loudness > 0) step.gain = event->loudness;
  step.speed = at_speed;
  step.foot = static_cast<int>(foot);
  next_foot_ = foot + 1;

  const Space& space = tick.around.space;
  const Vec aside =
      space.right_of(heading_, space.up()) * (walker.foot_spacing * (foot % 2 == 0 ? -0.5F : 0.5F));
  step.position = space.moved(step.position, aside);
  step.ground.point = space.moved(step.ground.point, aside);
  for (const Report& report : tick.reports) {
    if (report.type != Report::Type::kFoot || report.foot != foot || (report.planted && &report != event))
      continue;
    if (report.has_position) step.position = step.ground.point = report.position;
    if (report.ground_object == THUD_NO_KEY) continue;
    step.ground = {report.ground_object, report.ground_part, step.ground.point, report.epoch};
  }
  sound_footfall(step, tick.around);
}

Footfall Walker::footfall(Label kind, float gain, double time, const Tick& tick) const {
  return {.kind = kind,
          .walker = key,
          .type = &type(tick),
          .stance = last_.stance,
          .time = tick.step.audio_time_of(time),
          .position = last_.position,
          .velocity = pace_.velocity() + last_.ground_velocity,
          .ground_velocity = last_.ground_velocity,
          .ground = ground_,
          .speed = speed(),
          .gain = gain * (kind.name == kinds::kLand.name ? 1 : stance_gain(type(tick), last_.stance))};
}

const bank::WalkerType& Walker::type(const Tick& tick) const {
  const bank::WalkerType* named =
      last_.walker_type != kNoName ? tick.around.bank.walker(last_.walker_type) : nullptr;
  return named != nullptr ? *named : tick.around.bank.walkers.front();
}

}  // namespace thud::footstep
