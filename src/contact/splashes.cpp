#include "contact/splashes.hpp"

#include "contact/constants.hpp"

namespace thud::contact {
namespace {

bool is_liquid(const surface::Found& found) {
  const bool surrounds =
      found.decided_by == THUD_DECIDED_BY_VOLUME || found.decided_by == THUD_DECIDED_BY_POSITION_PROVIDER;
  return surrounds && found.surface->sound(kinds::kSplash.name) != nullptr;
}

// The sound is the liquid's, and its source is the body.
std::optional<voice::Request> splash_in(const surface::Found& liquid, Contact contact, float speed,
                                        const Surroundings& around) {
  if (contact.type == Contact::Type::kWheel) contact.sides[0].mass = kWheelSplashMass;
  voice::Request splash =
      request_for(contact, 0, kinds::kSplash, speed, liquid, surface_of(contact, 0, around), around.space);
  splash.velocity = {};
  return speed >= splash.sound->speed.low ? std::optional(splash) : std::nullopt;
}

}  // namespace

std::optional<voice::Request> splash_of_entry(const Contact& contact, const Step& step,
                                              const Surroundings& around) {
  // A wheel or a rolling body that comes down on the ground goes no further that way.
  const Vec velocity = contact.type == Contact::Type::kFlight
                           ? contact.sides[0].velocity
                           : flattened(contact.sides[0].velocity, contact.normal);
  const float speed = length(velocity);
  if (speed < around.bank.slowest_impact) return std::nullopt;
  const auto place_after = [&](float steps) {
    return around.space.moved(contact.point, velocity * (steps * static_cast<float>(step.dt)));
  };
  const auto find_after = [&](float steps) { return around.world.find_medium(place_after(steps)); };

  // The paths of two steps need not meet exactly, so this one reaches back half a step. The body's cooldown
  // keeps an entry that both steps see from sounding twice.
  float dry = -0.5F;
  float wet = 1;
  const surface::Found liquid = find_after(wet);
  if (!is_liquid(liquid) || is_liquid(find_after(dry))) return std::nullopt;
  for (int halving = 0; halving < kEntrySearchSteps; ++halving) {
    const float middle = (dry + wet) / 2;
    (is_liquid(find_after(middle)) ? wet : dry) = middle;
  }
  std::optional<voice::Request> splash = splash_in(liquid, contact, speed, around);
  if (!splash) return splash;
  splash->position = place_after(wet);
  splash->time = step.audio_time_of(step.start() + wet * step.dt);
  splash->excitation.depth = 0;  // how far the body got in one step says nothing of how deep the water is
  return splash;
}

std::optional<voice::Request> splash_of_hit(const Contact& contact, float speed, const surface::Found& ground,
                                            const Surroundings& around) {
  const Side& body = contact.sides[0];
  const float size = body.size > 0 ? body.size : 2 * length(body.arm);
  if (!is_liquid(ground) || around.space.metres(ground.depth) > size + kShallowWaterDepth)
    return std::nullopt;
  return splash_in(ground, contact, speed, around);
}

}  // namespace thud::contact
