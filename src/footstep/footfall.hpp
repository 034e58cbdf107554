// Turns something that a walker did into sounds: those of the ground that it found, of any layers on that
// ground, and of what the walker wears.
#pragma once

#include <optional>

#include "footstep/liquid.hpp"
#include "footstep/physique.hpp"
#include "voice/requests.hpp"

namespace thud::footstep {

struct Footfall {
  Label kind = kinds::kStep;
  Key walker = 0;
  Physique body;
  thud_stance stance = THUD_STANCE_UPRIGHT;
  int foot = -1;
  double time = 0;  // This is audio time.
  Pos position{};
  Vec velocity{};
  Vec ground_velocity{};
  surface::Probe ground;
  float speed = 0;
  float gain = 1;
  float wetness = 0;
};

// What the footstep code needs of the engine.
struct Surroundings {
  const bank::Bank& bank;
  const Space& space;
  surface::World& world;
  voice::Requests& requests;
};

// Returns the liquid that the foot came down in, which may be none. The result is empty if the bank has no
// such kind of sound, since the ground is then not looked up.
std::optional<Liquid> sound_footfall(const Footfall& footfall, const Surroundings& around);

// Plays a splash, a stroke or a drip.
void sound_liquid(const Footfall& footfall, const Liquid& liquid, const Surroundings& around);

// The request for one surface's sound. Its `sound` is null if the surface has none of that kind.
voice::Request request_for(const Footfall& footfall, const bank::Surface& surface);

void explain_footfall(const Footfall& footfall, const char* why, const Surroundings& around);

}  // namespace thud::footstep
