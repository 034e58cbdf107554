#include "synth/models/tyre.hpp"

#include <numbers>

#include "synth/chance.hpp"
#include "synth/models/loops.hpp"
#include "synth/spectrum.hpp"

namespace thud::synth {
namespace {

constexpr float kTyreHalfSpeed = 3;         // In m/s.
constexpr float kUsualWheelRadius = 0.32F;  // In metres.

// A block of the tread meets the ground as a body of this hardness and this many metres.
constexpr float kTreadHardness = 0.45F;
constexpr float kTreadSize = 0.25F;

// The tread's spectrum rises by this many octaves as the speed doubles. It is worked out again when the speed
// has changed by the share that follows.
constexpr float kTreadRise = 0.35F;
constexpr float kTreadSpeedStep = 0.05F;

// Only hard ground seals the tread, so that it pumps air. Between these hardnesses it comes to do so.
constexpr Range kSealingHardness{0.2F, 0.75F};

constexpr float kSweptShare = 0.1F;  // Traffic sweeps all but this share of the grit off solid ground.

constexpr float kTyreUnevenLength = 0.7F;  // In metres.
constexpr Range kTyreUnevenSpread{0.2F, 0.6F};
constexpr float kOutOfRound = 0.3F;  // The share by which the load swings in each turn.

// These are the shares of the power that shake the ground evenly, and that come from its seams and stones.
constexpr float kRumbleShare = 0.5F;
constexpr float kSeamShare = 0.06F;
constexpr float kSeamsInAMetre = 0.6F;
constexpr float kSeamSpread = 1.2F;

}  // namespace

Setup TyreModel::start(const SynthRecipe& recipe, const Excitation& excitation, Random& random) {
  const Material& ground = *recipe.material;
  Setup setup = setup_of(recipe);
  gesture_ = recipe.gesture.get();
  roughness_ = ground.roughness;
  const float solid_share = ground.energy / (ground.energy + ground.layer.energy + 1e-20F);
  tread_share_ = kSealingHardness.fraction(ground.hardness) * solid_share * ground.energy;
  stir_share_ = Range{1, kSweptShare}.at(solid_share);
  const float radius = std::max(excitation.radius > 0 ? excitation.radius : kUsualWheelRadius, 0.01F);
  circumference_ = 2 * std::numbers::pi_v<float> * radius;
  setup.contact_time =
      contact_time(ground.hardness, kTreadHardness, kTreadSize * radius / kUsualWheelRadius, kUsualHitSpeed);
  setup.grain_scale = 1 + std::min(excitation.depth, 1.0F);
  touch_ = {setup.contact_time, random.between(0.25F, 0.75F)};
  turn_ = random.unit();
  return setup;
}

void TyreModel::tick(const Moment& now) {
  if (now.speed < kSlowestContact) return;
  Instrument& instrument = now.instrument;
  Random& random = instrument.random();
  if (std::abs(now.speed - tread_speed_) > kTreadSpeedStep * now.speed) {
    tread_speed_ = now.speed;
    tread_ = shifted(gesture_->tread,
                     std::clamp(kTreadRise * std::log2(now.speed / gesture_->usual_speed), -2.0F, 2.0F));
  }
  const float tick_time = instrument.tick_time();
  const float travel = now.speed * tick_time;
  turn_ = turned(turn_, travel / circumference_);
  const float load =
      (1 + kOutOfRound * (4 * std::abs(turn_ - 0.5F) - 1)) *
      unevenness_.advance(travel / kTyreUnevenLength, kTyreUnevenSpread.at(roughness_), random);
  const float energy = contact_power(now.speed, kTyreHalfSpeed) * load * tick_time;
  const Touch touch = at_speed(touch_, gesture_->usual_speed, now.speed);

  // A slow tyre only rumbles, and the air in its tread takes over with speed.
  instrument.hiss(tread_, tread_share_ * energy * 2 * now.speed / (now.speed + gesture_->usual_speed));
  instrument.rub(kRumbleShare * energy, touch);
  instrument.stir(stir_share_ * energy);
  const float seams = std::max(travel * kSeamsInAMetre, tick_time);
  if (const float seam = sporadic(random, seams, kSeamSpread); seam > 0) {
    instrument.knock(kSeamShare * roughness_ * energy * seam, {touch.contact_time, random.unit()});
  }
}

}  // namespace thud::synth
