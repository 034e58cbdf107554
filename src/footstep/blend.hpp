// Makes one step of the events that blended animation clips each send for it, by their weights. No fixed
// threshold of weight can do that: two halves both pass it, and three thirds all fail.
#pragma once

#include <array>
#include <cstdint>

#include "footstep/physique.hpp"

namespace thud::footstep {

class Blend {
 public:
  // Whether this event is a step of its own. It comes `seconds` after the last event.
  bool is_new_step(std::uint32_t foot, float weight, float seconds, const Physique& body);

 private:
  struct Event {
    float age = 1e9F;  // This is in seconds.
    float weight = 0;
    std::uint32_t foot = 0;
  };

  bool repeats_a_step(const Event& event, const Physique& body) const;
  bool is_from_minor_clip(const Event& event, const Physique& body);

  std::array<Event, 4> steps_{};  // The newest comes first.
  Event lead_;                    // This is the last event of the heaviest clip.
  float ignored_weight_ = 0;      // This is the sum of the weights that have been passed over since then.
};

}  // namespace thud::footstep
