// What the physics adapters share. An adapter for another engine can use it too.
#ifndef THUD_ADAPTERS_COMMON_HPP
#define THUD_ADAPTERS_COMMON_HPP

// windows.h defines min and max as macros unless NOMINMAX is set. They are put back at the end.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "thud/adapters/contact_batch.hpp"
#include "thud/adapters/math.hpp"
#include "thud/thud.hpp"

namespace thud::adapters {

// Seconds for which a new body's gentle contacts are silent, while it finds its rest.
inline constexpr float kSettleTime = 0.3F;

// The description of a body that has just appeared. Fill it in further, and give it to thud_object_set.
inline Object new_body(thud_key key, const char* material) {
  Object object;
  object.id = key;
  object.material = material;
  object.settle = kSettleTime;
  return object;
}

// Fills in the point, depth and patch radius of one thud_contact, for a game that calls thud_contact_report.
class Patch {
 public:
  // `contact` already has its sides and its normal. `dt` is the length of the step.
  Patch(thud_contact& contact, float dt) : contact_(contact), dt_(dt) {}

  void add(thud_pos point, float depth) {
    const float closing = math::dot(
        math::less(velocity_at(contact_.b, point), velocity_at(contact_.a, point)), contact_.normal);
    if (-depth > std::max(closing, 0.0F) * dt_ + kTouchingGap) return;
    const thud_vec offset = math::between(contact_.a.position, point);
    offsets_ = math::sum(offsets_, offset);
    squares_ += math::dot(offset, offset);
    closings_ += closing;
    contact_.depth = count_ == 0 ? depth : std::max(contact_.depth, depth);
    if (++count_ > 1 && closing <= fastest_closing_) return;
    fastest_closing_ = closing;
    contact_.point = point;
  }

  // False if no point touches in this step, so that there is nothing to report.
  bool finish(thud_quiet_speeds quiet, thud_vec /*fall*/ = {}) {
    if (count_ == 0) return false;
    const auto count = static_cast<float>(count_);
    const thud_vec middle = math::scaled(offsets_, 1 / count);
    contact_.patch_radius = 0.6F * std::sqrt(std::max(squares_ / count - math::dot(middle, middle), 0.0F));
    // A plank that falls flat hits with its far end, but a box that slides rubs with its whole face.
    if (fastest_closing_ < quiet.closing || fastest_closing_ <= 1.1F * closings_ / count)
      contact_.point = math::moved(contact_.a.position, middle);
    return true;
  }

 private:
  static constexpr float kTouchingGap = 0.005F;

  static thud_vec velocity_at(const thud_contact_side& side, thud_pos point) {
    return math::sum(side.velocity, math::cross(side.spin, math::between(side.position, point)));
  }

  thud_contact& contact_;
  float dt_;
  std::uint32_t count_ = 0;
  thud_vec offsets_{};
  float squares_ = 0;
  float closings_ = 0;
  float fastest_closing_ = 0;
};

// Asks what is under a character whose controller does not say. Lengths are in the game's units.
struct Probe {
  thud_pos foot{};
  thud_vec up{0, 1, 0};
  float above = 0.25F;  // how far above the foot the rays start
  float below = 0.6F;   // how far below it they reach
  float radius = 0.3F;  // of the character: if its centre overhangs a ledge, it stands on what is this near
};

// What a probe found.
struct Ground {
  thud_key object = THUD_NO_KEY;
  std::uint32_t part = 0;
  thud_pos point{};
  thud_vec velocity{};
  float distance = 0;  // below the foot

  void apply_to(thud_walker& walker) const {
    walker.has_ground_point = true;
    walker.ground_point = point;
    walker.ground_object = object;
    walker.ground_part = part;
    walker.ground_velocity = velocity;
  }
};

// Casts one ray under the character's centre, and a ring of them if that one misses, as it does over a ledge.
// `cast(from, along)` gives the nearest hit of a ray, if any.
template <typename Cast>
std::optional<Ground> find_ground(const Probe& probe, Cast cast) {
  constexpr float kStandsOn = 0.1F;  // of `below`: with the centre this near the ground, there is no ledge
  constexpr int kRays = 8;
  const auto cast_at = [&](thud_vec aside) {
    const thud_pos from = math::moved(probe.foot, math::sum(aside, math::scaled(probe.up, probe.above)));
    std::optional<Ground> hit = cast(from, math::scaled(probe.up, -probe.above - probe.below));
    if (hit) hit->distance = math::dot(math::between(hit->point, probe.foot), probe.up);
    return hit;
  };
  std::optional<Ground> nearest = cast_at({});
  if (nearest && nearest->distance <= kStandsOn * probe.below) return nearest;

  thud_vec across =
      math::cross(probe.up, std::abs(probe.up.z) < 0.9F ? thud_vec{0, 0, 1} : thud_vec{0, 1, 0});
  across = math::scaled(across, probe.radius / std::sqrt(math::dot(across, across)));
  for (int ray = 0; ray < kRays && probe.radius > 0; ++ray) {
    const float angle = 6.2831853F * static_cast<float>(ray) / kRays;
    const std::optional<Ground> hit = cast_at(math::sum(
        math::scaled(across, std::cos(angle)), math::scaled(math::cross(probe.up, across), std::sin(angle))));
    if (hit && (!nearest || hit->distance < nearest->distance - kStandsOn * probe.below)) nearest = hit;
  }
  return nearest;
}

}  // namespace thud::adapters

#pragma pop_macro("max")
#pragma pop_macro("min")

#endif
