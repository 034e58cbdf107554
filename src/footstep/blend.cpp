#include "footstep/blend.hpp"

#include <algorithm>

namespace thud::footstep {
namespace {

constexpr float kWholeBlend = 1.05F;  // the weights of clips that play together sum to no more
constexpr float kFullWeight = 0.99F;
constexpr double kLeadLasts = 0.9;    // seconds: a slow step
constexpr double kFastestFoot = 0.1;  // seconds: no foot comes down twice in less

}  // namespace

bool Blend::is_new_step(std::uint32_t foot, float weight, double time, float window, bool biped) {
  const Heard event{time, weight, foot};
  if (weight <= 0) return false;
  const bool repeated = repeats(event, window, biped);
  if (!repeated && is_minor(event)) return false;
  if (!repeated || weight > lead_.weight) {
    lead_ = event;
    ignored_ = 0;
  }
  if (repeated) return false;
  std::shift_right(steps_.begin(), steps_.end(), 1);
  steps_.front() = event;
  return true;
}

bool Blend::repeats(const Heard& event, float window, bool biped) const {
  return std::ranges::any_of(steps_, [&](const Heard& step) {
    const double since = event.time - step.time;
    const bool is_last = &step == steps_.data();
    const bool blended = std::min(event.weight, step.weight) < kFullWeight;
    if (step.foot == event.foot) {
      // With no other foot between, even a late event is of the same step.
      return since < (blended ? window * (is_last ? 2.0 : 1.0) : std::min<double>(window, kFastestFoot));
    }
    // Clips that are half a cycle apart put down opposite feet at once.
    return biped && since < window / 2 && event.weight + step.weight <= kWholeBlend;
  });
}

// A faint clip that is out of step with the one that leads.
bool Blend::is_minor(const Heard& event) {
  if (event.time - lead_.time > kLeadLasts || 2 * event.weight > lead_.weight) return false;
  ignored_ += event.weight;
  return lead_.weight + ignored_ <= kWholeBlend;
}

}  // namespace thud::footstep
