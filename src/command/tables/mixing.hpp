// The commands of thud/mixing.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/mixing.h"

namespace thud::command {

THUD_DESCRIBE(thud_listener) {
  return std::array{
      THUD_FIELD(index).within(0, THUD_MAX_LISTENERS - 1),
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(forward),
      THUD_FIELD(up),
      THUD_FIELD(velocity).traced_as("vel"),
      THUD_FIELD(enabled).defaults_to(true),
      THUD_FIELD(attenuation_position).only_if("has_attenuation_position").traced_as("attenuation_pos"),
      THUD_FIELD(has_attenuation_position),
  };
}
inline constexpr auto kListenerSet = THUD_COMMAND("listener", thud_listener_set, thud_listener);

struct Occlusion {
  thud_source_type type;
  thud_key source;
  float amount;
};
THUD_DESCRIBE(Occlusion) {
  return std::array{
      THUD_FIELD(type)
          .one_of("walker, object, play")
          .traced_as("source_type")
          .trace_defaults_to(THUD_SOURCE_OBJECT)
          .always_traced(),
      THUD_FIELD(source).required(),
      THUD_FIELD(amount).at_least(0).clamped_to(0, 1).required(),
  };
}
inline constexpr auto kOcclusionSet = THUD_COMMAND("occlusion", thud_occlusion_set, Occlusion);

THUD_DESCRIBE(thud_bus) {
  return std::array{
      THUD_FIELD(path),
      THUD_FIELD(volume_db),
      THUD_FIELD(muted),
      THUD_FIELD(paused),
      THUD_FIELD(sounding),
  };
}
inline constexpr auto kBusSet = THUD_COMMAND("bus", thud_bus_set, thud_bus);

struct SnapshotChange {
  const char* name;
  float amount;
  float fade;
};
THUD_DESCRIBE(SnapshotChange) {
  return std::array{
      THUD_FIELD(name).not_null().required(),
      THUD_FIELD(amount).at_least(0).clamped_to(0, 1).trace_defaults_to(1).always_traced(),
      THUD_FIELD(fade).at_least(0).clamped_to(0, 1e6),
  };
}
inline constexpr auto kSnapshotSet = THUD_COMMAND("snapshot", thud_snapshot_set, SnapshotChange);

inline constexpr auto kSetPaused = THUD_COMMAND("pause", thud_set_paused, Toggle);
inline constexpr auto kSetSuspended = THUD_COMMAND("suspend", thud_set_suspended, Toggle);

inline constexpr std::tuple kMixingCommands{
    kListenerSet, kOcclusionSet, kBusSet, kSnapshotSet, kSetPaused, kSetSuspended};

}  // namespace thud::command
