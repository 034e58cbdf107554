#include "synth/setup.hpp"

#include <algorithm>
#include <cmath>

#include "synth/hertz.hpp"

namespace thud::synth {
namespace {

// Games often leave a mass at its default, so a size that is given counts for more than the mass. The
// distance to the contact is only a hint of the size, since a plank may land on its end or on its face.
constexpr float kTrustInSize = 0.8F;
constexpr float kTrustInRadius = 0.35F;
constexpr Range kScales{1.0F / 48, 16};

// These add to every decay, per second: for a body that rests on something, and for a partner of no hardness.
constexpr float kHeldDamping = 9;
constexpr float kSoftDamping = 24;
constexpr float kDampsBelowHardness = 0.6F;

// A body of this many kilograms gives the ground half as much of the sound as a very heavy one does.
constexpr float kMassThatMovesTheGround = 1.5F;

constexpr float kLongestSeconds = 12;
constexpr float kShortestTail = 0.04F;

// A layer is over when it has fallen by this many nepers, which is 43 dB, and its last bubble has rung.
constexpr float kSettledNepers = 5;
constexpr float kBubbleTail = 0.08F;

float ringing_time(const Material& material, float scale, float damping, float share) {
  const float decay =
      std::min(material.steady_decay, material.tail_decay) * (1 - 1 / scale) + material.tail_decay / scale;
  const float noise_decay = std::ranges::min(material.noise_decay) / std::sqrt(scale);
  const float quieter = std::log(std::min(share, 1.0F)) / 2;
  const float noise_nepers = -std::log(kFaintShare) / 2 + std::log(1.001F - material.early_share) / 2;
  return std::max((material.tail_nepers + quieter) / (decay + damping),
                  (noise_nepers + quieter) / (noise_decay + damping));
}

}  // namespace

float scale_of(const Excitation& excitation, float size, float mass) {
  const float given = (excitation.size > 0 ? excitation.size : 2 * excitation.radius) / size;
  const float by_mass = std::cbrt(excitation.mass / mass);
  float scale = given > 0 ? given : by_mass;
  if (given > 0 && by_mass > 0) {
    scale = by_mass * std::pow(given / by_mass, excitation.size > 0 ? kTrustInSize : kTrustInRadius);
  }
  return scale > 0 ? std::clamp(scale, kScales.low, kScales.high) : 1;
}

Setup setup_of(const SynthRecipe& recipe) {
  const Material& material = *recipe.material;
  return {.body = &material,
          .energy = recipe.energy,
          .contact_time = material.usual_contact_time,
          .layer = material.layer.energy > 0 ? &material.layer : nullptr,
          .layer_share = 1};
}

Setup setup_against_partner(const SynthRecipe& recipe, const Excitation& excitation, bool touching) {
  Setup setup = setup_of(recipe);
  const Material& body = *setup.body;
  if (body.follows_size && !excitation.is_ground) setup.scale = scale_of(excitation, body.size, body.mass);
  setup.grain_scale = std::sqrt(std::sqrt(setup.scale));
  const float softness = std::max(0.0F, 1 - partner_hardness(excitation) / kDampsBelowHardness);
  setup.damping = (touching || excitation.held ? kHeldDamping : 0) + kSoftDamping * softness;

  const Material* ground = excitation.partner;
  if (ground == nullptr || excitation.partner_sounds || excitation.is_ground) return setup;
  const float ground_energy = ground->energy + ground->layer.energy;
  if (ground_energy <= 0) return setup;
  const float mass = excitation.mass > 0 ? excitation.mass : body.mass;
  const float heaviness = mass / (mass + kMassThatMovesTheGround);
  const float share = ground->ground_share * (body.energy + body.layer.energy) / ground_energy;
  setup.ground = ground;
  setup.ground_share = share * heaviness;

  // A voice has one layer, so the louder one plays. Even a light body stirs loose ground.
  const float layer_share = share * std::sqrt(std::sqrt(heaviness));
  if (layer_share * ground->layer.energy > body.layer.energy) {
    setup.layer = &ground->layer;
    setup.layer_share = layer_share;
    setup.grain_scale = 1 + std::min(excitation.depth, 1.0F);
  }
  return setup;
}

float partner_hardness(const Excitation& excitation) {
  return excitation.partner_hardness >= 0 ? excitation.partner_hardness : kUsualPartnerHardness;
}

float partner_roughness(const Excitation& excitation) {
  return excitation.partner != nullptr ? excitation.partner->roughness : kUsualPartnerRoughness;
}

float length_of(const Setup& setup) {
  const Material& body = *setup.body;
  const float whole = body.energy + body.layer.energy + 1e-20F;
  float tail = std::max(kShortestTail, ringing_time(body, setup.scale, setup.damping, body.energy / whole));
  if (setup.ground != nullptr) {
    tail =
        std::max(tail, ringing_time(*setup.ground, 1, 0, setup.ground_share * setup.ground->energy / whole));
  }
  if (setup.layer != nullptr) {
    const LooseLayer& layer = *setup.layer;
    const float nepers =
        kSettledNepers + std::log(std::min(setup.layer_share * layer.energy / whole, 1.0F)) / 2;
    const float last_grain = std::max(layer.bubbles.count > 0 ? kBubbleTail * setup.grain_scale : 0,
                                      kSettledNepers / layer.grain_decay);
    const float settling = setup.stretch * (layer.sink_time + nepers / layer.settle_decay) + last_grain;
    // The layer also shakes the solid, and two decays in a row outlast the longer of them by a little.
    const float shaking = nepers * std::sqrt(setup.scale) / std::ranges::min(body.noise_decay);
    tail = std::max(tail, std::hypot(std::max(settling, 0.0F), std::max(shaking, 0.0F)));
  }
  return std::min(std::max(setup.last_event + tail + kFadeOut / 2, setup.shortest), kLongestSeconds);
}

}  // namespace thud::synth
