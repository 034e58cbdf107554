// Makes one step of the events that blended animation clips each send for it. No fixed threshold of weight
// can: two halves both pass it, and three thirds all fail.
#pragma once

#include <array>
#include <cstdint>

namespace thud::footstep {

class Blend {
 public:
  // Whether this event is a step of its own. `window` is the walker type's blend_time.
  bool is_new_step(std::uint32_t foot, float weight, double time, float window, bool biped);

 private:
  struct Heard {
    double time = -1e9;
    float weight = 0;
    std::uint32_t foot = 0;
  };

  bool repeats(const Heard& event, float window, bool biped) const;
  bool is_minor(const Heard& event);

  std::array<Heard, 4> steps_{};  // the newest first
  Heard lead_;                    // the heaviest clip of late
  float ignored_ = 0;             // weights passed over since then
};

}  // namespace thud::footstep
