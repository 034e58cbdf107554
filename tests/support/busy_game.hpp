// A game that keeps every part of an engine at work, for the safety tests.
#pragma once

#include <array>
#include <cmath>

#include "support/rig.hpp"

namespace thud::test {

inline std::string busy_bank() {
  return "built_in = true\n[surfaces.wood]\nstep.clips = ['300_0.2_44100', '400_0.3']\n"
         "slide = { clips = '100_0.1', far_cutoff = 800 }\n";
}

// Actors walk, or land and then slide or drive, on wood and on gravel. Each repeats every 100 frames.
inline void report_actor(thud_engine* engine, thud_key actor, long frame, double dt = kFrame) {
  const long moment = (frame + 7 * static_cast<long>(actor)) % 100;
  const thud_pos place{3 * dt * static_cast<double>(moment), 0, static_cast<double>(actor)};
  if (actor % 2 == 0) {
    Walker walker;
    walker.id = actor;
    walker.position = place;
    walker.ground_object = kFloor + actor % 4;
    thud_walker_report(engine, &walker);
  } else if (actor % 8 == 3 && moment < 70) {
    const thud_vec before{3, moment == 0 ? -5.0F : 0, 0};
    const std::array<thud_body_motion, 2> bodies{
        {{kFloor + actor, 2, {}, place, before, {}, {0, -9.81F, 0}, true, {3, 0, 0}}, {kFloor + 2}}};
    const thud_manifold manifold{0, 1, 0, 1};
    const thud_manifold_point point{place, {0, 1, 0}};
    const thud_contact_batch batch{sizeof batch,
                                   static_cast<float>(dt),
                                   bodies.data(),
                                   2,
                                   sizeof bodies[0],
                                   &manifold,
                                   1,
                                   sizeof manifold,
                                   &point,
                                   1,
                                   sizeof point};
    thud_contact_batch_report(engine, &batch);
  } else if (actor % 8 == 7 && moment < 70) {
    Wheel wheel;
    wheel.vehicle = kFloor + actor;
    wheel.position = place;
    wheel.ground_object = kFloor + 2;
    wheel.rolling_speed = wheel.closing_speed = 3;
    thud_wheel_report(engine, &wheel);
  } else if (moment < 70) {
    Contact contact;
    contact.a = {kFloor + actor, 0, 2, place, {3, moment == 0 ? -5.0F : -0.1F, 0}};
    contact.b.object = kFloor + 2;
    contact.point = place;
    contact.normal = {0, 1, 0};
    thud_contact_report(engine, &contact);
  }
}

inline void provide_wood_and_gravel(thud_engine* engine) {
  Provider provider;
  provider.answer = [](void* /*user*/, const thud_hit* hit, thud_answer* answer) {
    answer->surface = hit->object % 4 < 2 ? "wood" : "gravel";
  };
  thud_provider_add(engine, &provider, nullptr);
}

}  // namespace thud::test
