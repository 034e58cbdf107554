// Muffles what a listener hears while it is under water.
#pragma once

#include <array>

#include "footstep/liquid.hpp"
#include "voice/hearing.hpp"

namespace thud::footstep {

class Underwater {
 public:
  // `seconds` is the audio time since the last update.
  void update(float seconds, voice::Hearing& hearing, surface::World& world, const Space& space);

 private:
  struct Ears {
    Pos probed_at{};
    float until_probe = 0;  // This is in seconds.
    float target = 0;
    float amount = 0;
  };

  std::array<Ears, THUD_MAX_LISTENERS> ears_{};
};

}  // namespace thud::footstep
