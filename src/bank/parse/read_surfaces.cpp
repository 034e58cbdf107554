// Surfaces: their bases, their mappings, and which sound each plays for each kind.
#include <algorithm>
#include <limits>
#include <map>
#include <span>

#include "bank/parse/read_sound.hpp"
#include "bank/parse/spelling.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/physical_keys.hpp"
#include "bank/schema/read_keys.hpp"

namespace thud::bank {
namespace {

constexpr std::size_t kMaxKinds = 256;
constexpr std::size_t kMaxBases = 32;

std::optional<Label> stand_in_for(Name kind) {
  if (kind == kinds::kLand.name || kind == kinds::kJump.name) return kinds::kStep;
  if (kind == kinds::kSlide.name) return kinds::kRoll;
  if (kind == kinds::kRoll.name) return kinds::kSlide;
  if (kind == kinds::kTyre.name) return kinds::kRoll;
  if (kind == kinds::kSkid.name) return kinds::kSlide;
  return std::nullopt;
}

class SurfaceReader {
 public:
  explicit SurfaceReader(Reading& reading) : reading_(reading), bank_(reading.bank) {}

  void read() {
    const Tables all = reading_.roots.inside("surfaces");
    for (const Node* entry : all.entries()) add(*entry, all.named(name_of_path(entry->key)));
    if (bank_.surfaces.empty()) {
      if (reading_.report.failed()) return;
      reading_.report.error(reading_.roots.front(),
                            "the bank has no surface; add [surfaces.NAME.step], or built_in = true");
      return;
    }
    const Node* chosen = reading_.roots.find("default_surface");
    bank_.default_surface = chosen != nullptr ? named_by(*chosen) : nullptr;
    if (bank_.default_surface == nullptr) bank_.default_surface = &bank_.surfaces.front();

    for (Surface& surface : bank_.surfaces) link_base(surface);
    for (Surface& surface : bank_.surfaces) read_settings(surface);
    for (const Node* root : reading_.roots) read_mappings(*root);
    for (Surface& surface : bank_.surfaces) read_sounds(surface);
    find_slowest();
  }

 private:
  void add(const Node& entry, const Tables& tables) {
    Surface& surface = bank_.surfaces.emplace_back(Surface{.text = entry.key, .name = name_of(entry.key)});
    bank_.surfaces_by_name[surface.name] = &surface;
    tables_[&surface] = tables;
    for (const Node* kind : tables.entries()) add_kind(*kind);
  }

  void add_kind(const Node& table) {
    const Name name = name_of(table.key);
    if (kinds::is_standard(name) || bank_.kinds.contains(name)) return;
    if (kinds_.size() == kMaxKinds) {
      reading_.report.error(table, "the bank has more than the limit of 256 kinds of sound; remove some");
      return;
    }
    kinds_.push_back({name, (bank_.kinds[name] = table.key).c_str()});
    std::vector<std::string_view> standard;
    standard.reserve(kinds::kAll.size());
    for (const Label& kind : kinds::kAll) standard.emplace_back(kind.text);
    if (const std::string_view meant = likely_meant(table.key, standard); !meant.empty()) {
      reading_.report.warn(table, in_quotes(table.key) +
                                      " is a kind of your own, which only the game's code plays; " +
                                      "did you mean " + in_quotes(meant) + "?");
    }
  }

  const Surface* named_by(const Node& name) const {
    if (name.type != Node::Type::kText) return nullptr;
    if (const Surface* surface = bank_.surface(name_of(name.text))) return surface;
    std::vector<std::string_view> names;
    names.reserve(bank_.surfaces.size());
    for (const Surface& surface : bank_.surfaces) names.emplace_back(surface.text);
    reading_.report.error(
        name, "there is no surface " + in_quotes(name.text) + "; " + suggestion(name.text, names));
    return nullptr;
  }

  void link_base(Surface& surface) const {
    const Node* name = tables_.at(&surface).find("base");
    const Surface* base = name != nullptr ? named_by(*name) : nullptr;
    std::string route = surface.text;
    std::size_t depth = 0;
    for (const Surface* above = base; above != nullptr; above = above->base) {
      route += " -> " + above->text;
      if (above == &surface) {
        reading_.report.error(*name, "\"base\" makes a cycle: " + route + "; remove one of them");
        return;
      }
      if (++depth > kMaxBases) break;
    }
    surface.base = base;
  }

  Tables with_bases(const Surface& surface) const {
    Tables keys;
    std::size_t depth = 0;
    for (const Surface* above = &surface; above != nullptr && depth++ <= kMaxBases; above = above->base) {
      keys.append(tables_.at(above));
    }
    return keys;
  }

  void read_settings(Surface& surface) {
    std::size_t depth = 0;
    for (const Surface* above = surface.base; above != nullptr && depth <= kMaxBases; above = above->base)
      ++depth;
    if (depth > kMaxBases) {
      reading_.report.error(*tables_.at(&surface).find("base"),
                            "\"base\" goes deeper than the limit of 32; flatten it");
      surface.base = nullptr;
    }
    Tables keys = with_bases(surface);
    tables_.at(&surface).read("notes", surface.notes);
    read_keys(keys, surface_keys(), surface);
    keys.append(material_of(reading_, keys.find("synth"), std::nullopt));
    surface.hardness = value_of<float>(keys, surface_keys(), "hardness");
  }

