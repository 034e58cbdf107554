#include "footstep/footfall.hpp"

namespace thud::footstep {
namespace {

voice::Request request_for(const Footfall& footfall) {
  const bank::WalkerType& type = *footfall.type;
  voice::Request request{.kind = footfall.kind,
                         .source_type = THUD_SOURCE_WALKER,
                         .source = footfall.walker,
                         .time = footfall.time,
                         .position = footfall.position,
                         .velocity = footfall.velocity,
                         .carrier_velocity = footfall.ground_velocity,
                         .gain = footfall.gain,
                         .excitation = {.footwear = type.footwear,
                                        .speed = footfall.speed,
                                        .mass = type.weight,
                                        .stance = static_cast<std::uint8_t>(footfall.stance)},
                         .foot = static_cast<std::int8_t>(footfall.foot),
                         .panned = !type.first_person};
  request.weigh(type.weight, bank::WalkerType().weight);
  return request;
}

void add_sound(voice::Request request, const bank::Surface& surface, float share,
               const bank::WalkerType& type, voice::Requests& requests) {
  request.surface = &surface;
  const bank::KindSound* entry = surface.find(request.kind.name);
  // A layer with no such sound of its own adds nothing, rather than the default ground's.
  if (entry == nullptr || (entry->borrowed && !request.makes_noise)) {
    if (!kinds::is_optional(request.kind.name) && request.makes_noise) requests.explain(request, "no_sound");
    return;
  }
  const float speed = request.excitation.speed;
  request.take(variant_for(*entry->sound, {nullptr, type.footwear, request.excitation.stance, speed}));
  request.gain *= share * request.sound->gain_at(speed);
  request.pitch *= request.sound->pitch_at(speed);
  request.bus = type.bus.value_or(request.bus);
  request.priority = static_cast<std::int16_t>(type.priority.value_or(request.priority));
  requests.add(request);
}

}  // namespace

void sound_footfall(const Footfall& footfall, const Surroundings& around) {
  const bank::WalkerType& type = *footfall.type;
  if (kinds::is_optional(footfall.kind.name) && !around.bank.has_kind(footfall.kind.name)) return;
  const surface::Found found = around.world.find(footfall.ground);
  voice::Request request = request_for(footfall);
  request.decided_by = found.decided_by;
  request.excitation.depth = around.space.metres(found.depth);

  const float depth = request.excitation.depth;
  if (footfall.kind.name == kinds::kStep.name && depth > 0 && depth >= type.wade_depth.low &&
      found.surface->sound(kinds::kWade.name) != nullptr) {
    request.kind = kinds::kWade;
    request.gain *= Range{0.75F, 1.25F}.at(type.wade_depth.fraction(depth));
  }
  add_sound(request, *found.surface, std::sqrt(1 - found.blend), type, around.requests);

  request.kind = footfall.kind;
  request.makes_noise = false;
  if (found.blended != nullptr)
    add_sound(request, *found.blended, std::sqrt(found.blend), type, around.requests);
  for (const bank::Surface* layer : found.layers) {
    if (layer != nullptr && layer != found.surface) add_sound(request, *layer, 1, type, around.requests);
  }
}

void explain_footfall(const Footfall& footfall, const char* why, const Surroundings& around) {
  if (around.requests.explains()) around.requests.explain(request_for(footfall), why);
}

}  // namespace thud::footstep
