#include "contact/touch.hpp"

#include <limits>
#include <tuple>

namespace thud::contact {
namespace {

Vec bounded(Vec v) { return {Space::bounded(v.x), Space::bounded(v.y), Space::bounded(v.z)}; }

auto lightness(const thud_contact_side& side) {
  return std::pair(side.mass > 0 ? side.mass : std::numeric_limits<float>::infinity(), side.object);
}

// The gain for each m/s of a usual impact, and of a usual slide or roll, which is a quieter kind of sound.
constexpr float kImpactGainPerSpeed = 0.125F;
constexpr float kSweepGainPerSpeed = 0.03F;

float sweep_speed_of(const Touch& touch) {
  return std::max({length(flattened(touch.velocity, touch.normal)) + touch.twist, touch.sides[0].roll,
                   touch.sides[1].roll});
}

auto rest_of(const Touch& t) {
  return std::tie(t.sides[1].object, t.sides[0].part, t.sides[1].part, t.point.x, t.point.y, t.point.z,
                  t.velocity.x, t.velocity.y, t.velocity.z, t.normal.x, t.normal.y, t.normal.z, t.depth,
                  t.epoch);
}

}  // namespace

Touch touch_of(const thud_contact& contact, const Space& space) {
  const bool swapped = lightness(contact.b) < lightness(contact.a);
  const thud_contact_side& first = swapped ? contact.b : contact.a;
  const thud_contact_side& second = swapped ? contact.a : contact.b;
  const Vec normal = normalised(bounded(swapped ? -contact.normal : contact.normal));
  const Vec first_arm = space.between(first.position, contact.point);
  const Vec second_arm = space.between(second.position, contact.point);
  const auto surface_velocity = [&](const thud_contact_side& side, Vec arm) {
    return bounded(space.metres(side.velocity) + cross(bounded(side.spin), arm));
  };
  const Vec first_velocity = surface_velocity(first, first_arm);
  const Vec second_velocity = surface_velocity(second, second_arm);
  const Vec spin = bounded(first.spin) - bounded(second.spin);
  const auto side_of = [&](const thud_contact_side& side, Vec arm, Vec beneath) {
    return Side{side.object,
                side.part,
                side.mass,
                arm,
                space.metres(side.velocity) - beneath,
                side.mass > 0 ? length(bounded(flattened(cross(spin, arm), normal))) : 0};
  };
  return {.sides = {side_of(first, first_arm, second_velocity), side_of(second, second_arm, first_velocity)},
          .point = contact.point,
          .normal = normal,
          .velocity = first_velocity - second_velocity,
          .second_velocity = second_velocity,
          .twist = Space::bounded(std::abs(dot(spin, normal)) * space.metres(contact.patch_radius)),
          .depth = space.metres(contact.depth)};
}

bool comes_before(const Touch& a, const Touch& b) {
  if (a.step != b.step) return a.step < b.step;
  if (a.sides[0].object != b.sides[0].object) return a.sides[0].object < b.sides[0].object;
  return rest_of(a) < rest_of(b);
}

bool is_at_rest(const Touch& touch, const bank::Bank& bank) {
  return touch.closing() < bank.slowest_impact && sweep_speed_of(touch) < bank.slowest_loop;
}

Label likely_kind(const Touch& touch, const bank::Bank& bank) {
  return touch.closing() >= bank.slowest_impact ? kinds::kImpact : kinds::kSlide;
}

voice::Rank rank_of(const Touch& touch, const voice::Earshot& earshot) {
  const float closing = touch.closing() >= earshot.bank().slowest_impact ? touch.closing() : 0;
  return std::max(earshot.rank(voice::Earshot::Family::kImpacts, touch.point, kImpactGainPerSpeed * closing,
                               touch.sides[0].object),
                  rank_of_sweep(touch, sweep_speed_of(touch), earshot));
}

voice::Rank rank_of_sweep(const Touch& touch, float speed, const voice::Earshot& earshot) {
  return earshot.rank(voice::Earshot::Family::kLoops, touch.point, kSweepGainPerSpeed * speed,
                      touch.sides[0].object);
}

}  // namespace thud::contact
