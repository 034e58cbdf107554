#include "voice/earshot.hpp"

#include <limits>

#include "voice/request.hpp"

namespace thud::voice {
namespace {

// An inverse curve needs a distance above zero at which it is at full level, in metres.
constexpr float kLeastReferenceDistance = 0.1F;

// The priority of a walker's sounds when the bank does not say.
constexpr int kUsualFootstepPriority = 70;

Earshot::Family family_of(const bank::Sound& sound) {
  if (sound.loop) return Earshot::Family::kLoops;
  return kinds::is_footwork(sound.kind.name) ? Earshot::Family::kFootsteps : Earshot::Family::kImpacts;
}

}  // namespace

float distance_gain(Range range, bank::Falloff falloff, float distance) {
  if (distance <= range.low) return 1;
  if (distance >= range.high) return 0;
  if (falloff == bank::Falloff::kNone) return 1;
  if (falloff == bank::Falloff::kLinear) return 1 - range.fraction(distance);
  const float reference = std::max(range.low, std::min(kLeastReferenceDistance, range.high / 2));
  float here = std::min(reference / distance, 1.0F);
  float at_far_end = reference / range.high;
  if (falloff == bank::Falloff::kInverseSquare) {
    here *= here;
    at_far_end *= at_far_end;
  }
  // The curve is lowered so that it reaches 0, and a sound that leaves its range is not cut off.
  return at_far_end < 1 ? (here - at_far_end) / (1 - at_far_end) : 1;
}

void Earshot::set_bank(const bank::Bank& bank) {
  bank_ = &bank;
  reach_.fill({std::numeric_limits<float>::max(), 0});
  for (const bank::Sound& sound : bank.sounds) {
    for (const Family family : {family_of(sound), Family::kAny}) {
      Range& reach = reach_[static_cast<std::size_t>(family)];
      reach = {std::min(reach.low, sound.distance.low), std::max(reach.high, sound.distance.high)};
    }
  }
  // A family that the bank lacks is played by stand-ins from the others.
  for (Range& reach : reach_) {
    if (reach.low > reach.high) reach = reach_[static_cast<std::size_t>(Family::kAny)];
  }
}

void Earshot::set_listeners(std::span<const Pos> positions) {
  std::ranges::copy(positions, listeners_.begin());
  listener_count_ = static_cast<std::uint32_t>(positions.size());
  has_listeners_ = true;
}

Rank Earshot::rank(Family family, Pos position, float loudness, Key source) const {
  float gain = has_listeners_ ? 0 : 1;
  for (const Pos& listener : std::span(listeners_).first(listener_count_)) {
    const float distance = length(space_.between(listener, position));
    gain = std::max(
        gain, distance_gain(reach_[static_cast<std::size_t>(family)], bank::Falloff::kInverse, distance));
  }
  return {loudness * gain, loudness, position, source};
}

Rank Earshot::rank_walker(Name type, Pos position, Key walker) const {
  const bank::WalkerType* named = type != kNoName ? bank_->walker(type) : nullptr;
  const bank::WalkerType& known = named != nullptr ? *named : bank_->walkers.front();
  const float loudness = std::max(known.gain.low, known.gain.high) *
                         size_gain(known.weight, bank::kReferenceWeight) *
                         priority_gain(known.priority.value_or(kUsualFootstepPriority));
  if (known.first_person) return {loudness, loudness, position, walker};
  return rank(Family::kFootsteps, position, loudness, walker);
}

}  // namespace thud::voice
