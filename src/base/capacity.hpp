#pragma once

#include <algorithm>
#include <cstdint>

#include "base/log.hpp"

namespace thud {

// How full one of an engine's fixed stores has been, and how much it has lost.
struct Capacity {
  const char* what;
  const char* setting;  // the field of thud_config to raise
  std::uint32_t size;
  std::uint32_t peak = 0;
  std::uint64_t dropped = 0;

  // Whether one more item fits beside the `held` ones. If it does, it counts toward the peak.
  bool has_room(std::size_t held) {
    if (held >= size) return false;
    peak = std::max(peak, static_cast<std::uint32_t>(held + 1));
    return true;
  }

  void warn(const Log& log) const {
    log.warn("there was no room for more than %u %s, so the quietest were lost; raise %s", size, what,
             setting);
  }
};

}  // namespace thud
