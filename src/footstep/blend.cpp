#include "footstep/blend.hpp"

#include <algorithm>

namespace thud::footstep {

bool Blend::is_new_step(std::uint32_t foot, float weight, float seconds, const Physique& body) {
  lead_.age += seconds;
  for (Event& step : steps_) step.age += seconds;
  if (weight <= 0) return false;
  const Event event{0, weight, foot};
  const bool repeated = repeats_a_step(event, body);
  if (!repeated && is_from_minor_clip(event, body)) return false;
  if (!repeated || weight > lead_.weight) {
    lead_ = event;
    ignored_weight_ = 0;
  }
  if (repeated) return false;
  std::shift_right(steps_.begin(), steps_.end(), 1);
  steps_.front() = event;
  return true;
}

bool Blend::repeats_a_step(const Event& event, const Physique& body) const {
  const float window = body.type.blend_time;
  return std::ranges::any_of(steps_, [&](const Event& step) {
    // Two clips that are half a cycle apart put down opposite feet at once.
    if (step.foot != event.foot)
      return body.type.feet <= 2 && step.age < window / 2 && event.weight + step.weight <= kWholeBlend;
    if (std::min(event.weight, step.weight) >= kFullWeight)
      return step.age < std::min(window, kQuickestFoot * body.sprinting_step_seconds());
    // If no other foot has come down since, even a late event belongs to the same step.
    return step.age < (&step == steps_.data() ? 2 * window : window);
  });
}

// A faint clip that is out of step with the leading one is not heard.
bool Blend::is_from_minor_clip(const Event& event, const Physique& body) {
  if (lead_.age > kLeadingSteps * body.walking_step_seconds() || 2 * event.weight > lead_.weight)
    return false;
  ignored_weight_ += event.weight;
  return lead_.weight + ignored_weight_ <= kWholeBlend;
}

}  // namespace thud::footstep
