// A sound that the deciding code wants played: the seam between it and the voices.
#pragma once

#include <cmath>
#include <cstdint>

#include "bank/bank.hpp"
#include "base/capacity.hpp"
#include "base/memory.hpp"
#include "base/vectors.hpp"
#include "synth/excitation.hpp"
#include "thud/surfaces.h"

namespace thud::voice {

struct Request {
  const bank::Sound* sound = nullptr;
  const char* why_not = nullptr;  // of a drop
  const bank::Surface* surface = nullptr;
  const bank::Surface* other = nullptr;
  Label kind;
  thud_source_type source_type = THUD_SOURCE_OBJECT;
  thud_decider decided_by = THUD_DECIDED_BY_CALLER;
  Key source = THUD_NO_KEY;
  std::uint64_t key = 0;  // of a contact's loop or a sound that the game may change; else 0

  double time = 0;
  Pos position{};
  Vec velocity{};
  float gain = 1;  // before the sound's volume and random variation
  float pitch = 1;
  float fade_in = 0;
  Excitation excitation;
  std::uint32_t bus = 0;
  std::int16_t priority = 0;
  std::int8_t foot = -1;
  bool panned = true;
  bool makes_noise = true;  // a layer is part of the step under it

  void take(const bank::Sound& chosen) {
    sound = &chosen;
    bus = chosen.bus;
    priority = static_cast<std::int16_t>(chosen.priority);
  }

  // Becomes the same sound of another bank, if that has one.
  bool rebind(const bank::Bank& bank) {
    const auto same_in_bank = [&](const bank::Surface* old) {
      const bank::Surface* found = bank.surface(old->name);
      return found != nullptr ? found : bank.default_surface;
    };
    surface = same_in_bank(surface);
    if (other != nullptr) other = same_in_bank(other);
    const bank::KindSound* entry = surface->find(kind.name);
    if (entry == nullptr) return false;
    kind = entry->kind;
    take(variant_for(*entry->sound, {other, excitation.footwear, excitation.stance, excitation.speed}));
    return sound->loop;
  }

  // Heavier than the reference is louder and lower.
  void weigh(float mass, float reference) {
    if (mass <= 0 || reference <= 0 || mass == reference) return;
    const float size = std::cbrt(mass / reference);
    gain *= std::clamp(size, 0.25F, 2.0F);
    pitch /= std::clamp(std::sqrt(size), 0.5F, 2.0F);
  }
};

// One update's one-shots. Feet ask before debris does, so a full list loses debris.
class Requests {
 public:
  Requests(Memory& memory, std::uint32_t size, bool explain)
      : capacity{"new sounds", "max_sounds", size},
        list(reserved<Request>(memory, size)),
        drops(reserved<Request>(memory, explain ? size : 0)) {}

  void add(const Request& request) {
    if (capacity.admits(list.size())) list.push_back(request);
  }

  // Reasons must not crowd out sounds, or asking for them would change what is heard.
  void explain(Request request, const char* why) {
    request.why_not = why;
    if (drops.size() < drops.capacity()) drops.push_back(request);
  }

  bool explains() const { return drops.capacity() > 0; }

  Capacity capacity;
  Vector<Request> list;
  Vector<Request> drops;
};

}  // namespace thud::voice
