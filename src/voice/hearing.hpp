// How a sound reaches the nearest listener.
#pragma once

#include <array>

#include "base/space.hpp"
#include "thud/mixing.h"
#include "voice/request.hpp"

namespace thud::voice {

struct Heard {
  float gain = 1;   // of distance and occlusion
  float right = 0;  // the level direction, which is shorter than 1 close by or overhead
  float front = 0;
  float cutoff_hz = 0;  // 0: no low-pass
  float doppler = 1;
  bool in_range = true;
};

class Hearing {
 public:
  Hearing(Memory& memory, Space space, float doppler);

  void set_listener(const thud_listener& listener, Pos shift);
  void set_occlusion(thud_source_type type, Key source, float amount);
  void clear_occlusion(thud_source_type type, Key source);

  Heard hear(const voice::Request& request) const;

 private:
  struct Listener {
    Pos position{};
    Vec forward{};
    Vec right{};
    Vec velocity{};
    bool enabled = false;
  };

  float doppler_of(const voice::Request& request, const Listener& listener, Vec toward_source) const;

  Space space_;
  float doppler_;
  std::array<Listener, THUD_MAX_LISTENERS> listeners_{};
  std::uint32_t listeners_used_ = 1;
  Map<std::uint64_t, float> occlusion_;
};

}  // namespace thud::voice
