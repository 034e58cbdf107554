#include "analysis/coverage.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "commands/banks.hpp"
#include "messages.hpp"
#include "thud/traces.h"

namespace thud::cli {
namespace {

using SurfaceEntries = std::map<thud_name, thud_surface_entry>;

std::vector<thud_surface_entry> surface_entries_of(const thud_bank* bank) {
  std::vector<thud_surface_entry> surfaces;
  thud_surface_entry entry{.struct_size = sizeof entry};
  while (thud_bank_surface(bank, static_cast<std::uint32_t>(surfaces.size()), &entry) == THUD_OK)
    surfaces.push_back(entry);
  return surfaces;
}

bool is_same_name(const char* a, const char* b) {
  return thud_name_from_string(a) == thud_name_from_string(b);
}

void add_kinds_of(const thud_bank* bank, std::vector<std::string>& kinds) {
  // The surface with the most kinds has them in their usual order.
  std::vector<thud_surface_entry> surfaces = surface_entries_of(bank);
  std::ranges::stable_sort(surfaces, std::greater(), &thud_surface_entry::kind_count);
  for (const thud_surface_entry& surface : surfaces) {
    for (const char* kind : std::span(surface.kinds, surface.kind_count)) {
      const auto is_it = [&](const std::string& known) { return is_same_name(known.c_str(), kind); };
      if (std::ranges::none_of(kinds, is_it)) kinds.emplace_back(kind);
    }
  }
}

// A bank lists a sound's variants and layers right after it.
std::uint32_t variants_after(const thud_bank* bank, std::uint32_t index) {
  std::uint32_t count = 0;
  thud_sound_entry next{.struct_size = sizeof next};
  while (thud_bank_sound(bank, ++index, &next) == THUD_OK && next.is_variant) {
    const std::string_view name = next.name;
    if (name.find('+') == std::string_view::npos && name.find(".layers.") == std::string_view::npos) ++count;
  }
  return count;
}

Origin origin_of(const thud_sound_entry& sound, const thud_surface_entry& surface, const char* kind,
                 const SurfaceEntries& surfaces) {
  if (is_same_name(sound.surface, surface.name))
    return is_same_name(sound.kind, kind) ? Origin::kOwn : Origin::kStandIn;
  for (const char* base = surface.base; base[0] != '\0';
       base = surfaces.at(thud_name_from_string(base)).base) {
    if (is_same_name(base, sound.surface)) return Origin::kBase;
  }
  return Origin::kDefaultSurface;
}

Covered covered(const thud_bank* bank, const thud_surface_entry& surface, const std::string& kind,
                const SurfaceEntries& surfaces) {
  for (std::uint32_t i = 0; i < surface.kind_count; ++i) {
    if (!is_same_name(surface.kinds[i], kind.c_str())) continue;
    thud_sound_entry sound{.struct_size = sizeof sound};
    thud_bank_sound(bank, surface.sounds[i], &sound);
    return {surface.name,
            kind,
            origin_of(sound, surface, kind.c_str(), surfaces),
            sound.name,
            sound.clip_count,
            sound.synthesised,
            sound.event,
            variants_after(bank, surface.sounds[i])};
  }
  return {surface.name, kind};
}

// A sound that is out of earshot gives only a noise cue, and a layer of the ground only a play.
struct TimesAsked {
  std::uint64_t noises = 0;
  std::uint64_t plays = 0;
  std::uint64_t without_sound = 0;
  std::uint64_t without_surface = 0;

  void count(const thud_cue& cue) {
    const bool has_no_sound = cue.op == THUD_CUE_DROP && cue.why == std::string_view("no_sound");
    // A loop sends its noise again and again.
    const bool is_new_noise = cue.op == THUD_CUE_NOISE && !cue.loop;
    noises += is_new_noise ? 1 : 0;
    plays += cue.op == THUD_CUE_PLAY ? 1 : 0;
    without_sound += has_no_sound ? 1 : 0;
    without_surface += is_new_noise && cue.decided_by == THUD_DECIDED_BY_DEFAULT ? 1 : 0;
  }

  std::uint64_t total() const { return std::max(noises, plays) + without_sound; }
};

void keep_unknown_name(void* gaps, const thud_message* message) {
  if (!std::string_view(message->text).starts_with("unknown ")) return log_warnings(nullptr, message);
  std::vector<std::string>& names = static_cast<Gaps*>(gaps)->unknown_names;
  if (std::ranges::count(names, message->text) == 0) names.emplace_back(message->text);
}

std::map<std::pair<thud_name, thud_name>, TimesAsked> replay(const thud_bank* bank, const std::string& trace,
                                                             Gaps& gaps) {
  Config config;
  config.bank = bank;
  config.mixer = false;
  config.explain = true;
  config.log = keep_unknown_name;
  config.log_user = &gaps;
  thud_replay* opened = nullptr;
  thud_error error{};
  require_ok(thud_replay_open(trace.c_str(), &config, &opened, &error), error);
  const std::unique_ptr<thud_replay, decltype(&thud_replay_close)> owner(opened, thud_replay_close);

  std::map<std::pair<thud_name, thud_name>, TimesAsked> asked;
  for (thud_replay_frame frame{.struct_size = sizeof frame};;) {
    require_ok(thud_replay_next(opened, &frame, &error), error);
    if (frame.ended) return asked;
    for (const thud_cue& cue : Cues(thud_replay_engine(opened)))
      asked[{cue.surface_name, cue.kind_name}].count(cue);
  }
}

}  // namespace

std::vector<Covered> coverage_of(const thud_bank* bank) {
  std::vector<std::string> kinds;
  add_kinds_of(load_bank("").get(), kinds);
  add_kinds_of(bank, kinds);
  const std::vector<thud_surface_entry> in_order = surface_entries_of(bank);
  SurfaceEntries by_name;
  for (const thud_surface_entry& surface : in_order) by_name[thud_name_from_string(surface.name)] = surface;

  std::vector<Covered> coverage;
  for (const thud_surface_entry& surface : in_order) {
    for (const std::string& kind : kinds) coverage.push_back(covered(bank, surface, kind, by_name));
  }
  return coverage;
}

Gaps gaps_in(const thud_bank* bank, const std::vector<Covered>& coverage, const std::string& trace) {
  Gaps gaps;
  const auto asked = replay(bank, trace, gaps);
  // In a bank of recordings, synthesis stands where a recording is missing.
  const bool has_recordings = thud_bank_count(bank, THUD_BANK_CLIPS) > 0;
  for (const Covered& entry : coverage) {
    const auto found =
        asked.find({thud_name_from_string(entry.surface.c_str()), thud_name_from_string(entry.kind.c_str())});
    if (found == asked.end() || found->second.total() == 0) continue;
    gaps.without_surface += found->second.without_surface;
    const bool is_of_its_kind =
        is_same_name(entry.sound.substr(entry.sound.rfind('.') + 1).c_str(), entry.kind.c_str());
    const bool is_meant_for_it =
        entry.origin == Origin::kOwn || (entry.origin == Origin::kBase && is_of_its_kind);
    const bool lacks_recording = has_recordings && entry.synthesised && entry.clips == 0;
    if (!is_meant_for_it || lacks_recording) gaps.sounds.push_back({entry, found->second.total()});
  }
  std::ranges::stable_sort(gaps.sounds, std::greater(), &Gaps::Asked::times);
  return gaps;
}

}  // namespace thud::cli
