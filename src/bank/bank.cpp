#include "bank/bank.hpp"

#include <algorithm>

namespace thud::bank {
namespace {

const Variant* nearest_against(const Sound& sound, const Surface* other) {
  for (; other != nullptr; other = other->base) {
    for (const Variant& variant : sound.variants) {
      if (variant.when == Variant::When::kAgainst && variant.name == other->name) return &variant;
    }
  }
  return nullptr;
}

bool applies(const Variant& variant, const Circumstances& now) {
  switch (variant.when) {
    case Variant::When::kSoft:
      return now.other != nullptr && now.other->hardness < kSoftBelow;
    case Variant::When::kFootwear:
      return variant.name == now.footwear;
    case Variant::When::kStance:
      return variant.stance == now.stance;
    case Variant::When::kFromSpeed:
      return now.speed >= variant.speed;
    default:
      return false;
  }
}

}  // namespace

const Sound& variant_for(const Sound& sound, const Circumstances& now) {
  if (const Variant* against = nearest_against(sound, now.other)) return variant_for(*against->sound, now);
  for (const Variant& variant : sound.variants) {
    if (applies(variant, now)) return variant_for(*variant.sound, now);
  }
  return sound;
}

const Surface* Bank::surface(Name name) const {
  const auto found = surfaces_by_name.find(name);
  return found != surfaces_by_name.end() ? found->second : nullptr;
}

const Surface* Bank::surface_of_voxel(std::uint32_t type) const {
  const auto found = voxels.find(type);
  return found != voxels.end() ? found->second : nullptr;
}

const WalkerType* Bank::walker(Name name) const {
  const auto found = std::ranges::find(walkers, name, &WalkerType::name);
  return found != walkers.end() ? &*found : nullptr;
}

std::optional<std::uint32_t> Bank::bus(Name path) const {
  const auto found = std::ranges::find(buses, path, &Bus::name);
  if (found == buses.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - buses.begin());
}

}  // namespace thud::bank
