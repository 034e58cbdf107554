// From a foot coming down to the sounds of the ground that it found.
#pragma once

#include "base/space.hpp"
#include "surface/world.hpp"
#include "voice/requests.hpp"

namespace thud::footstep {

struct Footfall {
  Label kind = kinds::kStep;
  Key walker = 0;
  const bank::WalkerType* type = nullptr;
  thud_stance stance = THUD_STANCE_UPRIGHT;
  int foot = -1;
  double time = 0;  // audio time
  Pos position{};
  Vec velocity{};
  Vec ground_velocity{};
  surface::Probe ground;
  float speed = 0;
  float gain = 1;
};

// What the footstep code needs of the engine.
struct Surroundings {
  const bank::Bank& bank;
  const Space& space;
  surface::World& world;
  voice::Requests& requests;
};

void sound_footfall(const Footfall& footfall, const Surroundings& around);
void explain_footfall(const Footfall& footfall, const char* why, const Surroundings& around);

}  // namespace thud::footstep
