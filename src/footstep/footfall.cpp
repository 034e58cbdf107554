#include "footstep/footfall.hpp"

namespace thud::footstep {
namespace {

// Speeds and depths go to the bank divided by the walker's scale, so that a mouse's sprint is still a sprint.
voice::Request bare_request(const Footfall& footfall) {
  const bank::WalkerType& type = footfall.body.type;
  const float scale = footfall.body.scale;
  const float weight = type.weight * scale * scale * scale;
  voice::Request request{.kind = footfall.kind,
                         .source_type = THUD_SOURCE_WALKER,
                         .source = footfall.walker,
                         .time = footfall.time,
                         .position = footfall.position,
                         .velocity = footfall.velocity,
                         .carrier_velocity = footfall.ground_velocity,
                         .gain = footfall.gain,
                         .excitation = {.footwear = type.footwear,
                                        .speed = footfall.speed / scale,
                                        .mass = weight,
                                        .stance = static_cast<std::uint8_t>(footfall.stance)},
                         .foot = static_cast<std::int8_t>(footfall.foot),
                         .panned = !type.first_person};
  request.weigh(weight, bank::kReferenceWeight);
  return request;
}

void choose_variant(voice::Request& request, const bank::Sound& sound, const bank::WalkerType& type,
                    bool wet) {
  const float speed = request.excitation.speed;
  request.take(variant_for(sound, {.footwear = type.footwear,
                                   .stance = request.excitation.stance,
                                   .speed = speed,
                                   .foot = request.foot,
                                   .wet = wet}));
  request.gain *= request.sound->gain_at(speed);
  request.pitch *= request.sound->pitch_at(speed);
  request.bus = type.bus.value_or(request.bus);
  request.priority = static_cast<std::int16_t>(type.priority.value_or(request.priority));
}

// All the sounds of one footfall.
struct Mix {
  const bank::WalkerType& type;
  voice::Requests& requests;
  voice::Request request;
  bool wet = false;

  void add(const bank::Surface& surface, const bank::Sound& sound, float gain) const {
    voice::Request added = request;
    added.surface = &surface;
    added.gain *= gain;
    choose_variant(added, sound, type, wet);
    requests.add(added);
  }

  void add_ground(const bank::Surface& surface, float gain) {
    request.surface = &surface;
    if (const bank::Sound* sound = surface.sound(request.kind.name)) return add(surface, *sound, gain);
    const bool is_expected = kinds::is_standard(request.kind.name) && !kinds::is_optional(request.kind.name);
    if (is_expected) requests.explain(request, "no_sound");
  }

  // A layer that has no such sound of its own adds nothing, rather than the default surface's.
  void add_layer(const bank::Surface* surface, float gain) const {
    const bank::KindSound* entry = surface != nullptr ? surface->find(request.kind.name) : nullptr;
    if (entry != nullptr && !entry->borrowed) add(*surface, *entry->sound, gain);
  }
};

// A bank of recordings may have water with nothing but steps, and swimming in it must still be heard.
const bank::Sound* sound_or_stand_in(const bank::Surface& liquid, Name kind) {
  if (const bank::Sound* sound = liquid.sound(kind)) return sound;
  if (kind == kinds::kSplash.name) return liquid.sound(kinds::kLand.name);
  if (kind != kinds::kSwim.name) return nullptr;
  const bank::KindSound* wade = liquid.find(kinds::kWade.name);
  return wade != nullptr && !wade->borrowed ? wade->sound : liquid.sound(kinds::kStep.name);
}

void add_gear(Mix& mix, const Footfall& footfall) {
  // The body of a walker with many feet does not shake at each of them.
  if (footfall.foot > 1 || !kinds::is_footwork(footfall.kind.name)) return;
  mix.request.kind = kinds::kGear;
  mix.request.gain = bare_request(footfall).gain;
  for (const bank::Gear& gear : mix.type.gear) mix.add_layer(gear.surface, gear.gain);
}

}  // namespace

std::optional<Liquid> sound_footfall(const Footfall& footfall, const Surroundings& around) {
  if (kinds::is_optional(footfall.kind.name) && !around.bank.has_kind(footfall.kind.name))
    return std::nullopt;
  const bank::WalkerType& type = footfall.body.type;
  const surface::Found found = around.world.find(footfall.ground);
  const Liquid liquid = liquid_in(found, around.space);
  const bool on_wet_ground =
      found.surface->wet || std::ranges::any_of(found.layers, [](const bank::Surface* layer) {
        return layer != nullptr && layer->wet;
      });
  const bool on_wet_soles = footfall.wetness > 0 && !on_wet_ground && !is_liquid(*found.surface);

  Mix mix{type, around.requests, bare_request(footfall), on_wet_ground || on_wet_soles};
  const float depth = around.space.metres(found.depth) / footfall.body.scale;
  mix.request.decided_by = found.decided_by;
  mix.request.excitation.depth = depth;
  mix.request.excitation.submerged = liquid.depth > footfall.body.length(kSubmergedDepth);
  if (footfall.kind.name == kinds::kStep.name && depth > 0 && depth >= type.wade_depth.low &&
      found.surface->sound(kinds::kWade.name) != nullptr) {
    mix.request.kind = kinds::kWade;
    mix.request.gain *= Range{kShallowWadeGain, kDeepWadeGain}.at(type.wade_depth.fraction(depth));
  }
  // The two surfaces of blending terrain share the power between them.
  mix.add_ground(*found.surface, std::sqrt(1 - found.blend));

  mix.request.kind = footfall.kind;
  mix.request.makes_noise = false;
  mix.add_layer(found.blended, std::sqrt(found.blend));
  for (const bank::Surface* layer : found.layers) {
    if (layer != found.surface) mix.add_layer(layer, 1);
  }
  if (on_wet_soles && type.wet_layer != found.surface &&
      std::ranges::count(found.layers, type.wet_layer) == 0)
    mix.add_layer(type.wet_layer, footfall.wetness);
  if (!type.gear.empty()) add_gear(mix, footfall);
  return liquid;
}

void sound_liquid(const Footfall& footfall, const Liquid& liquid, const Surroundings& around) {
  const Name kind = footfall.kind.name;
  const bank::Sound* sound = liquid.surface != nullptr ? sound_or_stand_in(*liquid.surface, kind) : nullptr;
  if (sound == nullptr) {
    if (kind != kinds::kDrip.name) explain_footfall(footfall, "no_sound", around);
    return;
  }
  Mix mix{footfall.body.type, around.requests, bare_request(footfall)};
  mix.request.decided_by = liquid.decided_by;
  mix.request.makes_noise = kind != kinds::kDrip.name;
  mix.request.excitation.depth = liquid.depth / footfall.body.scale;
  mix.request.excitation.size = footfall.body.length(bank::kReferenceHeight);
  mix.request.excitation.submerged =
      kind == kinds::kSwim.name && liquid.depth > footfall.body.length(kSubmergedDepth);
  mix.add(*liquid.surface, *sound, 1);
}

voice::Request request_for(const Footfall& footfall, const bank::Surface& surface) {
  voice::Request request = bare_request(footfall);
  request.surface = &surface;
  if (const bank::Sound* sound = surface.sound(footfall.kind.name))
    choose_variant(request, *sound, footfall.body.type, false);
  return request;
}

void explain_footfall(const Footfall& footfall, const char* why, const Surroundings& around) {
  if (around.requests.explains()) around.requests.explain(bare_request(footfall), why);
}

}  // namespace thud::footstep
