// The drives: what says that one of a walker's feet has come down.
#include <utility>

#include "footstep/walker.hpp"

namespace thud::footstep {
namespace {

constexpr Label kLift = label_of("lift");

}  // namespace

// The legs go on through the short flights of a run down stairs, but not through a jump.
bool Walker::is_on_its_feet(const Physique& body) const {
  return pose_.supported || (descent_.bridges(flight_.seconds()) && !has_leapt(body));
}

// This is for the drives that follow an animation, whose feet also move when they are not walking.
const char* Walker::why_no_step(const Context& context) const {
  const Physique& body = context.body;
  if (is_swimming()) return "swimming";
  if (is_sliding()) return "sliding";
  const bool is_on_stairs = speed() >= body.standing_speed() && flight_.drop() > body.length(kLeastMove) &&
                            flight_.drop() <= body.length(kStairDrop) && flight_.seconds() < kStumbleSeconds;
  const bool is_barely_off =
      has_stood_ && !has_leapt(body) && (flight_.seconds() <= kFlickerSeconds || is_on_stairs);
  if (!is_on_its_feet(body) && !is_barely_off) return "in_the_air";
  const float cycle = body.walking_step_seconds() * static_cast<float>(body.type.feet);
  if (context.step.end - landed_at_ < std::min(kLandingSeconds, kLandingShare * cycle))
    return "part_of_landing";
  return nullptr;
}

// Whether the walker's feet should time its steps but have stopped doing so, now that `seconds` more have
// passed.
bool Walker::has_lost_its_feet(float seconds, const Physique& body) {
  if (pose_.drive != THUD_DRIVE_FEET) return false;
  if (reported_at_ - animated_at_ > kLongestPose) return true;
  const float patience = kMostStepsWithoutAPlant * body.walking_step_seconds();
  if (unplanted_seconds_ > patience) return true;
  const bool is_walking =
      pose_.supported && !is_sliding() && speed() >= kSurelyWalkingShare * body.walking_speed;
  unplanted_seconds_ = is_walking ? unplanted_seconds_ + seconds : 0;
  if (unplanted_seconds_ > patience) stride_.restart(0);
  return false;
}

void Walker::step_by_distance(double until, const Context& context) {
  const double from = std::max(walked_until_, context.step.start());
  if (until <= from) return;
  walked_until_ = until;
  const Physique& body = context.body;
  if (pose_.drive != THUD_DRIVE_DISTANCE && !has_lost_its_feet(static_cast<float>(until - from), body))
    return;
  const float now_speed = speed();
  if (is_sliding() || is_swimming()) return stride_.restart(kFirstStep);
  if (now_speed < body.standing_speed()) {
    if (!pose_.supported) return;
    stride_.delay_to(kStepAfterPause);
    return stride_.choose_gait(now_speed, body);
  }

  float length = body.step_length(now_speed);
  if (pose_.stance != THUD_STANCE_UPRIGHT) length *= body.type.crouch_stride;
  if (pose_.climbing) length = body.scale * body.type.climb_length;
  const double rate = now_speed / length;
  stride_.advance(static_cast<float>(rate * (until - from)));
  if (!is_on_its_feet(body) || descent_.is_undecided())
    return stride_.delay_to(has_leapt(body) || !has_stood_ ? kFirstStep : -kMostStepsOwed);

  for (std::uint32_t left = std::max(kMostStepsInATick, body.type.feet); stride_.steps_to_go() <= 0; --left) {
    if (left == 0) return stride_.restart(kFirstStep);
    const double time = until + stride_.steps_to_go() / rate;
    sound(step_of(stride_.take_foot(now_speed, body), time, context), context);
  }
}

void Walker::step_by_phase(float from, float to, const Context& context) {
  const Physique& body = context.body;
  const std::uint32_t feet = body.type.feet;
  const float turn = std::remainder(to - from, 1.0F);
  if (last_beat_ >= 0) {
    const float since = std::remainder(from - stride_.beat(last_beat_ % feet, body).phase, 1.0F);
    if (std::abs(since) * static_cast<float>(feet) > kPhaseHysteresis) last_beat_ = -1;
  }
  for (std::uint32_t index = 0; index < feet; ++index) {
    const bank::Gait::Beat beat = stride_.beat(index, body);
    // A beat belongs to the move that reaches it going forward, and to the one that leaves it going backward.
    const float lower = turn > 0 ? from : to;
    const float upper = turn > 0 ? to : from;
    const bool passed = lower <= upper ? lower < beat.phase && beat.phase <= upper
                                       : lower < beat.phase || beat.phase <= upper;
    // A phase that trembles about one footfall makes it once.
    if (!passed ||
        std::exchange(last_beat_, static_cast<std::int8_t>(index)) == static_cast<std::int8_t>(index))
      continue;
    if (why_no_step(context) != nullptr) continue;
    const double place = std::remainder(beat.phase - from, 1.0F) / turn;
    sound(step_of(beat.foot, context.step.start() + place * context.step.dt, context), context);
  }
  const bool has_wrapped = (turn > 0) != (to > from);
  if (has_wrapped || speed() < body.standing_speed()) stride_.choose_gait(speed(), body);
}

void Walker::step_by_event(const Report& event, const Context& context) {
  if (!event.event.planted || (pose_.drive == THUD_DRIVE_FEET && event.event.has_position)) return;
  // With THUD_DRIVE_EVENTS the controller knows best, and nothing is filtered.
  const char* why_not = nullptr;
  if (pose_.drive == THUD_DRIVE_ANIMATION) {
    why_not = is_swimming() ? nullptr : why_no_step(context);
    if (why_not == nullptr && !is_new_step(event, context)) why_not = "blended";
    if (why_not == nullptr && is_swimming()) {
      immersion_.note_animated_stroke();
      return sound_stroke(context);
    }
  } else if (pose_.drive != THUD_DRIVE_EVENTS) {
    why_not = "other_drive";
  }
  if (why_not != nullptr)
    return explain_footfall(footfall(kinds::kStep, 0, context.step.start(), context), why_not,
                            context.around);
  stride_.follow_foot(event.event.foot, context.body);
  sound(step_of(event.event.foot, context.step.start(), context, &event), context);
}

bool Walker::is_new_step(const Report& event, const Context& context) {
  const Physique& body = context.body;
  const auto seconds = static_cast<float>(context.step.end - std::exchange(animated_at_, context.step.end));
  const float weight = event.event.weight;
  bool is_locked_out = false;
  if (weight >= kFullWeight && body.type.feet <= 2) {
    is_locked_out =
        !clip_lock_.is_step({event.event.foot, seconds, static_cast<float>(context.step.dt), speed()}, body);
  } else {
    clip_lock_ = {};
  }
  return blend_.is_new_step(event.event.foot, is_locked_out ? 0 : weight, seconds, body);
}

void Walker::step_by_blend(const Context& context) {
  const auto since_event = static_cast<float>(context.step.end - animated_at_);
  if (!clip_lock_.take_overdue_step(since_event, speed(), context.body) || why_no_step(context) != nullptr)
    return;
  const Report event{.type = Report::Type::kFoot,
                     .event = {.speed = -1, .foot = stride_.take_foot(speed(), context.body)}};
  stride_.restart(1);
  sound(step_of(event.event.foot, context.step.start(), context, &event), context);
}

void Walker::step_by_feet(Feet& feet, const Context& context) {
  const FootTracker::Sample sample{
      .body_velocity = pace_.velocity(), .up = pose_.up, .climbing = pose_.climbing};
  // With room for only some of its feet the walker would limp, so it follows the distance instead.
  const bool lacked_foot = std::exchange(lacks_foot_, false);
  // Only a foot's last position in the tick counts.
  std::uint64_t seen = 0;
  for (auto report = context.reports.rbegin(); report != context.reports.rend(); ++report) {
    if (report->type != Report::Type::kFoot || !report->event.has_position || report->resimulated) continue;
    const std::uint64_t bit = std::uint64_t{1} << report->event.foot;
    if ((seen & bit) != 0) continue;
    seen |= bit;
    const Feet::Result result =
        feet.follow({.walker = key_,
                     .foot = report->event.foot,
                     .position = report->position,
                     .walker_position = pose_.position,
                     .ground_velocity = pose_.ground_velocity,
                     .time = context.step.end,
                     .valid_from = restarted_at_},
                    sample, context.body, context.around.space, context.around.requests.earshot());
    lacks_foot_ = lacks_foot_ || !result.has_room;
    if (lacked_foot) continue;
    if (result.animated) animated_at_ = context.step.end;
    if (result.event != FootTracker::Event::kNone) sound_foot(*report, result, context);
  }
}

void Walker::sound_foot(const Report& foot, const Feet::Result& result, const Context& context) {
  const Physique& body = context.body;
  Footfall sounded = step_of(foot.event.foot, context.step.start(), context, &foot);
  if (const char* why_not = why_no_step(context)) {
    if (result.event == FootTracker::Event::kPlant) explain_footfall(sounded, why_not, context.around);
    return;
  }
  if (result.event == FootTracker::Event::kLift) {
    sounded.kind = kLift;
    if (!context.around.bank.has_kind(kLift.name)) return;
  } else if (result.event == FootTracker::Event::kDrag) {
    sounded.kind = kinds::kScuff;
    sounded.gain *= body.type.scuff_gain;
  } else {
    if (foot.event.loudness <= 0)
      sounded.gain *= std::clamp(result.swing_length / body.step_length(0), kShortStepGain, 1.0F);
    stride_.follow_foot(foot.event.foot, body);
    stride_.restart(1);
    unplanted_seconds_ = 0;
  }
  sound(sounded, context);
}

Footfall Walker::step_of(std::uint32_t foot, double time, const Context& context, const Report* event) const {
  const Physique& body = context.body;
  const float at_speed = event != nullptr && event->event.speed >= 0 ? event->event.speed : speed();
  float gain = body.type.gain.at(body.effort(at_speed));
  if (event != nullptr && pose_.drive == THUD_DRIVE_ANIMATION) gain = body.type.foot_gain.value_or(gain);
  Footfall step = footfall(pose_.climbing ? kinds::kClimb : kinds::kStep, gain, time, context);
  if (event != nullptr && event->event.loudness > 0) step.gain = event->event.loudness;
  step.speed = at_speed;
  step.foot = static_cast<int>(foot);

  const Space& space = context.around.space;
  const float half_spacing = body.scale * body.type.foot_spacing / 2;
  const Vec aside =
      normalised(space.right_of(heading_, pose_.up)) * (foot % 2 == 0 ? -half_spacing : half_spacing);
  step.position = space.moved(step.position, aside);
  step.ground.point = space.moved(step.ground.point, aside);
  for (const Report& report : context.reports) {
    if (report.type != Report::Type::kFoot || report.event.foot != foot ||
        (report.event.planted && &report != event))
      continue;
    if (report.event.has_position) step.position = step.ground.point = report.position;
    // A tracked bone is above the sole, where it would miss a puddle, so it is brought down to the walker's
    // ground.
    if (report.event.has_position && pose_.drive == THUD_DRIVE_FEET) {
      const float above = dot(space.between(ground_.point, report.position), pose_.up);
      step.ground.point =
          space.moved(report.position, pose_.up * -std::clamp(above, 0.0F, body.length(kHighestBone)));
    }
    if (report.ground_object != THUD_NO_KEY)
      step.ground = {report.ground_object, report.ground_part, step.ground.point, report.epoch};
  }
  return step;
}

}  // namespace thud::footstep
