#include "synth/gesture.hpp"

#include "synth/hertz.hpp"
#include "thud/walkers.h"

namespace thud::synth {
namespace {

Shoe shoe_of(Name footwear, Shoe otherwise) {
  constexpr std::array kNames{name_of("bare"), name_of("trainer"), name_of("boot"), name_of("heel")};
  const auto* found = std::ranges::find(kNames, footwear);
  return found != kNames.end() ? static_cast<Shoe>(found - kNames.begin()) : otherwise;
}

class Footwork {
 public:
  Footwork(const SynthRecipe& recipe, const Excitation& excitation, Random& random)
      : recipe_(recipe), random_(random), shoe_(shoe_of(excitation.footwear, recipe.shoe)) {
    speed_ = excitation.speed >= 0 ? excitation.speed : kUsualWalkSpeed;
    hurry_ = Range{1.5F, 6}.fraction(speed_);
    heft_ = excitation.mass > 0 ? std::clamp(std::cbrt(excitation.mass / 75), 0.4F, 2.5F) : 1;
    careful_ = excitation.stance != THUD_STANCE_UPRIGHT;
    depth_ = Range{0.1F, 0.8F}.fraction(excitation.depth);
  }

  // The heel, and then the forefoot, which catches up as a walk becomes a run.
  void step(Pushes& pushes) {
    const float gap = Range{0.095F, 0.022F}.at(hurry_) * (careful_ ? 1.4F : 1) * vary(0.18F);
    const float stretch = Range{1, 0.65F}.at(hurry_) * (careful_ ? 1.25F : 1) * (1 + 0.25F * depth_);
    const float strike = careful_ ? 0.3F : Range{kUsualHitSpeed, 3 * kUsualHitSpeed}.at(hurry_);
    const float toe = (shoe_ == Shoe::kHeel ? 0.12F : Range{0.22F, 0.5F}.at(hurry_)) * vary(0.45F);
    pushes.add({0, careful_ ? 0.5F : 1, blow(hardness_of(shoe_), strike), 0.62F, stretch});
    pushes.add({gap, toe, blow(sole(), strike / 2), 0.38F * vary(0.3F), stretch, 0.03F * vary(0.6F), 0.07F});
  }

  // The forefoot loads, drags and leaves.
  void jump(Pushes& pushes) {
    pushes.add({0, 0.45F, 2.2F * blow(sole(), 1), 0.45F, 0.7F, 0.3F * vary(0.3F), 0.13F * vary(0.15F)});
    pushes.add({0.085F * vary(0.2F), 0.2F * vary(0.4F), blow(sole(), 4), 0.55F, 0.6F});
  }

  // Both forefeet, not quite together, then the heels under the whole weight, and a shuffle.
  void land(Pushes& pushes) {
    const float strike = std::max(speed_, 4.0F) * 2;
    const float second = random_.between(0.009F, 0.028F);
    pushes.add({0, 0.7F, blow(sole(), strike), 0.5F, 0.7F});
    pushes.add({second, 0.55F * vary(0.3F), blow(hardness_of(shoe_), strike), 0.4F, 1.1F});
    pushes.add({second + 0.03F * vary(0.3F), 0.9F, 2.5F * blow(sole(), strike), 0.4F, 1.5F});
    pushes.add({0.15F * vary(0.25F), 0.04F, blow(sole(), 1), 0.08F, 1, 0.05F, 0.1F});
  }

  void scuff(Pushes& pushes) {
    pushes.add({0, 0.12F, blow(sole(), 1), 0.45F, 1.2F, 0.7F, Range{0.17F, 0.24F}.at(hurry_) * vary(0.15F)});
    pushes.add({0.09F * vary(0.3F), 0.08F, blow(sole(), 1), 0.55F, 1.2F, 0.2F, 0.12F});
  }

  // The leg sweeps through, and the foot is too deep to be heard well.
  void wade(Pushes& pushes) {
    pushes.add({0, 0.15F * (1 - depth_), 3 * blow(sole(), 1), 0.3F, 1.3F});
    pushes.add({0.11F * vary(0.25F), 0, 0, 0.45F, kMostStretch});
    pushes.add({0.24F * vary(0.2F), 0, 0, 0.25F, kMostStretch});
  }

  // A foot on a rung, and then a hand.
  void climb(Pushes& pushes) {
    pushes.add({0, 0.8F, blow(sole(), 1.5F), 0.6F, 0.8F, 0.06F, 0.06F});
    pushes.add({0.14F * vary(0.3F), 0.2F * vary(0.4F), blow(hardness_of(Shoe::kBare), 2), 0.2F, 0.7F});
  }

 private:
  float vary(float share) { return random_.between(1 - share, 1 + share); }
  float sole() const { return std::min(hardness_of(shoe_), 0.7F) - 0.03F; }

  float blow(float hardness, float strike) {
    return blow_time(recipe_.hardness, hardness, kSizeOfAHeel * heft_, strike) * vary(0.15F);
  }

  const SynthRecipe& recipe_;
  Random& random_;
  Shoe shoe_;
  float speed_, hurry_, heft_, depth_;
  bool careful_;
};

// A body seldom lands square: one corner strikes, and others follow.
void strike(const SynthRecipe& recipe, const Excitation& excitation, Random& random, Pushes& pushes) {
  const float speed = excitation.speed >= 0 ? excitation.speed : kUsualHitSpeed;
  const float partner =
      excitation.partner_hardness >= 0 ? excitation.partner_hardness : kUsualPartnerHardness;
  // Corners crush and grit cracks, so real hits brighten faster than Hertz's spheres.
  const float crush = std::pow(std::clamp(speed, 0.3F, 20.0F) / kUsualHitSpeed, -0.2F);
  const float blow =
      blow_time(recipe.hardness, partner, recipe.size, speed) * crush * random.between(0.9F, 1.1F);
  // A soft partner leaves a dull thud, and crushes none of a hard body's grit.
  const float slowness = std::max(blow / recipe.usual_blow, 1.0F);
  pushes.add({0, std::min(std::sqrt(slowness), 3.0F), blow, 1 / (slowness * slowness), 0.6F});
  float time = 0;
  float knock = 0.5F * recipe.rattle;
  while (recipe.rattle > 0 && pushes.count < pushes.list.size()) {
    time += random.between(0.006F, last_push_of(Gesture::kImpact) / 3);
    pushes.add({time, knock * random.between(0.3F, 1), blow * random.between(0.8F, 1.3F)});
    knock *= 0.6F * recipe.rattle;
  }
}

}  // namespace

Pushes pushes_for(const SynthRecipe& recipe, const Excitation& excitation, Random& random) {
  static constexpr std::array kMoves{&Footwork::step,  &Footwork::jump, &Footwork::land,
                                     &Footwork::scuff, &Footwork::wade, &Footwork::climb};
  Pushes pushes;
  if (is_footwork(recipe.gesture)) {
    Footwork feet(recipe, excitation, random);
    (feet.*kMoves[static_cast<std::size_t>(recipe.gesture)])(pushes);
  } else if (recipe.gesture == Gesture::kImpact) {
    strike(recipe, excitation, random, pushes);
  }
  return pushes;
}

}  // namespace thud::synth
