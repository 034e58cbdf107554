#pragma once

#include <array>
#include <cstdint>

#include "base/space.hpp"
#include "thud/contacts.h"
#include "voice/earshot.hpp"

namespace thud::contact {

struct Side {
  Key object;
  std::uint32_t part;
  float mass;
  Vec arm;     // from its centre to the point
  Vec travel;  // of its centre, relative to the other's surface
  float roll;  // m/s at which its turning carries its own surface past the point
};

// A contact report, reduced to what sound needs. Velocities are of the point.
struct Touch {
  std::array<Side, 2> sides;
  Pos point;
  std::uint64_t epoch;
  Vec normal;    // from the second side to the first
  Vec velocity;  // of the first side, relative to the second
  Vec second_velocity;
  float twist;  // m/s of slip from turning in place
  float depth;
  std::uint32_t step;

  float closing() const { return -dot(velocity, normal); }
  Vec beneath(std::size_t side) const { return side == 0 ? second_velocity : second_velocity + velocity; }
  Vec velocity_of(std::size_t side) const { return beneath(side) + sides[side].travel; }
};

// The lighter movable side comes first. `normal` is zero if the report's had no direction.
Touch touch_of(const thud_contact& contact, const Space& space);

// A total order, so that no result depends on which thread reported first.
bool comes_before(const Touch& a, const Touch& b);

// Whether it closes, slips and rolls too slowly for any of the bank's sounds.
bool is_at_rest(const Touch& touch, const bank::Bank& bank);

// What it would sound as and how loud, estimated from its speeds alone.
Label likely_kind(const Touch& touch, const bank::Bank& bank);
voice::Rank rank_of(const Touch& touch, const voice::Earshot& earshot);
voice::Rank rank_of_sweep(const Touch& touch, float speed, const voice::Earshot& earshot);

}  // namespace thud::contact
