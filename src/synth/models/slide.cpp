#include "synth/models/slide.hpp"

#include "synth/models/loops.hpp"

namespace thud::synth {
namespace {

// The peaks that collide are like bodies of this many metres, on a polished and on a coarse surface.
constexpr Range kAsperitySizes{0.06F, 0.2F};
constexpr float kSlideHalfSpeed = 0.8F;  // In m/s.

// Even a polished partner has this much roughness to meet the body's with.
constexpr float kLeastPartnerRoughness = 0.06F;

// The part of the body that bears the load wanders by this much for each metre of travel.
constexpr float kWanderInAMetre = 0.5F;

}  // namespace

Setup SlideModel::start(const SynthRecipe& recipe, const Excitation& excitation, Random& random) {
  const Material& material = *recipe.material;
  Setup setup = setup_against_partner(recipe, excitation, true);
  const float partner = partner_roughness(excitation);
  usual_speed_ = recipe.gesture->usual_speed;
  roughness_ = (material.roughness + partner) / 2;
  // A peak sounds only when it meets one of the other side's, so a polished partner quietens any body.
  loudness_ = (partner + kLeastPartnerRoughness) / (kUsualPartnerRoughness + kLeastPartnerRoughness);
  const float size = kAsperitySizes.at(roughness_) * std::sqrt(setup.scale);
  setup.contact_time = contact_time(material.hardness, partner_hardness(excitation), size, kUsualHitSpeed);
  touch_ = {setup.contact_time, random.unit()};
  return setup;
}

void SlideModel::tick(const Moment& now) {
  if (now.speed < kSlowestContact) return;
  Instrument& instrument = now.instrument;
  const float tick_time = instrument.tick_time();
  const float energy = loudness_ * contact_power(now.speed, kSlideHalfSpeed) * tick_time;
  touch_.place = turned(touch_.place, kWanderInAMetre * now.speed * tick_time);
  Touch touch = at_speed(touch_, usual_speed_, now.speed);
  touch.place = 0.25F + std::abs(touch.place - 0.5F);
  instrument.rub(energy * friction_.advance(now.speed, tick_time, roughness_, instrument.random()), touch);
  instrument.stir(energy);
}

}  // namespace thud::synth
