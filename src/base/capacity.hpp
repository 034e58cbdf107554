#pragma once

#include <algorithm>
#include <cstdint>

namespace thud {

// How full one of an engine's fixed stores has been.
struct Capacity {
  const char* what;
  const char* setting;  // the field of thud_config to raise
  std::uint32_t size;
  std::uint32_t peak = 0;
  std::uint64_t dropped = 0;

  // Whether one more fits beside `held`. If not, it is counted as lost.
  bool admits(std::size_t held) {
    if (held >= size) {
      ++dropped;
      return false;
    }
    peak = std::max(peak, static_cast<std::uint32_t>(held + 1));
    return true;
  }
};

}  // namespace thud
