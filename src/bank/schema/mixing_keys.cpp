// The keys of buses and of their ducking.
#include "bank/bus.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/rows.hpp"

namespace thud::bank {
namespace rows {
namespace {

constexpr KeySpec kADuck = table("", duck_keys);

// clang-format off
constexpr std::array kBusKeys{
  number<&Bus::volume_db>("volume_db", kDecibels, 0, "dB", "The level of the bus."),
  flag<&Bus::muted>("mute", false, "Silences the bus and every bus under it."),
  whole<&Bus::max_voices>("max_voices", {0, 1e6}, {0, "no limit"}, "", "How many sounds may play at once on the bus and under it."),
  named("ducks", kADuck, 64, "Other buses, by path, that are turned down while this one sounds."),
};

constexpr std::array kDuckKeys{
  number<&Duck::db>("db", {-120, 0}, -6, "dB", "How far the other bus is turned down."),
  number<&Duck::attack>("attack", {0, 60}, 0.05, "s", "The time that it takes to go down."),
  number<&Duck::release>("release", {0, 60}, 0.5, "s", "The time that it takes to come back."),
};
// clang-format on

}  // namespace
}  // namespace rows

Keys bus_keys() { return rows::kBusKeys; }
Keys duck_keys() { return rows::kDuckKeys; }

}  // namespace thud::bank
