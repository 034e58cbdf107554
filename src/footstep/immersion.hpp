// A walker's dealings with water: entering it, swimming in it, and drying off afterwards.
#pragma once

#include <optional>

#include "footstep/flight.hpp"
#include "footstep/liquid.hpp"

namespace thud::footstep {

class Immersion {
 public:
  // A walker on the ground learns of water from its steps. Any other has to look, and this says when.
  bool is_probe_due(const Move& move, const Physique& body);

  // Takes what was found at the feet. It returns the speed of its fall if the walker has just gone in.
  std::optional<float> observe(const Liquid& liquid, float fall_speed, const Physique& body);

  // After a teleport nothing is known, so arriving in water is no splash. The walker stays wet.
  void forget_place();

  void pass(float seconds, bool supported, const Physique& body);

  // Each returns true when that sound is due. `luck` is any number that differs between walkers and updates.
  bool strokes(float speed, float seconds, const Physique& body);
  bool drips(float seconds, std::uint64_t luck);

  // An animation has timed a stroke, so the distance does not for a while.
  void note_animated_stroke() { stroke_delay_ = kAnimatedStrokeSeconds; }

  bool is_afloat(bool jumped) const {
    return afloat_seconds_ > (jumped ? kFloatSecondsAfterJump : kFloatSeconds);
  }
  bool is_submerged(const Physique& body) const { return depth_ > body.length(kSubmergedDepth); }
  bool is_dry() const { return wetness_ == 0 && depth_ == 0; }
  Name liquid() const { return liquid_; }  // This is the one that it is in, or was last in.
  thud_decider decided_by() const { return decided_by_; }
  float depth() const { return depth_; }
  float wetness() const { return wetness_; }  // This goes from 1, when soaked, to 0.

 private:
  enum class Place : std::uint8_t { kUnknown, kOutside, kInside };

  bool is_held_up(const Physique& body) const;

  Name liquid_ = kNoName;
  float depth_ = 0;
  float entry_speed_ = 0;
  float afloat_seconds_ = 0;
  float until_probe_ = 0;  // This is a share of the way from one probe to the next.
  float until_sound_ = 0;  // This counts down to a stroke, in strokes, or to a drip, in seconds.
  float stroke_delay_ = 0;
  float wetness_ = 0;
  std::uint8_t decided_by_ = THUD_DECIDED_BY_DEFAULT;
  Place place_ = Place::kUnknown;
};

}  // namespace thud::footstep
