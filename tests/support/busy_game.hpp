// A game that keeps every part of an engine at work, for the safety tests.
#pragma once

#include <cmath>

#include "support/rig.hpp"

namespace thud::test {

inline std::string busy_bank() {
  return "built_in = true\n[surfaces.wood]\nstep.clips = ['300_0.2_44100', '400_0.3']\n"
         "slide = { clips = '100_0.1', far_cutoff = 800 }\n";
}

// Actors walk, or fall and then slide, on wood and on gravel. Each repeats every 100 frames.
inline void report_actor(thud_engine* engine, thud_key actor, long frame, double dt = kFrame) {
  const long moment = (frame + 7 * static_cast<long>(actor)) % 100;
  const thud_pos place{3 * dt * static_cast<double>(moment), 0, static_cast<double>(actor)};
  if (actor % 2 == 0) {
    Walker walker;
    walker.id = actor;
    walker.position = place;
    walker.ground_object = kFloor + actor % 4;
    thud_walker_report(engine, &walker);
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
