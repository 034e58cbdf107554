#include "footstep/immersion.hpp"

#include <utility>

#include "base/random.hpp"

namespace thud::footstep {

bool Immersion::is_probe_due(const Move& move, const Physique& body) {
  until_probe_ -= (std::abs(move.rise) + kLevelProbeShare * move.run) / body.length(kProbeDistance);
  if (depth_ > 0) until_probe_ -= move.seconds / kProbeSeconds;
  if (until_probe_ > 0 && !(place_ != Place::kInside && is_held_up(body))) return false;
  until_probe_ = 1;
  return true;
}

std::optional<float> Immersion::observe(const Liquid& liquid, float fall_speed, const Physique& body) {
  // Games slow a diver from the moment that it touches the water, so the speed from before is kept.
  entry_speed_ = afloat_seconds_ > 0 ? std::max(entry_speed_, fall_speed) : fall_speed;
  depth_ = liquid.depth;
  if (liquid.surface != nullptr) {
    liquid_ = liquid.surface->name;
    decided_by_ = static_cast<std::uint8_t>(liquid.decided_by);
    if (body.type.wet_time > 0) wetness_ = std::max(wetness_, kPuddleWetness);
  }
  const float deep = body.scale * body.type.wade_depth.low * (place_ == Place::kInside ? kLeavingShare : 1);
  const Place now = depth_ > 0 && (depth_ >= deep || is_held_up(body)) ? Place::kInside : Place::kOutside;
  const Place before = std::exchange(place_, now);
  if (now == before) return std::nullopt;
  until_sound_ = now == Place::kInside ? 1 : kQuickestDrip;
  if (now == Place::kInside && before == Place::kOutside) return entry_speed_;
  return std::nullopt;
}

// Some games keep a swimmer's position at the very surface. The water is deep, however shallow the feet are,
// once a fall into a puddle would have met the ground.
bool Immersion::is_held_up(const Physique& body) const {
  return afloat_seconds_ > kFloatSeconds ||
         afloat_seconds_ * entry_speed_ > kPuddleMargin * body.scale * body.type.wade_depth.low;
}

void Immersion::forget_place() {
  place_ = Place::kUnknown;
  depth_ = afloat_seconds_ = until_probe_ = 0;
}

void Immersion::pass(float seconds, bool supported, const Physique& body) {
  const bool inside = place_ == Place::kInside;
  afloat_seconds_ = depth_ > 0 && !supported ? afloat_seconds_ + seconds : 0;
  stroke_delay_ = std::max(stroke_delay_ - seconds, 0.0F);
  if (body.type.wet_time <= 0) {
    wetness_ = 0;
  } else {
    wetness_ = inside ? 1 : std::max(wetness_ - seconds / body.type.wet_time, 0.0F);
  }
}

bool Immersion::strokes(float speed, float seconds, const Physique& body) {
  // A diver that hangs still is silent, but a swimmer has to tread water to stay up.
  if (stroke_delay_ > 0 || (is_submerged(body) && speed < body.standing_speed())) return false;
  const float step = body.walking_step_seconds() * std::max(static_cast<float>(body.type.feet) / 2, 1.0F);
  const float rate = std::clamp(speed / (body.scale * body.type.stroke_length), 1 / (kSlowestStroke * step),
                                1 / (kQuickestStroke * step));
  until_sound_ -= rate * seconds;
  if (until_sound_ > 0) return false;
  until_sound_ -= std::floor(until_sound_);
  return true;
}

bool Immersion::drips(float seconds, std::uint64_t luck) {
  if (place_ == Place::kInside || wetness_ <= kPuddleWetness) return false;
  until_sound_ -= seconds;
  if (until_sound_ > 0) return false;
  until_sound_ = Range{kSlowestDrip, kQuickestDrip}.at(wetness_) * Random(luck).between(0.5F, 1.5F);
  return true;
}

}  // namespace thud::footstep
