// Walker types.
#include "bank/parse/reading.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/read_keys.hpp"

namespace thud::bank {
namespace {

constexpr const char* kDefaultWalker = "default";

WalkerType read_walker(Reading& reading, const std::string& text) {
  const Tables all = reading.roots.inside("walkers");
  Tables keys = all.named(name_of_path(text));
  keys.append(all.named(name_of(kDefaultWalker)));
  WalkerType type{.text = text, .name = name_of(text)};
  read_keys(keys, walker_keys(), type);
  if (std::string path; keys.read("bus", path)) type.bus = bus_at(reading, *keys.find("bus"), path);
  return type;
}

}  // namespace

void read_walkers(Reading& reading) {
  reading.bank.walkers.push_back(read_walker(reading, kDefaultWalker));
  for (const Node* entry : reading.roots.inside("walkers").entries()) {
    if (name_of(entry->key) == name_of(kDefaultWalker)) continue;
    reading.bank.walkers.push_back(read_walker(reading, entry->key));
  }
}

}  // namespace thud::bank
