// How a walker moves: its pace, its jumps and its landings.
#include "footstep/walker.hpp"

#include <algorithm>
#include <utility>

namespace thud::footstep {
namespace {

float stance_gain(const bank::WalkerType& type, thud_stance stance) {
  if (stance == THUD_STANCE_UPRIGHT) return 1;
  return stance == THUD_STANCE_CROUCH ? type.crouch_gain : type.sneak_gain;
}

Move move_of(Vec travel, Vec up, float seconds) {
  return {dot(travel, up), length(flattened(travel, up)), seconds};
}

// Whether the move went further than any run or fall could have.
bool is_teleport(const Move& move, bool airborne, const Physique& body) {
  const float run = airborne ? body.at_least_human(kFastestRun) : body.length(kFastestRun);
  const float fastest = std::max(run, kSprintsInFastestRun * body.scale * body.type.speed.high);
  const float vertical = airborne && move.rise < 0 ? body.at_least_human(kFastestFall) : fastest;
  const float shortest = body.length(kShortestTeleport);
  return move.run > std::max(shortest, fastest * move.seconds) ||
         std::abs(move.rise) > shortest + vertical * move.seconds;
}

}  // namespace

Walker::Walker(const Report& first, double now) : key_(first.walker) { restart_at(first, now); }

Walker::Context Walker::context_of(const Tick& tick, Name type, float scale) {
  const bank::WalkerType* named = type != kNoName ? tick.around.bank.walker(type) : nullptr;
  return {tick, Physique(named != nullptr ? *named : tick.around.bank.walkers.front(), scale)};
}

// Applies the teleports and rollbacks of a tick, and returns its last move unless that was resimulated.
const Report* Walker::skip_to_last_move(const Tick& tick) {
  const Report* last_move = nullptr;
  for (const Report& report : tick.reports) {
    if (report.type != Report::Type::kMove) continue;
    if (report.teleported || report.frame_clock != pose_.frame_clock) restart_at(report, tick.step.end);
    if (report.resimulated) {
      take(report);
      if (pose_.supported) flight_ = {};
      reported_at_ = std::max(reported_at_, tick.step.start());
    }
    last_move = report.resimulated ? nullptr : &report;
  }
  return last_move;
}

// Only the last position of a tick counts, and the tick's events go with it whichever came first.
void Walker::follow(const Tick& tick, Feet& feet) {
  const Report* const last_move = skip_to_last_move(tick);
  const Context context = last_move != nullptr
                              ? context_of(tick, last_move->walker_type, last_move->move.scale)
                              : context_of(tick, pose_.type, pose_.scale);
  const auto for_each_event = [&](Report::Type type, auto handle) {
    for (const Report& report : tick.reports) {
      if (report.type == type && !report.resimulated) handle(report);
    }
  };
  const auto jumps = [&] { for_each_event(Report::Type::kJump, [&](const Report&) { jump(context); }); };

  // A jump comes before the move that leaves the ground, and after one that reaches it.
  const bool jumps_first = last_move != nullptr && !last_move->is_supported();
  if (jumps_first) jumps();
  if (last_move != nullptr) move(*last_move, context);
  if (pose_.drive == THUD_DRIVE_EVENTS)
    for_each_event(Report::Type::kLand,
                   [&](const Report& land) { sound_landing(land.event.speed, context); });
  if (pose_.drive == THUD_DRIVE_FEET) step_by_feet(feet, context);
  for_each_event(Report::Type::kFoot, [&](const Report& foot) { step_by_event(foot, context); });
  if (pose_.drive == THUD_DRIVE_ANIMATION && clip_lock_.is_blended()) step_by_blend(context);
  if (!jumps_first) jumps();
}

void Walker::extrapolate(const Tick& tick) {
  const double until = std::min(tick.step.end, reported_at_ + pace_.longest_extrapolation());
  const bool is_late = reported_at_ <= tick.step.start() && descent_.is_undecided();
  if (until <= walked_until_ && !is_late) return;
  const Context context = context_of(tick, pose_.type, pose_.scale);
  if (is_late) settle_touchdown(static_cast<float>(tick.step.dt), context);
  step_by_distance(until, context);
}

std::optional<voice::Request> Walker::slide_loop(const Tick& tick, float seconds) {
  const Context context = context_of(tick, pose_.type, pose_.scale);
  const bool sliding = is_sliding() && speed() >= context.body.standing_speed() &&
                       tick.step.start() <= reported_at_ + pace_.longest_extrapolation();
  if (!sliding && !slide_.is_sounding()) return std::nullopt;
  Footfall slide = footfall(kinds::kSlide, 1, tick.step.start(), context);
  // A slide move is usually made crouching, and is no quieter for that.
  slide.gain = context.body.type.slide_gain;
  return slide_.loop(slide, sliding, seconds, tick.around);
}

void Walker::restart_at(const Report& report, double now) {
  // An animation plays on through a teleport, so what has been learned of its blend still holds.
  if (!clip_lock_.is_blended() || report.frame_clock != pose_.frame_clock) {
    animated_at_ = now;
    blend_ = {};
    clip_lock_ = {};
  }
  has_stood_ = jumped_ = false;
  take(report);
  reported_at_ = walked_until_ = restarted_at_ = now;
  pace_ = {};
  flight_ = {};
  descent_ = {};
  stride_.restart(kFirstStep);
  immersion_.forget_place();
  slide_.lose_slope();
  last_beat_ = -1;
}

void Walker::take(const Report& report) {
  pose_ = {.position = report.feet(),
           .type = report.walker_type,
           .up = report.move.up,
           .ground_velocity = report.move.ground_velocity,
           .scale = report.move.scale,
           .phase = report.move.phase,
           .drive = report.drive,
           .stance = report.stance,
           .frame_clock = report.frame_clock,
           .supported = report.is_supported(),
           .climbing = report.climbing && !report.swimming,
           .sliding = report.sliding && !report.swimming,
           .swimming = report.swimming};
  if (!pose_.supported) return;
  ground_ = {report.position, report.ground_object, report.epoch, report.ground_part};
  has_stood_ = true;
}

void Walker::move(const Report& report, const Context& context) {
  constexpr float kNoTime = 1e-7F;
  const Physique& body = context.body;
  const Pose before = pose_;
  const auto seconds = static_cast<float>(context.step.end - reported_at_);
  if (seconds < kNoTime) {
    // With the clock stopped, a foot event still needs the ground that is under the walker now.
    take(report);
    pose_.position = before.position;
    pose_.phase = before.phase;
    pose_.supported = before.supported;
    if (!pose_.supported) pose_.ground_velocity = before.ground_velocity;
    return;
  }
  const Vec up = report.move.up;
  const Vec in_world = context.around.space.between(before.position, report.feet());
  const Vec travel = travel_over_ground(report, in_world, seconds);
  const Move over_ground = move_of(travel, up, seconds);
  if (is_teleport(over_ground, !before.supported, body)) return restart_at(report, context.step.end);

  const bool from_ground = has_stood_;
  take(report);
  reported_at_ = context.step.end;
  jump_age_ += seconds;
  const bool stayed_down = before.supported && pose_.supported;
  if (stayed_down) {
    descent_.walk(over_ground);
    slide_.watch_slope(over_ground, body);
    // The game asked for a jump that never left the ground.
    if (jump_age_ > kCoyoteSeconds) jumped_ = false;
    follow_pace(travel, over_ground, true, context);
    if (!immersion_.is_dry()) follow_water(over_ground, 0, true, context);
    if (descent_.is_undecided()) settle_touchdown(seconds, context);
  } else {
    slide_.lose_slope();
    follow_pace(travel, over_ground, false, context);
    fly(in_world, seconds, before, from_ground, context);
  }
  if (pose_.drive == THUD_DRIVE_PHASE) step_by_phase(before.phase, pose_.phase, context);
  step_by_distance(context.step.end, context);
}

// Follows a move that began or ended off the ground.
void Walker::fly(Vec in_world, float seconds, const Pose& before, bool from_ground, const Context& context) {
  const Physique& body = context.body;
  const float last_fall_speed = flight_.fall_speed();
  const Move in_flight = move_of(in_world - before.ground_velocity * seconds, pose_.up, seconds);
  if (!pose_.supported) {
    if (before.supported)
      descent_.take_off(jumped_ || in_flight.rise > body.standing_speed() * seconds, body);
    if (!is_swimming()) pose_.ground_velocity = before.ground_velocity;
    flight_.report(in_flight, pace_.longest_hold(), body);
  }
  follow_water(move_of(in_world, pose_.up, seconds), std::max(last_fall_speed, flight_.fall_speed()),
               before.supported, context);
  settle_touchdown(seconds, context);
  if (!pose_.supported) return;
  const float ground_rise_speed = dot(pose_.ground_velocity - before.ground_velocity, pose_.up);
  touch_down(flight_.touchdown(in_flight, ground_rise_speed, body), from_ground, context);
}

// The ground's velocity changed at some time between the two reports. Taking the time that best explains the
// travel keeps a rider still on a platform that starts, stops or turns.
Vec Walker::travel_over_ground(const Report& report, Vec travel, float seconds) const {
  constexpr float kNoChange = 1e-20F;
  const Vec carried = pose_.ground_velocity * seconds;
  if (!report.is_supported()) return travel - carried;
  const Vec change = report.move.ground_velocity * seconds - carried;
  const float size = dot(change, change);
  const float share = size > kNoChange ? std::clamp(dot(travel - carried, change) / size, 0.0F, 1.0F) : 0;
  return travel - carried - change * share;
}

void Walker::follow_pace(Vec travel, const Move& move, bool stayed_down, const Context& context) {
  const Physique& body = context.body;
  // A fall, or a snap to a stair, is no part of the speed at which the legs go.
  const float limit = stayed_down ? kSteepestWalk * move.run : 0;
  if (std::abs(move.rise) > limit && !is_swimming() && !(stayed_down && (pose_.climbing || is_sliding())))
    travel = travel - pose_.up * (move.rise - std::copysign(limit, move.rise));
  pace_.report(travel, move.seconds, body);
  if (speed() >= body.standing_speed()) heading_ = pace_.velocity();

  const float scuff_speed = body.scale * body.type.scuff_speed;
  if (!pace_.turns_sharply(scuff_speed, move.seconds) || !pose_.supported || pose_.climbing || is_sliding())
    return;
  Footfall scuff = footfall(kinds::kScuff, body.type.scuff_gain, context.step.start(), context);
  scuff.speed = scuff_speed;
  sound(scuff, context);
}

void Walker::touch_down(const Touchdown& touchdown, bool from_ground, const Context& context) {
  const Physique& body = context.body;
  const bool running = from_ground && !has_leapt(body) && speed() >= body.standing_speed();
  const bool stumbled = !jumped_ && speed() >= body.standing_speed() && touchdown.seconds < kStumbleSeconds &&
                        touchdown.speed < body.scale * body.type.land_speed.low;
  flight_ = {};
  jumped_ = false;
  if (pose_.drive == THUD_DRIVE_EVENTS || pose_.climbing || immersion_.is_submerged(body)) return;
  if (touchdown.drop < body.length(kLeastDrop) && !running) return;
  const Descent::Verdict verdict = descent_.touch_down(touchdown, running, body);
  if (verdict == Descent::Verdict::kLanding && !stumbled && touchdown.drop >= body.length(kLeastDrop))
    sound_landing(touchdown.speed, context);
}

void Walker::settle_touchdown(float seconds, const Context& context) {
  if (const std::optional<float> fall_speed = descent_.settle(seconds, context.body))
    sound_landing(*fall_speed, context);
}

void Walker::sound_landing(float fall_speed, const Context& context) {
  const bank::WalkerType& type = context.body.type;
  const float unscaled = fall_speed / context.body.scale;
  const bool soft = unscaled < type.land_speed.low;
  const float gain = soft ? type.soft_land_gain : type.land_gain.at(type.land_speed.fraction(unscaled));
  Footfall landing = footfall(soft ? kinds::kStep : kinds::kLand, gain, context.step.start(), context);
  landing.speed = fall_speed;
  if (soft) landing.foot = static_cast<int>(stride_.take_foot(speed(), context.body));
  sound(landing, context);
  landed_at_ = context.step.end;
  stride_.restart(1);
}

void Walker::jump(const Context& context) {
  const Physique& body = context.body;
  const auto refuse = [&](const char* why) {
    explain_footfall(footfall(kinds::kJump, 0, context.step.start(), context), why, context.around);
  };
  if (is_swimming()) return refuse("swimming");
  // A walker that jumps straight after a touchdown was not running down a hill.
  settle_touchdown(kTouchdownWait, context);
  if (!pose_.supported && (!has_stood_ || has_leapt(body) || flight_.seconds() > kCoyoteSeconds)) {
    const Flight::Hop hop = flight_.hop_after(static_cast<float>(context.step.end - reported_at_), body);
    const bool is_late_event = !jumped_ && flight_.seconds() <= kCoyoteSeconds;
    if (!has_stood_ || !(hop.possible || is_late_event)) return refuse("in_the_air");
    if (hop.possible) {
      ground_.point =
          context.around.space.moved(pose_.position, pose_.up * (hop.seen_ground ? -flight_.height() : 0));
      if (hop.seen_ground && pose_.drive != THUD_DRIVE_EVENTS) sound_landing(hop.speed, context);
      flight_.hop(hop);
    }
  }
  sound(footfall(kinds::kJump, body.type.jump_gain, context.step.start(), context), context);
  jumped_ = true;
  jump_age_ = 0;
}

Footfall Walker::footfall(Label kind, float gain, double time, const Context& context) const {
  return {.kind = kind,
          .walker = key_,
          .body = context.body,
          .stance = pose_.stance,
          .time = context.step.audio_time_of(time),
          .position = pose_.position,
          .velocity = pace_.velocity() + pose_.ground_velocity,
          .ground_velocity = pose_.ground_velocity,
          .ground = {ground_.object, ground_.part, ground_.point, ground_.epoch},
          .speed = speed(),
          .gain = gain * (kind.name == kinds::kLand.name ? 1 : stance_gain(context.body.type, pose_.stance)),
          .wetness = immersion_.wetness()};
}

void Walker::sound(const Footfall& footfall, const Context& context) {
  const std::optional<Liquid> liquid = sound_footfall(footfall, context.around);
  if (liquid && pose_.supported) observe_water(*liquid, 0, context);
}

}  // namespace thud::footstep
