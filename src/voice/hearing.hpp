// How a sound reaches the nearest listener.
#pragma once

#include <array>
#include <span>

#include "base/space.hpp"
#include "thud/engine.h"
#include "thud/mixing.h"
#include "voice/earshot.hpp"
#include "voice/occlusion.hpp"
#include "voice/request.hpp"

namespace thud::voice {

// The lower of two cutoff frequencies, of which 0 means no filter.
inline float lower_cutoff(float a_hz, float b_hz) {
  return a_hz > 0 && b_hz > 0 ? std::min(a_hz, b_hz) : a_hz + b_hz;
}

struct Heard {
  float gain = 1;   // of distance, occlusion and water
  float right = 0;  // With `front`, the level direction, which is shorter than 1 close by or overhead.
  float front = 0;
  float cutoff_hz = 0;  // of the low-pass; 0 for none
  float doppler = 1;
  bool in_range = true;

  bool operator==(const Heard&) const = default;
};

class Hearing {
 public:
  struct Listener {
    Pos position{};              // Directions are taken from here.
    Pos attenuation_position{};  // Distances are taken from here.
    Vec forward{};
    Vec right{};
    Vec velocity{};
    float submerged = 0;
    bool enabled = false;
  };

  Hearing(Memory& memory, Space space, const thud_config& config);

  void set_bank(const bank::Bank& bank) { earshot_.set_bank(bank); }
  void set_listener(const thud_listener& listener, Pos shift);

  // Muffles all that a listener hears, from 0 in air to 1 under water.
  void set_submerged(std::uint32_t index, float amount) { listeners_[index].submerged = amount; }

  // Some of these may not be enabled. There are none on a server.
  std::span<const Listener> listeners() const { return std::span(listeners_).first(listeners_used_); }
  const Earshot& earshot() const { return earshot_; }

  Heard hear(const Request& request) const;

  Occlusion occlusion;

 private:
  Vec default_forward() const;
  void update_earshot();
  float doppler_of(const Request& request, const Listener& listener, Vec toward_source) const;

  Space space_;
  float doppler_;
  std::array<Listener, THUD_MAX_LISTENERS> listeners_{};
  std::uint32_t listeners_used_ = 0;
  Earshot earshot_;
};

}  // namespace thud::voice
