#include "bank/parse/choose_sounds.hpp"

#include <algorithm>

#include "bank/parse/read_sound.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/physical_keys.hpp"
#include "bank/schema/read_keys.hpp"

namespace thud::bank {
namespace {

std::optional<Label> stand_in_for(Name kind) {
  if (kind == kinds::kLand.name || kind == kinds::kJump.name) return kinds::kStep;
  if (kind == kinds::kSlide.name || kind == kinds::kTyre.name) return kinds::kRoll;
  if (kind == kinds::kRoll.name || kind == kinds::kSkid.name) return kinds::kSlide;
  return std::nullopt;
}

// These are heard between steps, so they must sound like the same shoe on the same floor.
bool goes_with_steps(Name kind) {
  return kind == kinds::kJump.name || kind == kinds::kLand.name || kind == kinds::kScuff.name;
}

bool is_recorded(const Sound* sound) {
  return sound != nullptr && (!sound->clips.empty() || !sound->event.empty());
}

bool is_synthesis_alone(const Sound* sound) {
  return sound != nullptr && sound->synth && !is_recorded(sound);
}

// A surface's tables on either side of its base. When a designer gives a base to a surface that has a
// built-in name, the built-in table comes after that base, and serves only for what the base lacks.
struct AroundBase {
  Tables before;
  Tables after;
};

AroundBase around_base(const Tables& own) {
  AroundBase split;
  for (const Node* table : own)
    (split.before.value("base") == nullptr ? split.before : split.after).append(table);
  return split;
}

class SoundChooser {
 public:
  SoundChooser(Reading& reading, const SurfaceTables& tables) : reading_(reading), tables_(tables) {}

  void choose(Surface& surface, Label kind) {
    if (const Sound* own = own_or_inherited(surface, kind))
      return surface.sounds.push_back({kind, own, false});
    // A borrowed wade would sound of dry ground in water that has only steps.
    if (kind.name == kinds::kWade.name) return;
    const Sound* borrowed = own_or_inherited(*reading_.bank.default_surface, kind);
    if (goes_with_steps(kind.name) && is_synthesis_alone(borrowed)) {
      const Sound* step = own_or_inherited(surface, kinds::kStep);
      if (is_recorded(step)) return surface.sounds.push_back({kind, step, false});
    }
    if (borrowed != nullptr) surface.sounds.push_back({kind, borrowed, true});
  }

 private:
  const Sound* own_or_inherited(const Surface& surface, Label kind) {
    if (const Sound* step = from_recorded_steps(surface, kind)) return step;
    const AroundBase own = around_base(tables_.at(&surface));
    if (const Sound* sound = written_or_stand_in(surface, own.before, kind)) return sound;
    const Sound* inherited = surface.base != nullptr ? own_or_inherited(*surface.base, kind) : nullptr;
    if (inherited == nullptr) return written_or_stand_in(surface, own.after, kind);
    // A surface of another size or shape than its base needs the synthesis worked out for itself.
    const bool reshaped = std::ranges::any_of(rows::kPhysicalKeys,
                                              [&](const KeySpec& key) { return own.before.value(key.name); });
    return inherited->synth && reshaped ? sound_of(surface, inherited->kind) : inherited;
  }

  const Sound* written_or_stand_in(const Surface& surface, const Tables& own, Label kind) {
    if (has_kind(own, kind)) return sound_of(surface, kind);
    const std::optional<Label> stand_in = stand_in_for(kind.name);
    return stand_in && has_kind(own, *stand_in) ? sound_of(surface, *stand_in) : nullptr;
  }

  bool has_kind(const Tables& own, Label kind) const {
    const auto is_liquid = [&] {
      return value_of<bool>(reading_.recipes.with_material(own), synth_keys(), "liquid");
    };
    const bool synthesised = own.value("synth") != nullptr && kinds::is_standard(kind.name) &&
                             (!kinds::needs_liquid(kind.name) || is_liquid());
    return synthesised || !own.named(name_of_path(kind.text)).empty();
  }

  // Recorded steps also play for a jump, a landing or a scuff that would otherwise be synthesised, or would
  // have nothing to play, unless the designer has said what that kind plays.
  const Sound* from_recorded_steps(const Surface& surface, Label kind) {
    if (!goes_with_steps(kind.name)) return nullptr;
    const Sound* step = own_or_inherited(surface, kinds::kStep);
    if (!is_recorded(step)) return nullptr;
    SoundTables tables = tables_of(surface, kind);
    const Tables settings = designers(tables.own);
    const bool has_source =
        std::ranges::any_of(settings, [](const Node* table) { return names_a_source(*table); });
    const Tables for_kind = designers(reading_.roots.inside("kinds").named(name_of_path(kind.text)));
    if (has_source || (!for_kind.empty() && names_a_source(for_kind.front()))) return nullptr;
    if (settings.empty()) return tables.surface_keys.value("synth") != nullptr ? step : nullptr;
    tables.own = settings;
    tables.own.append(tables_of(surface, kinds::kStep).own);
    return read_once(tables);
  }

  static Tables designers(const Tables& tables) {
    Tables own;
    for (const Node* table : tables) {
      if (!table->built_in) own.append(table);
    }
    return own;
  }

  SoundTables tables_of(const Surface& surface, Label kind) const {
    SoundTables tables{surface, with_bases(tables_, surface), kind};
    for (const Node* holder : tables.surface_keys) {
      const Node* table = holder->find_table(name_of_path(kind.text));
      tables.own.append(table);
      if ((table != nullptr && names_a_source(*table)) || holder->find("synth") != nullptr) break;
    }
    return tables;
  }

  const Sound* sound_of(const Surface& surface, Label kind) { return read_once(tables_of(surface, kind)); }

  const Sound* read_once(const SoundTables& tables) {
    const Sound*& sound = sounds_[{&tables.surface, tables.kind.name}];
    if (sound == nullptr) sound = &read_sound(reading_, tables);
    return sound;
  }

  Reading& reading_;
  const SurfaceTables& tables_;
  std::map<std::pair<const Surface*, Name>, const Sound*> sounds_;
};

}  // namespace

Tables with_bases(const SurfaceTables& tables, const Surface& surface) {
  Tables keys;
  Tables last;
  std::size_t depth = 0;
  for (const Surface* above = &surface; above != nullptr && depth++ <= kMaxBases; above = above->base) {
    AroundBase own = around_base(tables.at(above));
    keys.append(own.before);
    own.after.append(last);
    last = own.after;
  }
  keys.append(last);
  return keys;
}

void choose_sounds(Reading& reading, const SurfaceTables& tables, std::span<const Label> kinds) {
  SoundChooser chooser(reading, tables);
  for (Surface& surface : reading.bank.surfaces) {
    for (const Label& kind : kinds) chooser.choose(surface, kind);
    for (const KindSound& entry : surface.sounds)
      reading.bank.kinds.try_emplace(entry.kind.name, entry.kind.text);
  }
}

}  // namespace thud::bank
