// The commands of thud/sounds.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/sounds.h"

namespace thud::command {

THUD_DESCRIBE(thud_sound) {
  return std::array{
      THUD_FIELD(id).defaults_to(THUD_NO_KEY),
      THUD_FIELD(surface),
      THUD_FIELD(kind),
      THUD_FIELD(other),
      THUD_FIELD(walker),
      THUD_FIELD(position).traced_as("pos"),
      THUD_FIELD(velocity).traced_as("vel"),
      THUD_FIELD(gain).defaults_to(1).at_least(0).clamped_to(0, 1000),
      THUD_FIELD(pitch).defaults_to(1).at_least(0).clamped_to(1.0 / 16, 16),
      THUD_FIELD(speed).defaults_to(-1).clamped_to(-1, 1e4),
      THUD_FIELD(panned).defaults_to(true),
      THUD_FIELD(mass).within(0, 1e9),
      THUD_FIELD(size).within(0, 1e9),
  };
}
inline constexpr auto kSoundPlay = THUD_COMMAND("play", thud_sound_play, thud_sound);
inline constexpr auto kSoundSet = THUD_COMMAND("set", thud_sound_set, thud_sound);
inline constexpr auto kSoundStop = THUD_COMMAND("stop", thud_sound_stop, OneKey);
inline constexpr auto kSoundStopLoops = THUD_COMMAND("stop_loops", thud_sound_stop_loops, NoArguments);

inline constexpr std::tuple kSoundCommands{kSoundPlay, kSoundSet, kSoundStop, kSoundStopLoops};

}  // namespace thud::command
