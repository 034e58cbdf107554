// A walker in water: its splashes, its strokes and its drips.
#include <bit>

#include "base/random.hpp"
#include "footstep/walker.hpp"

namespace thud::footstep {

// Off the ground, `move` is relative to the world, since that is what the water's level is fixed to.
void Walker::follow_water(const Move& move, float fall_speed, bool was_supported, const Context& context) {
  const Physique& body = context.body;
  const Surroundings& around = context.around;
  const bool touches_down = pose_.supported && !was_supported;
  const bool starts_swimming = pose_.swimming && immersion_.depth() <= 0;
  if (touches_down || starts_swimming || (!pose_.supported && immersion_.is_probe_due(move, body))) {
    Liquid liquid = find_liquid(pose_.position, around.world, around.space);
    // The game says that it swims, so there is water here even if Thud has not been told of any.
    if (pose_.swimming && liquid.surface == nullptr)
      liquid = {around.bank.surface(kWater), 0, THUD_DECIDED_BY_CALLER};
    if (pose_.swimming && liquid.depth <= body.scale * body.type.wade_depth.low)
      liquid.depth = body.length(kSwimmingDepth);
    observe_water(liquid, fall_speed, context);
  }
  immersion_.pass(move.seconds, pose_.supported, body);

  if (is_swimming()) {
    // The water has broken any fall.
    flight_ = {};
    descent_ = {};
    jumped_ = has_stood_ = false;
    if (immersion_.strokes(speed(), move.seconds, body)) sound_stroke(context);
  } else if (immersion_.wetness() > 0 &&
             immersion_.drips(move.seconds, hash_of(key_, std::bit_cast<std::uint64_t>(context.step.end)))) {
    sound_water(kinds::kDrip, immersion_.wetness(), speed(), context);
  }
}

void Walker::observe_water(const Liquid& liquid, float fall_speed, const Context& context) {
  const Physique& body = context.body;
  const std::optional<float> entry = immersion_.observe(liquid, std::max(fall_speed, 0.0F), body);
  if (!entry) return;
  const float entry_speed =
      std::hypot(*entry, kLevelEntryShare * length(flattened(pace_.velocity(), pose_.up)));
  const Range& speeds = body.type.splash_speed;
  if (entry_speed < body.scale * speeds.low) return;
  const float gain = Range{kLightestSplash, 1}.at(speeds.fraction(entry_speed / body.scale));
  sound_water(kinds::kSplash, gain, entry_speed, context);
}

void Walker::sound_stroke(const Context& context) {
  const Physique& body = context.body;
  float gain = body.type.swim_gain * Range{kTreadingGain, 1}.at(std::min(speed() / body.walking_speed, 1.0F));
  if (immersion_.is_submerged(body)) gain *= kSubmergedGain;
  sound_water(kinds::kSwim, gain, speed(), context);
}

void Walker::sound_water(Label kind, float gain, float at_speed, const Context& context) const {
  const Space& space = context.around.space;
  Footfall sounded = footfall(kind, gain, context.step.start(), context);
  sounded.speed = at_speed;
  if (kind.name == kinds::kSplash.name) sounded.gain = gain;
  // Splashes and strokes are made at the surface, which is above the feet. A diver's strokes are where it is.
  if (kind.name == kinds::kSplash.name || !immersion_.is_submerged(context.body)) {
    const float depth = std::min(immersion_.depth(), context.body.length(kSubmergedDepth));
    sounded.position = space.moved(sounded.position, pose_.up * depth);
  }
  const Liquid liquid{context.around.bank.surface(immersion_.liquid()), immersion_.depth(),
                      immersion_.decided_by()};
  sound_liquid(sounded, liquid, context.around);
}

}  // namespace thud::footstep
