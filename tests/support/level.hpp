// The pieces of a busy level, for the tests of who gets room.
#pragma once

#include <cmath>
#include <string>

#include "support/rig.hpp"

namespace thud::test {

// A box of 10 kg on the floor, which closes on it at `down` and slides along X at `along`, in m/s. Gravity
// alone makes a box at rest close at 0.16 m/s.
inline thud_result report_box(thud_engine* engine, thud_key box, thud_pos at, float down, float along = 0) {
  Contact contact;
  contact.a = {box, 0, 10, {at.x, at.y + 0.25, at.z}, {along, -down, 0}};
  contact.b.object = kFloor;
  contact.point = at;
  contact.normal = {0, 1, 0};
  return thud_contact_report(engine, &contact);
}

inline thud_result report_walker(thud_engine* engine, thud_key id, thud_pos at) {
  Walker walker;
  walker.id = id;
  walker.position = at;
  return thud_walker_report(engine, &walker);
}

// On a circle around the origin, `metres` along it.
inline thud_pos on_circle(double radius, double metres) {
  return {radius * std::cos(metres / radius), 0, radius * std::sin(metres / radius)};
}

// The sum over all the stores that this setting sizes.
inline std::uint64_t dropped_for(const thud_engine* engine, const std::string& setting) {
  std::uint64_t dropped = 0;
  thud_capacity capacity{.struct_size = sizeof capacity};
  for (std::uint32_t index = 0; thud_capacity_get(engine, index, &capacity) == THUD_OK; ++index)
    dropped += capacity.setting == setting ? capacity.dropped : 0;
  return dropped;
}

inline Cues from(const Cues& cues, thud_key source) {
  Cues own = cues;
  std::erase_if(own, [&](const Cue& cue) { return cue.source != source; });
  return own;
}

}  // namespace thud::test
