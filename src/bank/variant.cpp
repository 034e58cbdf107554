#include "bank/variant.hpp"

#include "bank/surface.hpp"

namespace thud::bank {
namespace {

// Of a sound's `against` variants, only the one for the partner's nearest base applies.
bool is_nearest_partner(const Sound& sound, const Variant& variant, const Surface* other) {
  for (; other != nullptr; other = other->base) {
    if (other->name == variant.condition.value) return true;
    for (const Variant& rival : sound.variants) {
      if (rival.condition.axis == Condition::Axis::kAgainst && rival.condition.value == other->name)
        return false;
    }
  }
  return false;
}

// This is tested first, so that a sound with many partners is not searched once for each of them.
bool has_base(const Surface* surface, Name name) {
  while (surface != nullptr && surface->name != name) surface = surface->base;
  return surface != nullptr;
}

bool applies(const Sound& sound, const Variant& variant, const Circumstances& now) {
  using enum Condition::Axis;
  const Condition& condition = variant.condition;
  switch (condition.axis) {
    case kAgainst:
      return has_base(now.other, condition.value) && is_nearest_partner(sound, variant, now.other);
    case kSoft:
      return now.other != nullptr && now.other->hardness < kSoftBelow;
    case kWet:
      return now.wet || (now.other != nullptr && now.other->wet);
    case kFootwear:
      return condition.value == now.footwear;
    case kStance:
      return condition.value == static_cast<std::uint64_t>(now.stance);
    case kStrength:
      return now.speed >= condition.from_speed;
    default:
      return now.foot >= 0 && condition.value == static_cast<std::uint64_t>(now.foot % 2);
  }
}

}  // namespace

const Sound& variant_for(const Sound& sound, const Circumstances& now) {
  for (const Variant& variant : sound.variants) {
    if (applies(sound, variant, now)) return variant_for(*variant.sound, now);
  }
  return sound;
}

}  // namespace thud::bank
