// The commands of thud/contacts.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/contacts.h"
#include "thud/engine.h"

namespace thud::command {

THUD_DESCRIBE(thud_body_motion) {
  return std::array{
      THUD_FIELD(object).trace_defaults_to(THUD_NO_KEY),
      THUD_FIELD(mass).at_least(0),
      THUD_FIELD(size),
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(velocity).traced_as("vel"),
      THUD_FIELD(spin),
      THUD_FIELD(acceleration),
      THUD_FIELD(solved),
      THUD_FIELD(solved_velocity).traced_as("solved_vel"),
      THUD_FIELD(solved_spin),
  };
}

THUD_DESCRIBE(thud_manifold_point) {
  return std::array{
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(normal).always_traced(),
      THUD_FIELD(depth),
      THUD_FIELD(part_a),
      THUD_FIELD(part_b),
  };
}

THUD_DESCRIBE(thud_manifold) {
  return std::array{
      THUD_FIELD(a).always_traced(),
      THUD_FIELD(b).always_traced(),
      THUD_FIELD(first_point),
      THUD_FIELD(point_count),
      THUD_FIELD(margin).at_least(0),
  };
}

THUD_DESCRIBE(thud_contact_batch) {
  return std::array{
      THUD_FIELD(dt).within(0, THUD_MAX_DT).required(),
      THUD_FIELD(bodies).counted_by("body_count").strided_by("body_stride").items_checked_apart(),
      THUD_FIELD(body_count),
      THUD_FIELD(body_stride),
      THUD_FIELD(manifolds).counted_by("manifold_count").strided_by("manifold_stride").items_checked_apart(),
      THUD_FIELD(manifold_count),
      THUD_FIELD(manifold_stride),
      THUD_FIELD(points).counted_by("point_count").strided_by("point_stride").items_checked_apart(),
      THUD_FIELD(point_count),
      THUD_FIELD(point_stride),
  };
}
inline constexpr auto kContactBatchReport =
    THUD_COMMAND("contacts", thud_contact_batch_report, thud_contact_batch);

THUD_DESCRIBE(thud_contact_side) {
  return std::array{
      THUD_FIELD(object).trace_defaults_to(THUD_NO_KEY),
      THUD_FIELD(part),
      THUD_FIELD(mass).at_least(0),
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(velocity).traced_as("vel"),
      THUD_FIELD(spin),
  };
}

THUD_DESCRIBE(thud_contact) {
  return std::array{
      THUD_FIELD(a),
      THUD_FIELD(b),
      THUD_FIELD(point),
      THUD_FIELD(normal).always_traced(),
      THUD_FIELD(depth),
      THUD_FIELD(patch_radius).at_least(0),
  };
}
inline constexpr auto kContactReport = THUD_COMMAND("contact", thud_contact_report, thud_contact);

THUD_DESCRIBE(thud_wheel) {
  return std::array{
      THUD_FIELD(vehicle).not_null().required(),
      THUD_FIELD(index),
      THUD_FIELD(grounded).defaults_to(true),
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(velocity).traced_as("vel"),
      THUD_FIELD(ground_object).defaults_to(THUD_NO_KEY).traced_as("ground.object"),
      THUD_FIELD(ground_part).traced_as("ground.part"),
      THUD_FIELD(radius).at_least(0),
      THUD_FIELD(load).at_least(0),
      THUD_FIELD(rolling_speed),
      THUD_FIELD(slip_speed),
      THUD_FIELD(closing_speed),
  };
}
inline constexpr auto kWheelReport = THUD_COMMAND("wheel", thud_wheel_report, thud_wheel);

inline constexpr std::tuple kContactCommands{kContactBatchReport, kContactReport, kWheelReport};

}  // namespace thud::command
