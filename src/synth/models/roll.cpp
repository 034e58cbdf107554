#include "synth/models/roll.hpp"

#include <numbers>

#include "synth/chance.hpp"
#include "synth/models/loops.hpp"

namespace thud::synth {
namespace {

constexpr float kRollHalfSpeed = 0.8F;     // In m/s.
constexpr float kSmallestRadius = 0.004F;  // In metres.

// A rolling contact spans the finest bumps, so it is this many times as slow as a hit.
constexpr float kRollContactRatio = 1.3F;

// The ground is uneven over this many metres, by these octaves when polished and when coarse.
constexpr float kRollUnevenLength = 0.09F;
constexpr Range kRollUnevenSpread{0.4F, 0.9F};

// Bumps are cracks and grains that the body hops over. Each Range is for polished and for coarse ground.
constexpr Range kBumpsInAMetre{2, 22};
constexpr Range kBumpShare{0.1F, 0.45F};
constexpr float kBumpSpread = 1.3F;
constexpr float kBumpContactSpread = 0.5F;
constexpr float kMostKnocksASecond = 60;

// No body is round. It bears down once in each turn, and its flats share this much of the sound.
constexpr float kFlatShare = 0.2F;
constexpr float kLongestTurn = 0.5F;  // In seconds. A slower turn makes its flats no louder.

constexpr float kRollStirShare = 0.7F;

}  // namespace

Setup RollModel::start(const SynthRecipe& recipe, const Excitation& excitation, Random& random) {
  const Material& material = *recipe.material;
  Setup setup = setup_against_partner(recipe, excitation, true);
  const float size = material.size * setup.scale;
  usual_speed_ = recipe.gesture->usual_speed;
  // The bumps of either side lift the body, so the two add up.
  const float both = std::hypot(material.roughness, partner_roughness(excitation));
  roughness_ = both / std::numbers::sqrt2_v<float>;
  loudness_ = (both + 0.1F) / (std::hypot(material.roughness, kUsualPartnerRoughness) + 0.1F);
  loudness_ *= loudness_;
  const float radius = excitation.radius > 0 ? excitation.radius : size / 2;
  circumference_ = 2 * std::numbers::pi_v<float> * std::max(radius, kSmallestRadius);
  setup.contact_time =
      kRollContactRatio * contact_time(material.hardness, partner_hardness(excitation), size, kUsualHitSpeed);
  touch_ = {setup.contact_time, random.between(0.25F, 0.75F)};
  turn_ = random.unit();
  for (std::size_t flat = 0; flat < kFlats; ++flat) {
    flat_places_[flat] = flat == 0 ? 0.5F : random.unit();
    flat_energies_[flat] = kFlatShare * (flat == 0 ? 0.7F : random.between(0.05F, 0.25F));
  }
  return setup;
}

void RollModel::tick(const Moment& now) {
  if (now.speed < kSlowestContact) return;
  Instrument& instrument = now.instrument;
  Random& random = instrument.random();
  const float tick_time = instrument.tick_time();
  const float travel = now.speed * tick_time;
  const float power = loudness_ * contact_power(now.speed, kRollHalfSpeed);
  const Touch touch = at_speed(touch_, usual_speed_, now.speed);

  const float before = turn_;
  turn_ = turned(turn_, travel / circumference_);
  const float bulge = 4 * turn_ * (1 - turn_);
  const float load =
      (0.4F + 1.5F * bulge * bulge * bulge * bulge) *
      unevenness_.advance(travel / kRollUnevenLength, kRollUnevenSpread.at(roughness_), random);
  const float bump_share = kBumpShare.at(roughness_);
  instrument.rub((1 - bump_share - kFlatShare) * power * load * tick_time, touch);
  instrument.stir(kRollStirShare * power * load * tick_time);

  const float bump_rate =
      std::clamp(now.speed * kBumpsInAMetre.at(roughness_), 1 / kLongestTurn, kMostKnocksASecond);
  if (const float bump = sporadic(random, bump_rate * tick_time, kBumpSpread); bump > 0) {
    const float time = touch.contact_time * vary(random, kBumpContactSpread) / kRollContactRatio;
    instrument.knock(bump_share * power * bump * tick_time, {time, random.unit()});
  }
  const float turn_time = std::min(circumference_ / now.speed, kLongestTurn);
  if (turn_time * kMostKnocksASecond < 1) return;
  for (std::size_t flat = 0; flat < kFlats; ++flat) {
    const float place = flat_places_[flat];
    if (before < place && place <= turn_)
      instrument.knock(flat_energies_[flat] * power * turn_time, {touch.contact_time, place});
  }
}

}  // namespace thud::synth
