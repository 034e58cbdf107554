// The two sides of a touch as surfaces and sounds.
#pragma once

#include "contact/touch.hpp"
#include "surface/world.hpp"
#include "voice/requests.hpp"

namespace thud::contact {

// What the contact code needs of the engine.
struct Surroundings {
  const bank::Bank& bank;
  const Space& space;
  surface::World& world;
  voice::Requests& requests;
};

inline bool makes_sounds(thud_switch setting, const Side& side) {
  return setting == THUD_SWITCH_AUTO ? side.mass > 0 : setting == THUD_SWITCH_ON;
}

inline Vec normal_into(const Touch& touch, std::size_t side) {
  return side == 0 ? touch.normal : -touch.normal;
}

inline surface::Found surface_of(const Touch& touch, std::size_t side, surface::World& world) {
  const Side& own = touch.sides[side];
  return world.find({own.object, own.part, touch.point, touch.epoch, normal_into(touch, side), own.mass > 0});
}

// What a hit's sound rides with while it rings. That is the heavier side if it is a floor or a vehicle to the
// lighter. Two loose bodies carry it along the level only, since their fall will soon end on the ground.
inline Vec carrier_velocity_of(const Touch& touch, const Space& space) {
  constexpr float kVehicleMassRatio = 10;
  const float light = touch.sides[0].mass;
  const float heavy = touch.sides[1].mass;
  if (heavy == 0 || heavy >= kVehicleMassRatio * light) return touch.second_velocity;
  return flattened(touch.second_velocity + touch.velocity * (light / (light + heavy)), space.up());
}

// Without its gain and pitch. `sound` is null if the surface has none of that kind.
inline voice::Request request_for(const Touch& touch, std::size_t side, Label kind, float speed,
                                  const surface::Found& own, const bank::Surface& other) {
  const Side& body = touch.sides[touch.sides[side].mass > 0 ? side : 1 - side];
  voice::Request request{
      .surface = own.surface,
      .other = &other,
      .kind = kind,
      .decided_by = own.decided_by,
      .source = touch.sides[side].object,
      .position = touch.point,
      .velocity = touch.velocity_of(side),
      .excitation = {
          .speed = speed, .mass = body.mass, .radius = length(body.arm), .partner_hardness = other.hardness}};
  if (const bank::Sound* sound = own.surface->sound(kind.name)) {
    request.take(variant_for(*sound, {.other = &other, .speed = speed}));
  }
  return request;
}

inline void map_speed(voice::Request& request) {
  request.gain = request.sound->gain_at(request.excitation.speed);
  request.pitch = request.sound->pitch_at(request.excitation.speed);
  request.weigh(request.excitation.mass, request.sound->reference_mass);
}

}  // namespace thud::contact
