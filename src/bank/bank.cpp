#include "bank/bank.hpp"

#include <algorithm>

namespace thud::bank {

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
