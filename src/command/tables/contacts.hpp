// The commands of thud/contacts.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/contacts.h"

namespace thud::command {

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

inline constexpr std::tuple kContactCommands{kContactReport};

}  // namespace thud::command
