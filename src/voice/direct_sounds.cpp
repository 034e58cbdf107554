#include "voice/direct_sounds.hpp"

namespace thud::voice {
namespace {

std::uint64_t key_of(Key id) { return hash_of(THUD_SOURCE_PLAY, id); }

Name name_or_none(const char* text) { return text != nullptr ? name_of(text) : kNoName; }

const bank::Surface& surface_or_default(const bank::Bank& bank, Name name) {
  const bank::Surface* surface = bank.surface(name);
  return surface != nullptr ? *surface : *bank.default_surface;
}

}  // namespace

DirectSounds::DirectSounds(Memory& memory, const thud_config& config, Space space, Voices& voices,
                           Requests& requests)
    : capacity{"sounds played between two updates", "max_sounds", config.max_voices + config.max_sounds},
      space_(space),
      voices_(voices),
      requests_(requests),
      waiting_(memory, capacity.size),
      weakest_(memory, capacity.size),
      lost_(reserved<Waiting>(memory, config.explain ? capacity.size + 1024 : 0)) {}

bool DirectSounds::play(const thud_sound& sound, const bank::Bank& bank, surface::NameTable& names) {
  const Name kind = name_or_none(sound.kind);
  names.unknown.check_walker_type(sound.walker);
  const auto known_name = [&](const char* text) {
    const bank::Surface* surface = names.surface_of(text);
    return surface != nullptr ? surface->name : name_or_none(text);
  };
  const bool keyed = sound.id != THUD_NO_KEY;
  if (keyed) stop(sound.id);
  return admit({keyed ? key_of(sound.id) : ++plays_, known_name(sound.surface), kind, known_name(sound.other),
                name_or_none(sound.walker), sound},
               bank);
}

bool DirectSounds::admit(const Waiting& sound, const bank::Bank& bank) {
  if (capacity.has_room(waiting_.size())) {
    weakest_.invalidate();
    waiting_.add(sound);
    return true;
  }
  const auto rank_of = [&](const Waiting& waiting) {
    const Request request = request_for(waiting, bank);
    return request.sound != nullptr ? requests_.rank_of(request) : Rank();
  };
  const Rank rank = rank_of(sound);
  Waiting& weakest = *weakest_.weakest(waiting_, rank_of);
  const bool is_kept = rank > rank_of(weakest);
  ++capacity.dropped;
  if (lost_.size() < lost_.capacity()) lost_.push_back(is_kept ? weakest : sound);
  if (is_kept) {
    waiting_.remove(weakest);
    waiting_.add(sound);
    weakest_.note_added(sound.key, rank);
  }
  return false;
}

bool DirectSounds::is_playing(Key id) { return voices_.find(key_of(id)) != nullptr; }

void DirectSounds::set(const thud_sound& sound) {
  const std::uint64_t key = key_of(sound.id);
  if (Waiting* waiting = waiting_.size() > 0 ? waiting_.find(key) : nullptr) {
    const bool panned = waiting->sound.panned;
    waiting->sound = sound;
    waiting->sound.panned = panned;
    weakest_.invalidate();
  } else if (Voice* voice = voices_.find(key)) {
    apply(sound, voice->request);
    voice->changed = true;
  }
}

void DirectSounds::stop(Key id) {
  if (Waiting* waiting = waiting_.find(key_of(id))) waiting_.remove(*waiting);
  voices_.stop(key_of(id));
}

void DirectSounds::stop_loops(const bank::Bank& bank) {
  waiting_.remove_if([&](const Waiting& waiting) {
    const bank::KindSound* entry = entry_of(waiting, bank);
    return entry != nullptr && entry->sound->loop;
  });
  voices_.stop_direct_loops();
}

void DirectSounds::release(const bank::Bank& bank) {
  for (const Waiting& waiting : waiting_) {
    const Request request = request_for(waiting, bank);
    if (request.sound == nullptr) {
      requests_.explain(request, "no_sound");
    } else if (request.sound->loop) {
      voices_.keep_loop(request);
    } else if (request.gain == 0 && waiting.sound.gain > 0) {
      requests_.explain(request, "too_slow");
    } else {
      requests_.add(request);
    }
  }
  waiting_.clear();
  for (const Waiting& waiting : lost_) requests_.explain(request_for(waiting, bank), capacity.setting);
  lost_.clear();
}

const bank::KindSound* DirectSounds::entry_of(const Waiting& waiting, const bank::Bank& bank) {
  return surface_or_default(bank, waiting.surface).find(waiting.kind);
}

Request DirectSounds::request_for(const Waiting& waiting, const bank::Bank& bank) const {
  const thud_sound& sound = waiting.sound;
  Request request{.surface = &surface_or_default(bank, waiting.surface),
                  .other = waiting.other != kNoName ? &surface_or_default(bank, waiting.other) : nullptr,
                  .source_type = THUD_SOURCE_PLAY,
                  .source = sound.id,
                  .key = sound.id != THUD_NO_KEY ? waiting.key : 0,
                  .position = sound.position,
                  .panned = sound.panned};
  const bank::KindSound* entry = entry_of(waiting, bank);
  const auto standard = std::ranges::find(kinds::kAll, waiting.kind, &Label::name);
  if (standard != kinds::kAll.end()) request.kind = *standard;
  if (entry == nullptr) return request;

  const bank::WalkerType* walker = bank.walker(waiting.walker);
  request.kind = entry->kind;
  if (request.other != nullptr) request.excitation.partner_hardness = request.other->hardness;
  if (walker != nullptr) request.excitation.footwear = walker->footwear;
  request.has_walkers_weight = walker != nullptr;
  request.excitation.mass = walker != nullptr ? walker->weight : static_cast<float>(sound.mass);
  request.excitation.size = static_cast<float>(sound.size * space_.metres_per_unit);
  request.take(variant_for(*entry->sound, {.other = request.other,
                                           .footwear = request.excitation.footwear,
                                           .speed = sound.speed,
                                           .wet = request.surface->wet}));
  apply(sound, request);
  return request;
}

void DirectSounds::apply(const thud_sound& sound, Request& request) const {
  request.position = sound.position;
  request.velocity = request.carrier_velocity = space_.metres(sound.velocity);
  request.gain = sound.gain;
  request.pitch = sound.pitch;
  request.excitation.speed = sound.speed;
  if (request.has_walkers_weight) request.weigh(request.excitation.mass, bank::WalkerType().weight);
  if (sound.speed < 0) return;
  const bool too_slow = kinds::is_contact(request.kind.name) && sound.speed < request.sound->speed.low;
  request.gain *= too_slow ? 0 : request.sound->gain_at(sound.speed);
  request.pitch *= request.sound->pitch_at(sound.speed);
}

}  // namespace thud::voice
