// What the physics adapters share. An adapter for another engine can use it too.
#ifndef THUD_ADAPTERS_COMMON_HPP
#define THUD_ADAPTERS_COMMON_HPP

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "thud/thud.hpp"

namespace thud::adapters {

// Seconds for which a new body's gentle contacts are silent, while it finds its rest.
inline constexpr float kSettleTime = 0.3F;

// A description to fill in further, and to give to thud_object_set.
inline Object new_body(thud_key key, const char* material) {
  Object object;
  object.id = key;
  object.material = material;
  object.settle = kSettleTime;
  return object;
}

namespace math {

inline thud_vec sum(thud_vec a, thud_vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline thud_vec scaled(thud_vec a, float by) { return {a.x * by, a.y * by, a.z * by}; }
inline thud_vec less(thud_vec a, thud_vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline float dot(thud_vec a, thud_vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline thud_vec cross(thud_vec a, thud_vec b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline thud_pos moved(thud_pos from, thud_vec by) { return {from.x + by.x, from.y + by.y, from.z + by.z}; }
inline thud_vec between(thud_pos from, thud_pos to) {
  return {static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y),
          static_cast<float>(to.z - from.z)};
}

}  // namespace math

// Makes one contact of a manifold's points.
class Patch {
 public:
  // `contact` has its sides and normal. `dt` is the step's.
  Patch(thud_contact& contact, float dt) : contact_(contact), dt_(dt) {}

  void add(thud_pos point, float depth) {
    const float closing = -math::dot(velocity_at(point), contact_.normal);
    if (-depth > std::max(closing, 0.0F) * dt_ + kSkin) return;  // speculative, and not reached in this step
    if (count_++ == 0) first_ = point;
    const thud_vec offset = math::between(first_, point);
    offsets_ = math::sum(offsets_, offset);
    squares_ += math::dot(offset, offset);
    depth_ = std::max(depth_, depth);
    closings_ += closing;
    if (closing <= fastest_closing_) return;
    fastest_closing_ = closing;
    fastest_ = point;
  }

  // False if nothing in it can sound. `fall` is the velocity that gravity has already added in this step.
  bool finish(thud_quiet_speeds quiet, thud_vec fall) {
    if (count_ == 0) return false;
    const auto count = static_cast<float>(count_);
    const thud_vec middle = math::scaled(offsets_, 1 / count);
    // A plank that falls flat hits with its far end, and a box that slides rubs with its whole face.
    const bool strikes = fastest_closing_ >= quiet.closing && fastest_closing_ > 1.1F * closings_ / count;
    contact_.point = strikes ? fastest_ : math::moved(first_, middle);
    contact_.depth = depth_;
    contact_.patch_radius = 0.6F * std::sqrt(std::max(squares_ / count - math::dot(middle, middle), 0.0F));
    if (fastest_closing_ >= quiet.closing) return true;

    const float falling = (contact_.a.mass > 0 ? 1.0F : 0.0F) - (contact_.b.mass > 0 ? 1.0F : 0.0F);
    const thud_vec velocity = math::less(velocity_at(contact_.point), math::scaled(fall, falling));
    const thud_vec spin = math::less(contact_.a.spin, contact_.b.spin);
    const auto sweeps = [&](thud_vec motion) {
      const thud_vec along = math::cross(motion, contact_.normal);
      return math::dot(along, along) >= quiet.sweeping * quiet.sweeping;
    };
    const auto rolls = [&](const thud_contact_side& side) {
      return side.mass > 0 && sweeps(math::cross(spin, math::between(side.position, contact_.point)));
    };
    return sweeps(velocity) || rolls(contact_.a) || rolls(contact_.b) ||
           std::abs(math::dot(spin, contact_.normal)) * contact_.patch_radius >= quiet.sweeping;
  }

 private:
  static constexpr float kSkin = 0.005F;

  thud_vec velocity_at(thud_pos point) const {
    const auto of = [&](const thud_contact_side& side) {
      return math::sum(side.velocity, math::cross(side.spin, math::between(side.position, point)));
    };
    return math::less(of(contact_.a), of(contact_.b));
  }

  thud_contact& contact_;
  float dt_;
  std::uint32_t count_ = 0;
  thud_pos first_{};
  thud_pos fastest_{};
  thud_vec offsets_{};
  float squares_ = 0;
  float closings_ = 0;
  float depth_ = -1e30F;
  float fastest_closing_ = -1e30F;
};

// For a game whose controller has no ground hit to give. Lengths are the game's.
struct Probe {
  thud_pos foot{};
  thud_vec up{0, 1, 0};
  float above = 0.25F;
  float below = 0.6F;
  float radius = 0.3F;  // of the character: if its centre overhangs a ledge, it stands on what is this near
};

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

#endif
