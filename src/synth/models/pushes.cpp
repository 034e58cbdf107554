#include "synth/models/pushes.hpp"

#include <algorithm>
#include <cmath>

#include "synth/chance.hpp"
#include "synth/hertz.hpp"
#include "thud/walkers.h"

namespace thud::synth {
namespace {

constexpr float kHardestSole = 0.66F;  // Even a shoe with a hard heel has a leather sole.
constexpr float kSoleSofterBy = 0.03F;
constexpr float kSoftShoeEffect = 4;  // Grit on a hard floor goes as this power of the shoe's hardness.
constexpr float kSilentDb = -100;
constexpr float kOctavesInADb = 1 / 3.01F;

// A larger walker or body is slower by this power of the ratio by which its grains are larger.
constexpr float kSizeSlows = 0.7F;

// Over these depths in metres, water or snow cushions the knock by up to this share, and slows the gesture.
constexpr Range kCushioningDepths{0.05F, 0.6F};
constexpr float kMostCushioning = 0.9F;
constexpr float kDepthSlows = 0.25F;

// Under the surface there is no spray, and the bubbles are larger.
constexpr float kSubmergedSpray = 0.15F;
constexpr float kSubmergedGrainScale = 2.5F;

// Each push differs from the rest of its playing by these octaves, and by this distance over the floor.
constexpr float kPushDelaySpread = 0.22F;
constexpr float kPushContactSpread = 0.35F;
constexpr float kPushBubbleSpread = 0.4F;
constexpr float kPushPlaceSpread = 0.12F;

constexpr float kFootChatterGap = 0.011F;      // In seconds.
constexpr float kDragSpeed = 0.7F;             // In m/s.
constexpr Range kDragByRoughness{0.3F, 1.5F};  // The energy of a drag on a polished and a coarse floor.
constexpr float kDragContactShare = 0.7F;      // Grit touches for this share of a heel's contact time.

Shoe shoe_of(Name footwear, Shoe otherwise) {
  constexpr std::array<std::pair<Name, Shoe>, 6> kShoes{{{name_of("bare"), Shoe::kBare},
                                                         {name_of("paw"), Shoe::kBare},
                                                         {name_of("trainer"), Shoe::kTrainer},
                                                         {name_of("boot"), Shoe::kBoot},
                                                         {name_of("heel"), Shoe::kHeel},
                                                         {name_of("hoof"), Shoe::kHeel}}};
  const auto found = std::ranges::find(kShoes, footwear, &std::pair<Name, Shoe>::first);
  return found != kShoes.end() ? found->second : otherwise;
}

float hardness_of(Striker striker, Shoe shoe, const Material& material) {
  switch (striker) {
    case Striker::kHeel:
      return hardness_of(shoe);
    case Striker::kSole:
      return std::min(hardness_of(shoe) - kSoleSofterBy, kHardestSole);
    case Striker::kHand:
      return hardness_of(Shoe::kBare);
    default:
      return material.hardness;
  }
}

}  // namespace

Setup PushesModel::start(const SynthRecipe& recipe, const Excitation& excitation, Random& random) {
  const Gesture& gesture = *recipe.gesture;
  const Material& material = *recipe.material;
  const bool crouches = excitation.stance != THUD_STANCE_UPRIGHT;
  const float depth = kCushioningDepths.fraction(excitation.depth);
  const Excitation weight{.mass = excitation.mass};
  const float heft =
      gesture.size > 0 ? scale_of(excitation, gesture.size, gesture.mass) : scale_of(weight, 1, gesture.mass);

  Setup setup = setup_of(recipe);
  if (gesture.body_size > 0) setup.scale = std::clamp(gesture.body_size / material.size, 1.0F / 48, 16.0F);
  setup.grain_scale = std::pow(heft, gesture.size_effect);

  recipe_ = &recipe;
  shoe_ = shoe_of(excitation.footwear, recipe.shoe);
  hurry_ = gesture.speed.fraction(excitation.speed >= 0 ? excitation.speed : gesture.usual_speed);
  cushion_ = 1 - kMostCushioning * depth;
  tempo_ = std::pow(setup.grain_scale, kSizeSlows) * (crouches ? gesture.crouch_stretch : 1) *
           (1 + kDepthSlows * depth) * vary(random, gesture.vary_time);

  // The foot comes down at another angle each time, on the sharp edge of the heel or nearly flat.
  const float strike_speed = crouches ? gesture.crouch_strike_speed : gesture.strike_speed.at(hurry_);
  const float striker_size = gesture.body_size > 0 ? gesture.body_size : kSizeOfAHeel * heft;
  setup.contact_time = contact_time(material.hardness, hardness_of(shoe_), striker_size, strike_speed);
  touch_ = {setup.contact_time * vary(random, gesture.vary_contact), random.unit()};

  // A soft shoe does not crack the grit on a hard floor, though it sinks into loose ground like any other.
  const float solid_share = material.energy / (material.energy + material.layer.energy + 1e-20F);
  const float firmness = std::min(hardness_of(shoe_) / hardness_of(Shoe::kBoot), 1.0F);
  setup.layer_share = std::pow(firmness, kSoftShoeEffect * std::pow(solid_share, 4.0F));
  setup.grain_scale *= excitation.submerged ? kSubmergedGrainScale : 1 + std::min(excitation.depth, 1.0F) / 2;
  setup.spray = excitation.submerged ? kSubmergedSpray : 1;
  setup.stretch = 0;
  float time = 0;
  for (const Push& push : gesture.pushes) {
    time += push.delay.at(hurry_) * tempo_ * std::exp2(kPushDelaySpread * kMostDeviations);
    const float drag = push.drag_db > kSilentDb ? push.drag_time.at(hurry_) * tempo_ : 0;
    // Light chatter is soon too faint to lengthen the sound.
    const float chatter = std::max(push.chatter, material.rattle) * Chatter::kMostGaps * kFootChatterGap;
    setup.last_event = std::max(setup.last_event, time + std::max(drag, chatter));
    if (push.press_db > kSilentDb) setup.stretch = std::max(setup.stretch, push.stretch.at(hurry_) * tempo_);
  }
  return setup;
}

void PushesModel::tick(const Moment& now) {
  const std::vector<Push>& pushes = recipe_->gesture->pushes;
  if (now.time == 0) {
    next_ = 0;
    next_time_ = drag_time_ = 0;
    plan_next(now.instrument.random());
  }
  while (next_ < pushes.size() && now.time >= next_time_) {
    const Push& push = pushes[next_++];
    if (now.instrument.random().unit() < push.chance) play(push, now);
    plan_next(now.instrument.random());
  }
  chatter_.tick(now.time, now.instrument);
  if (now.time < drag_start_ + drag_time_) drag(now);
}

void PushesModel::plan_next(Random& random) {
  const std::vector<Push>& pushes = recipe_->gesture->pushes;
  if (next_ < pushes.size())
    next_time_ += pushes[next_].delay.at(hurry_) * tempo_ * vary(random, kPushDelaySpread);
}

void PushesModel::play(const Push& push, const Moment& now) {
  Instrument& instrument = now.instrument;
  Random& random = instrument.random();
  const Material& material = *recipe_->material;
  const auto energy_of = [&](float db) {
    return energy_from_db(db) * vary(random, push.vary_db * kOctavesInADb);
  };

  if (const float db = push.knock_db.at(hurry_); db > kSilentDb) {
    const float own = compliance_of(material.hardness);
    const float softer = (own + compliance_of(hardness_of(push.striker, shoe_, material))) /
                         (own + compliance_of(hardness_of(shoe_)));
    const float time =
        touch_.contact_time * std::pow(softer, 0.4F) * push.softness * vary(random, kPushContactSpread);
    const Touch touch{time, std::abs(touch_.place + kPushPlaceSpread * normal(random))};
    const float energy = cushion_ * energy_of(db);
    instrument.knock(energy, touch);
    // A loose floor, such as a grating, rattles by itself.
    const float chatter = std::max(push.chatter, material.rattle);
    if (chatter > 0) chatter_.start(now.time, energy, touch, chatter, kFootChatterGap, random);
  }
  if (push.press_db > kSilentDb) instrument.press(energy_of(push.press_db), push.stretch.at(hurry_) * tempo_);
  if (push.bubble_db > kSilentDb) {
    const float radius = push.bubble_mm / 1000 * vary(random, kPushBubbleSpread);
    instrument.add_bubble(energy_of(push.bubble_db), radius);
  }
  if (push.drag_db > kSilentDb) {
    drag_energy_ = cushion_ * kDragByRoughness.at(material.roughness) * energy_of(push.drag_db);
    drag_start_ = now.time;
    drag_time_ = push.drag_time.at(hurry_) * tempo_;
  }
}

// The drag swells quickly and fades slowly, under a curve whose area is 1.
void PushesModel::drag(const Moment& now) {
  Instrument& instrument = now.instrument;
  const float progress = (now.time - drag_start_) / drag_time_;
  const float swell = 12 * progress * (1 - progress) * (1 - progress);
  const float tick_time = instrument.tick_time();
  const float texture =
      friction_.advance(kDragSpeed, tick_time, recipe_->material->roughness, instrument.random());
  instrument.rub(drag_energy_ * swell * texture * tick_time / drag_time_,
                 {touch_.contact_time * kDragContactShare, touch_.place});
}

}  // namespace thud::synth