  // The user's come before the built-in bank's; among each, exact names and then longer patterns win.
  void read_mappings(const Node& root) {
    std::map<std::pair<std::string_view, Name>, const Node*> owners;
    const std::array firsts{bank_.materials.size(), bank_.terrain_layers.size()};
    for (const Node* entry : Tables{&root}.inside("surfaces").entries()) {
      const Surface* surface = bank_.surface(name_of(entry->key));
      for (const Node& list : entry->children) {
        if (list.type != Node::Type::kArray) continue;
        for (const Node& item : list.children) {
          const Name name = list.key == "voxels" ? static_cast<Name>(item.number) : name_of(item.text);
          const Node* owner = owners.try_emplace({list.key, name}, entry).first->second;
          add_mapping(list.key, item, surface, owner == entry ? nullptr : owner);
        }
      }
    }
    rank_from(bank_.materials, firsts[0]);
    rank_from(bank_.terrain_layers, firsts[1]);
  }

  void add_mapping(std::string_view list, const Node& item, const Surface* surface, const Node* rival) {
    const auto voxel = static_cast<std::uint32_t>(item.number);
    if (rival != nullptr) {
      reading_.report.error(item,
                            (list == "voxels" ? "voxel " + std::to_string(voxel) : in_quotes(item.text)) +
                                " already belongs to " + in_quotes(rival->key) + "; keep it in one surface");
    } else if (list == "voxels") {
      bank_.voxels.emplace(voxel, surface);
    } else {
      (list == "materials" ? bank_.materials : bank_.terrain_layers).push_back({item.text, surface});
    }
  }

  static void rank_from(std::vector<Mapping>& mappings, std::size_t first) {
    std::ranges::stable_sort(std::span(mappings).subspan(first), {}, [](const Mapping& mapping) {
      const auto stars = std::ranges::count(mapping.pattern, '*');
      return std::pair(stars > 0, stars - std::ssize(mapping.pattern));
    });
  }

  void read_sounds(Surface& surface) {
    for (const Label& kind : kinds_) {
      // Borrowed, a wade would sound of dry ground in water that has only steps.
      const Sound* own = inherited(surface, kind);
      const bool borrows = own == nullptr && kind.name != kinds::kWade.name;
      const Sound* sound = borrows ? inherited(*bank_.default_surface, kind) : own;
      if (sound != nullptr) surface.sounds.push_back({kind, sound, borrows});
    }
  }

  // Its own, its own stand-in, or its base's.
  const Sound* inherited(const Surface& surface, Label kind) {
    if (const Sound* sound = written(surface, kind)) return sound;
    const std::optional<Label> stand_in = stand_in_for(kind.name);
    if (const Sound* sound = stand_in ? written(surface, *stand_in) : nullptr) return sound;
    const Sound* sound = surface.base != nullptr ? inherited(*surface.base, kind) : nullptr;
    const Tables& own = tables_.at(&surface);
    const bool reshaped =
        std::ranges::any_of(rows::kPhysicalKeys, [&](const KeySpec& key) { return own.find(key.name); });
    return sound != nullptr && sound->synth && reshaped ? made(surface, sound->kind) : sound;
  }

  const Sound* written(const Surface& surface, Label kind) {
    const Tables& own = tables_.at(&surface);
    const Node* synth = own.find("synth");
    const bool synthesised = synth != nullptr && synth->type == Node::Type::kText &&
                             kinds::is_standard(kind.name) && !kinds::needs_liquid(kind.name);
    return synthesised || !own.named(name_of_path(kind.text)).empty() ? made(surface, kind) : nullptr;
  }

  const Sound* made(const Surface& surface, Label kind) {
    const Sound*& sound = made_[{&surface, kind.name}];
    if (sound != nullptr) return sound;
    bank_.kinds.try_emplace(kind.name, kind.text);
    SoundTables tables{surface, with_bases(surface), kind};
    for (const Node* holder : tables.surface_keys) {
      const Node* table = holder->find_table(name_of_path(kind.text));
      tables.own.append(table);
      if ((table != nullptr && names_a_source(*table)) || holder->find("synth") != nullptr) break;
    }
    return sound = &read_sound(reading_, tables);
  }

  void find_slowest() {
    bank_.slowest_impact = bank_.slowest_loop = std::numeric_limits<float>::max();
    for (const Sound& sound : bank_.sounds) {
      if (sound.silent() || !kinds::is_contact(sound.kind.name)) continue;
      float& slowest = sound.loop ? bank_.slowest_loop : bank_.slowest_impact;
      slowest = std::min(slowest, sound.speed.low);
    }
  }

  Reading& reading_;
  Bank& bank_;
  std::vector<Label> kinds_{kinds::kAll.begin(), kinds::kAll.end()};
  std::map<const Surface*, Tables> tables_;
  std::map<std::pair<const Surface*, Name>, const Sound*> made_;
};

}  // namespace

void read_surfaces(Reading& reading) { SurfaceReader(reading).read(); }

}  // namespace thud::bank
