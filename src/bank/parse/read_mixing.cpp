// Buses, their ducking, and snapshots.
#include <algorithm>

#include "bank/parse/reading.hpp"
#include "bank/parse/spelling.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/read_keys.hpp"

namespace thud::bank {
namespace {

constexpr std::size_t kMaxBuses = 1024;

// A bus that only a snapshot or a duck names may be meant for the game's own sounds, but is more often a
// typo, so it is added with a warning.
std::uint32_t known_bus(Reading& reading, const Node& entry) {
  const std::optional<std::uint32_t> bus = reading.bank.bus(name_of_path(entry.key));
  if (bus) return *bus;
  std::vector<std::string_view> paths;
  for (const Bus& known : reading.bank.buses) {
    if (!known.path.empty()) paths.emplace_back(known.path);
  }
  const std::string_view meant = likely_meant(entry.key, paths);
  reading.report.warn(entry, "no sound or [buses] table names the bus " + in_quotes(entry.key) + "; " +
                                 (meant.empty() ? "add it under [buses]" : suggestion(entry.key, paths)));
  return bus_at(reading, entry, entry.key);
}

void read_ducks(Reading& reading, const Node& bus_entry) {
  const Name name = name_of_path(bus_entry.key);
  const Tables all = reading.roots.inside("buses").named(name).inside("ducks");
  for (const Node* entry : all.entries()) {
    const Tables keys = all.named(name_of_path(entry->key));
    Duck duck{.bus = known_bus(reading, *entry)};
    read_keys(keys, duck_keys(), duck);
    reading.bank.buses[reading.bank.bus(name).value_or(0)].ducks.push_back(duck);
  }
}

}  // namespace

std::uint32_t bus_at(Reading& reading, const Node& where, std::string_view path) {
  std::vector<Bus>& buses = reading.bank.buses;
  path = path.substr(0, path.find_last_not_of("/\\") + 1);
  const Name name = name_of_path(path);
  if (const std::optional<std::uint32_t> known = reading.bank.bus(name)) return *known;
  if (path.size() > kMaxNameBytes || buses.size() > kMaxBuses) {
    reading.report.error(
        where, "the bus is past the limit of 1024 buses or 255 bytes of path; use fewer or shorter");
    return 0;
  }
  const std::size_t leaf = path.find_last_of("/\\") + 1;
  const std::uint32_t parent = bus_at(reading, where, path.substr(0, leaf));
  std::string whole = buses[parent].path + (parent == 0 ? "" : "/") + std::string(path.substr(leaf));
  buses.push_back({.path = std::move(whole), .name = name, .parent = parent});
  read_keys({}, bus_keys(), buses.back());
  return static_cast<std::uint32_t>(buses.size() - 1);
}

void read_buses(Reading& reading) {
  read_keys({}, bus_keys(), reading.bank.buses.emplace_back());
  const Tables all = reading.roots.inside("buses");
  for (const Node* entry : all.entries()) {
    const Tables keys = all.named(name_of_path(entry->key));
    const std::uint32_t index = bus_at(reading, *entry, entry->key);
    read_keys(keys, bus_keys(), reading.bank.buses[index]);
  }
}

void read_snapshots(Reading& reading) {
  for (const Node* entry : reading.roots.inside("buses").entries()) read_ducks(reading, *entry);
  for (const Node* entry : reading.roots.inside("snapshots").entries()) {
    Snapshot snapshot{.text = entry->key, .name = name_of(entry->key)};
    for (const Node& level : entry->children) {
      if (level.type != Node::Type::kNumber) continue;
      snapshot.bus_db.emplace_back(known_bus(reading, level), static_cast<float>(level.number));
    }
    reading.bank.snapshots.push_back(std::move(snapshot));
  }
}

}  // namespace thud::bank
