// The tables that the commands of several headers share.
#pragma once

#include <tuple>

#include "command/description.hpp"
#include "thud/types.h"

namespace thud::command {

THUD_DESCRIBE(thud_box) {
  return std::array{
      THUD_FIELD(min),
      THUD_FIELD(max),
  };
}

struct NoArguments {};
THUD_DESCRIBE(NoArguments) { return std::array<Field, 0>{}; }

// The argument of a function that turns something on or off.
struct Toggle {
  bool on;
};
THUD_DESCRIBE(Toggle) { return std::array{THUD_FIELD(on).trace_defaults_to(true).always_traced()}; }

// The argument of a function that takes only one of the game's keys.
struct OneKey {
  thud_key id;
};
THUD_DESCRIBE(OneKey) { return std::array{THUD_FIELD(id).required()}; }

// One record stands for all three functions that remove something.
struct Removal {
  enum : std::int32_t { kObject, kVolume, kWalker };

  thud_key id;
  std::int32_t what;
};
THUD_DESCRIBE(Removal) {
  return std::array{
      THUD_FIELD(id).required(),
      THUD_FIELD(what).one_of("object, volume, walker"),
  };
}
inline constexpr Command<Removal> kRemove{"remove",
                                          "thud_object_remove, thud_volume_remove, thud_walker_remove"};

inline constexpr std::tuple kSharedCommands{kRemove};

}  // namespace thud::command
