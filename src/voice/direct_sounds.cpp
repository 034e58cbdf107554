#include "voice/direct_sounds.hpp"

#include "base/failure.hpp"

namespace thud::voice {
namespace {

std::uint64_t key_of(Key id) { return hash_of(THUD_SOURCE_PLAY, id); }

Name name_or_none(const char* text) { return text != nullptr ? name_of(text) : kNoName; }

const bank::Surface& surface_or_default(const bank::Bank& bank, Name name) {
  const bank::Surface* surface = bank.surface(name);
  return surface != nullptr ? *surface : *bank.default_surface;
}

}  // namespace

bool DirectSounds::play(const thud_sound& sound, const bank::Bank& bank, surface::Words& words) {
  const Name kind = name_or_none(sound.kind);
  if (!bank.has_kind(kind) && !kinds::is_footwork(kind) && !kinds::is_contact(kind)) {
    throw Failure(THUD_ERROR_NOT_FOUND, "the bank has no kind of sound \"%.255s\"; add it to a surface",
                  sound.kind);
  }
  const auto known_name = [&](const char* text) {
    const bank::Surface* surface = words.surface_of(text);
    return surface != nullptr ? surface->name : name_or_none(text);
  };
  const bool keyed = sound.id != THUD_NO_KEY;
  if (keyed) stop(sound.id);
  if (!capacity.admits(waiting_.size())) return false;
  ++plays_;
  waiting_.add({keyed ? key_of(sound.id) : plays_, plays_, known_name(sound.surface), kind,
                known_name(sound.other), name_or_none(sound.walker), sound});
  return true;
}

void DirectSounds::set(const thud_sound& sound) {
  if (Waiting* waiting = waiting_.find(key_of(sound.id))) {
    const bool panned = waiting->sound.panned;
    waiting->sound = sound;
    waiting->sound.panned = panned;
  } else if (voice::Voice* voice = voices_.find(key_of(sound.id))) {
    apply(sound, voice->request);
    voice->changed = true;
  }
}

void DirectSounds::stop(Key id) {
  if (Waiting* waiting = waiting_.find(key_of(id))) waiting_.remove(*waiting);
  if (voice::Voice* voice = voices_.find(key_of(id))) voices_.stop(*voice);
}

void DirectSounds::stop_loops(const bank::Bank& bank) {
  waiting_.remove_if([&](const Waiting& waiting) {
    const bank::KindSound* entry = entry_of(waiting, bank);
    return entry != nullptr && entry->sound->loop;
  });
  voices_.stop_direct_loops();
}

void DirectSounds::release(const bank::Bank& bank, double time, voice::Requests& requests) {
  for (const Waiting& waiting : waiting_) {
    voice::Request request = request_for(waiting, bank);
    request.time = time;
    if (request.sound == nullptr) {
      requests.explain(request, "no_sound");
    } else if (!request.sound->loop && request.gain == 0 && waiting.sound.gain > 0) {
      requests.explain(request, "too_slow");
    } else {
      requests.add(request);
    }
  }
  waiting_.remove_if([](const Waiting& /*waiting*/) { return true; });
}

const bank::KindSound* DirectSounds::entry_of(const Waiting& waiting, const bank::Bank& bank) {
  return surface_or_default(bank, waiting.surface).find(waiting.kind);
}

voice::Request DirectSounds::request_for(const Waiting& waiting, const bank::Bank& bank) const {
  const thud_sound& sound = waiting.sound;
  voice::Request request{
      .surface = &surface_or_default(bank, waiting.surface),
      .other = waiting.other != kNoName ? &surface_or_default(bank, waiting.other) : nullptr,
      .source_type = THUD_SOURCE_PLAY,
      .source = sound.id,
      .key = sound.id != THUD_NO_KEY ? waiting.key : 0,
      .position = sound.position,
      .excitation = {.seed = waiting.order},
      .panned = sound.panned};
  const bank::KindSound* entry = entry_of(waiting, bank);
  const auto* standard = std::ranges::find(kinds::kAll, waiting.kind, &Label::name);
  if (standard != kinds::kAll.end()) request.kind = *standard;
  if (entry == nullptr) return request;

  const bank::WalkerType* walker = bank.walker(waiting.walker);
  request.kind = entry->kind;
  if (request.other != nullptr) request.excitation.partner_hardness = request.other->hardness;
  if (walker != nullptr) request.excitation.footwear = walker->footwear;
  if (walker != nullptr) request.excitation.mass = walker->weight;
  request.take(variant_for(*entry->sound,
                           {request.other, request.excitation.footwear, THUD_STANCE_UPRIGHT, sound.speed}));
  apply(sound, request);
  return request;
}

void DirectSounds::apply(const thud_sound& sound, voice::Request& request) const {
  request.position = sound.position;
  request.velocity = space_.metres(sound.velocity);
  request.gain = sound.gain;
  request.pitch = sound.pitch;
  request.excitation.speed = sound.speed;
  request.weigh(request.excitation.mass, bank::WalkerType().weight);
  if (sound.speed < 0) return;
  const bool too_slow = kinds::is_contact(request.kind.name) && sound.speed < request.sound->speed.low;
  request.gain *= too_slow ? 0 : request.sound->gain_at(sound.speed);
  request.pitch *= request.sound->pitch_at(sound.speed);
}

}  // namespace thud::voice
