// The two sides of a touch as surfaces and sounds.
#pragma once

#include "contact/touch.hpp"
#include "surface/world.hpp"
#include "voice/request.hpp"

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
