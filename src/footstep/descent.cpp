#include "footstep/descent.hpp"

#include <utility>

namespace thud::footstep {

void Descent::walk(const Move& move) {
  run_ += move.run;
  fall_ -= move.rise;
}

void Descent::take_off(bool jumped, const Physique& body) {
  hopping_ = !jumped && last_hop_seconds_ > 0 && run_ < body.length(kLongestTread);
  if (!jumped) held_speed_ = 0;
}

Descent::Verdict Descent::touch_down(const Touchdown& touchdown, bool running, const Physique& body) {
  const bool continues =
      std::exchange(hopping_, false) && touchdown.seconds <= kHopVariation * last_hop_seconds_;
  const bool is_stair = touchdown.drop <= body.length(kStairDrop);
  const bool is_walkable =
      touchdown.descent <= kSteepestWalk * touchdown.run && touchdown.seconds <= kLongestHop;
  const bool is_hop = running && (is_stair || is_walkable);
  run_ = fall_ = 0;
  last_hop_seconds_ = is_hop ? touchdown.seconds : 0;
  if (!is_hop) return Verdict::kLanding;
  if (continues) return Verdict::kStride;
  // A slow landing sounds as a step in any case, so there is nothing to wait for.
  if (touchdown.speed < body.scale * body.type.land_speed.low)
    return touchdown.seconds < kStumbleSeconds ? Verdict::kStride : Verdict::kLanding;
  if (is_stair) return Verdict::kStride;
  held_speed_ = touchdown.speed;
  held_slope_ = touchdown.descent / touchdown.run;
  held_seconds_ = 0;
  return Verdict::kUndecided;
}

std::optional<float> Descent::settle(float seconds, const Physique& body) {
  if (!is_undecided()) return std::nullopt;
  if (fall_ > body.length(kLeastMove) && fall_ >= kHillShare * held_slope_ * run_) held_speed_ = 0;
  held_seconds_ += seconds;
  if (!is_undecided() || held_seconds_ < kTouchdownWait) return std::nullopt;
  return std::exchange(held_speed_, 0.0F);
}

}  // namespace thud::footstep
