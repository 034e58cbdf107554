#include "voice/voices.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace thud::voice {
namespace {

// Seconds.
constexpr float kStealFade = 0.015F;
constexpr float kStopFade = 0.1F;
constexpr float kReturnFade = 0.05F;
constexpr double kNoiseEvery = 0.25;

constexpr int kIrresistible = 1000;  // the priority of a restart
constexpr float kComeback =
    1.5F;  // how much more audible a waiting loop must be, so that two never take turns

std::uint64_t stream_of(const voice::Request& request) {
  // The game's own plays are one source, whatever keys it gives them.
  return hash_of(request.source_type, request.source_type == THUD_SOURCE_PLAY ? 0 : request.source);
}

double length_of(const bank::Sound& sound, const bank::Clip* clip) {
  const double made =
      std::max<double>(clip != nullptr ? clip->pcm.seconds() : 0, sound.synth ? sound.synth->seconds : 0);
  return made > 0 ? made : sound.duration;
}

}  // namespace

Voices::Voices(Memory& memory, const thud_config& config, Buses& buses, const Hearing& hearing, CueList& cues,
               Output* output)
    : capacity{"voices", "max_voices", config.max_voices},
      waiting_capacity{"waiting loops", "max_loops", config.max_loops},
      seed_(config.seed),
      explain_(config.explain),
      buses_(buses),
      hearing_(hearing),
      cues_(cues),
      output_(output),
      pool_(memory, config.max_voices + config.max_loops + 1),
      chooser_(memory, std::max(256U, 4 * config.max_walkers)),
      candidates_(reserved<Candidate>(
          memory, 2 * std::size_t{config.max_voices + config.max_loops} + config.max_sounds)),
      holders_(reserved<std::uint64_t>(memory, 2 * std::size_t{config.max_voices} + 1)),
      victims_(reserved<Rank>(memory, config.max_voices)) {}

void Voices::set_bank(const bank::Bank& bank, std::uint32_t generation) {
  for (Voice& voice : pool_) {
    voice.request.bus = bank.bus(bank_->buses[voice.request.bus].name).value_or(0);
    if (voice.id != 0) buses_.count_voice(voice.request.bus, 1);
  }
  bank_ = &bank;
  generation_ = generation;
}

bool Voices::uses_bank(std::uint32_t generation) const {
  return std::ranges::any_of(pool_, [&](const Voice& voice) { return voice.bank == generation; });
}

void Voices::stop(Voice& voice) {
  Voice stopping = voice;
  stopping.key = ++last_key_;  // its own is free for a new sound at once
  stopping.stopping = true;
  pool_.remove(voice);
  pool_.add(stopping);
}

void Voices::stop_direct_loops() {
  for (Voice& voice : pool_) voice.stopping |= voice.loops() && voice.request.source_type == THUD_SOURCE_PLAY;
}

void Voices::finish(std::uint64_t id) {
  const auto found = std::ranges::find(pool_, id, &Voice::id);
  if (id == 0 || found == pool_.end()) return;
  if (found->loops() && found->request.source_type != THUD_SOURCE_PLAY) return;  // its contact goes on
  if (output_ != nullptr) output_->stop(*found, frame_.audio_start, kStopFade);
  release(*found);
  pool_.remove(*found);
}

void Voices::begin_update(const Step& frame, float pitch, bool suspended) {
  frame_ = frame;
  pitch_ = pitch;
  suspended_ = suspended;
  candidates_.clear();
  holders_.clear();
  refusals_ = {};
  victims_ranked_ = false;
  pool_.remove_if([&](Voice& voice) {
    age(voice, frame.audio_start);
    voice.listed = voice.request.source_type == THUD_SOURCE_PLAY || !voice.loops();
    if (voice.loops() && voice.listed && voice.bank != generation_ && !voice.stopping) {
      silence(voice, frame.audio_start, kStopFade);
      voice.stopping = !voice.request.rebind(*bank_);
      voice.request.fade_in = kStopFade;
      voice.bank = generation_;
      if (!voice.stopping) vary(voice);
    }
    if (voice.stopping) silence(voice, frame.audio_start, kStopFade);
    if (!voice.stopping && !has_ended(voice, frame.audio_start)) return false;
    release(voice);
    return true;
  });
}

void Voices::keep_loop(const voice::Request& request) {
  Voice* voice = pool_.find(request.key);
  if (voice == nullptr) return consider(request);
  const voice::Request& old = voice->request;
  voice->changed = request.gain != old.gain || request.pitch != old.pitch ||
                   !(request.position == old.position) || request.excitation.speed != old.excitation.speed;
  const std::uint64_t seed = old.excitation.seed;
  voice->request = request;
  voice->request.excitation.seed = seed;
  voice->listed = true;
}

void Voices::end_update(std::span<const voice::Request> requests) {
  pool_.remove_if([&](Voice& voice) {
    if (!voice.listed) silence(voice, frame_.audio_start, kStopFade);
    return !voice.listed;
  });
  for (Voice& voice : pool_) refresh(voice);
  for (const voice::Request& request : requests) consider(request);

  std::ranges::sort(candidates_, std::greater(), &Candidate::rank);
  for (const auto& [rank, request] : candidates_) {
    if (request != nullptr) {
      admit(*request, rank);
    } else if (const Voice* waiting = pool_.find(rank.key); waiting != nullptr) {
      // Making room may move it in the pool.
      const voice::Request copy = waiting->request;
      if (make_room(copy, rank) != nullptr) continue;
      if (Voice* still = pool_.find(rank.key)) start(*still);
    }
  }
}

Voice Voices::voice_for(const voice::Request& request) const {
  const double time = std::max(request.time, frame_.audio_start);
  Voice voice{.key = request.key,
              .request = request,
              .bank = generation_,
              .varied_gain = request.sound->volume,
              .heard = hearing_.hear(request),
              .clock = time,
              .listed = true};
  voice.request.time = time;
  return voice;
}

// Most of a one-shot's loudness is in its beginning.
Voices::Rank Voices::rank_of(const Voice& voice) const {
  const double left = voice.loops() || voice.length <= 0 ? 1 : std::max(1 - voice.played / voice.length, 0.0);
  const float audibility =
      voice.gain() * voice.heard.gain * buses_[voice.request.bus].gain * static_cast<float>(left * left);
  return {audibility > 0 || voice.id == 0 ? voice.request.priority : -1, audibility, voice.key};
}

bool Voices::has_ended(const Voice& voice, double time) {
  if (voice.loops()) return false;
  const bank::Sound& sound = *voice.request.sound;
  const double ahead = voice.paused ? 0 : time - voice.clock;
  if (sound.fade_start >= 0 && voice.age + ahead >= sound.fade_start + sound.fade_time) return true;
  const bool is_event = (voice.clip == nullptr || voice.clip->pcm.frames == 0) && !sound.synth;
  return (is_event ? voice.age + ahead : voice.played + ahead * voice.speed_up) >= voice.length;
}

void Voices::age(Voice& voice, double time) {
  const double seconds = time - std::exchange(voice.clock, time);
  if (voice.paused) return;
  voice.age += seconds;
  voice.played += seconds * voice.speed_up;
}

void Voices::refresh(Voice& voice) {
  voice.heard = hearing_.hear(voice.request);
  sound(voice);
  if (std::exchange(voice.changed, false) && voice.id != 0)
    cues_.add(THUD_CUE_SET, voice, frame_.audio_start);
  if (voice.loops() && !voice.paused && frame_.audio_start >= voice.next_noise) {
    cues_.add_noise(voice.request, frame_.audio_start);
    voice.next_noise = frame_.audio_start + kNoiseEvery;
  }
  if (voice.id != 0) return holders_.push_back(voice.key);
  Rank rank = rank_of(voice);
  rank.audibility /= kComeback;
  if (rank.audibility > 0 && !voice.paused) candidates_.push_back({rank, nullptr});
}

void Voices::consider(const voice::Request& request) {
  if (request.sound->silent()) return drop(request, "silent");
  const bool direct = request.source_type == THUD_SOURCE_PLAY;
  const Voice voice = voice_for(request);
  if (request.makes_noise && (direct || !voice.loops() || waiting() < waiting_capacity.size)) {
    cues_.add_noise(request, voice.clock);
  }
  if (!voice.loops() && !voice.heard.in_range) return drop(request, "too_far");
  // Held, a paused world's steps would all sound together when it resumed.
  if (!voice.loops() && !direct && is_paused(request)) return drop(request, "paused");
  Rank rank = rank_of(voice);
  rank.key = ~std::uint64_t{candidates_.size()};  // of equals, the first asked is the first served
  candidates_.push_back({rank, &request});
}

void Voices::admit(const voice::Request& request, Rank rank) {
  Voice voice = voice_for(request);
  rank.key = UINT64_MAX;  // of equals, the new replaces the old
  const char* why_not = voice.heard.in_range ? make_room(voice.request, rank) : "too_far";
  if (why_not != nullptr) {
    drop(voice.request, why_not);
    if (!voice.loops() || !waiting_capacity.admits(waiting())) return;
  }
  if (voice.key == 0) voice.key = ++last_key_;
  voice.next_noise = voice.clock + kNoiseEvery;
  vary(voice);
  Voice& kept = pool_.add(voice);
  if (why_not == nullptr) start(kept);
}

// Each playing draws from a stream of its own, so no source's luck depends on another's.
void Voices::vary(Voice& voice) {
  voice::Request& request = voice.request;
  const bank::Sound& sound = *request.sound;
  Random random(hash_of(seed_, stream_of(request), sound.id, request.kind.name, request.foot,
                        request.excitation.seed, std::bit_cast<std::uint64_t>(voice.clock)));
  voice.varied_gain = sound.volume * gain_from_db(sound.random_db.at(random.unit()));
  voice.varied_pitch = pitch_from_cents(sound.random_cents.at(random.unit()));
  request.excitation.seed = random.next();
  voice.clip = chooser_.choose(sound, stream_of(request), random);
  voice.length = length_of(sound, voice.clip);
}

void Voices::start(Voice& voice) {
  capacity.admits(sounding());
  buses_.count_voice(voice.request.bus, 1);
  voice.id = ++counts_.plays;
  if (holders_.size() == holders_.capacity()) {
    std::erase_if(holders_, [&](std::uint64_t key) { return holder(key) == nullptr; });
  }
  holders_.push_back(voice.key);
  if (voice.played > 0) voice.request.fade_in = std::max(voice.request.fade_in, kReturnFade);
  sound(voice);
  cues_.add(THUD_CUE_PLAY, voice, voice.clock);
}

// Null once there is room within each limit, or else the reason that there is none.
const char* Voices::make_room(const voice::Request& request, Rank rank) {
  // Candidates come strongest first, so one refusal answers for the rest of a pile's loops.
  const bank::Sound& sound = *request.sound;
  Refusal& refusal = refusals_[sound.id % refusals_.size()];
  if (refusal.sound == sound.id) return refusal.why;
  const char* const why = meet_limits(request, rank);
  if (why != nullptr && sound.loop && !sound.restart) refusal = {sound.id, why};
  return why;
}

const char* Voices::meet_limits(const voice::Request& request, Rank rank) {
  const bank::Sound& sound = *request.sound;
  const double time = std::max(request.time, frame_.audio_start);
  const auto same_sound = [&](const Voice& voice) { return voice.request.sound->id == sound.id; };
  if (sound.restart) {
    steal_among({kIrresistible, 0, 0}, time, [&](const Voice& voice) {
      return same_sound(voice) && stream_of(voice.request) == stream_of(request) &&
             voice.request.source == request.source;
    });
  }
  if (is_at_limit(sound) && !steal_among(rank, time, same_sound)) return "sound_limit";
  for (std::uint32_t bus = request.bus;; bus = bank_->buses[bus].parent) {
    const std::uint32_t limit = bank_->buses[bus].max_voices;
    const auto on_bus = [&](const Voice& voice) { return buses_.is_under(voice.request.bus, bus); };
    if (limit > 0 && buses_[bus].voices >= limit && !steal_among(rank, time, on_bus)) return "bus_limit";
    if (bus == 0) break;
  }
  if (sounding() < capacity.size || steal_weakest(rank, time)) return nullptr;
  ++capacity.dropped;
  return "no_voice";
}

Voice* Voices::holder(std::uint64_t key) {
  Voice* const voice = pool_.find(key);
  return voice != nullptr && voice->id != 0 ? voice : nullptr;
}

bool Voices::is_at_limit(const bank::Sound& sound) {
  const auto plays_it = [&](std::uint64_t key) {
    const Voice* const voice = holder(key);
    return voice != nullptr && voice->request.sound->id == sound.id;
  };
  return sound.max_voices > 0 && std::ranges::count_if(holders_, plays_it) >= sound.max_voices;
}

template <typename Test>
bool Voices::steal_among(Rank thief, double time, Test test) {
  Voice* weakest = nullptr;
  for (const std::uint64_t key : holders_) {
    Voice* const voice = holder(key);
    if (voice == nullptr || !test(*voice)) continue;
    if (has_ended(*voice, time)) return steal(*voice, thief, time);
    if (weakest == nullptr || rank_of(*voice) < rank_of(*weakest)) weakest = voice;
  }
  return weakest != nullptr && steal(*weakest, thief, time);
}

// Voices that began in this update outrank every later candidate, so one ranking serves it all.
bool Voices::steal_weakest(Rank thief, double time) {
  if (!std::exchange(victims_ranked_, true)) {
    victims_.clear();
    for (const std::uint64_t key : holders_) {
      if (const Voice* voice = holder(key)) victims_.push_back(rank_of(*voice));
    }
    std::ranges::sort(victims_, std::greater());
  }
  for (; !victims_.empty(); victims_.pop_back()) {
    if (Voice* victim = holder(victims_.back().key)) return steal(*victim, thief, time);
  }
  return false;
}

bool Voices::steal(Voice& victim, Rank thief, double time) {
  if (has_ended(victim, time)) {
    release(victim);
  } else {
    const bool is_new = victim.clock >= frame_.audio_start && victim.age == 0;
    const Rank rank = rank_of(victim);
    if (std::tie(rank.priority, rank.audibility) > std::tie(thief.priority, thief.audibility)) return false;
    if (is_new && thief.priority != kIrresistible) return false;
    silence(victim, std::max(time, victim.clock), kStealFade);
    ++counts_.steals;
  }
  const bool waits =
      victim.loops() && thief.priority != kIrresistible && waiting_capacity.admits(waiting() - 1);
  if (!waits) pool_.remove(victim);
  return true;
}

void Voices::silence(Voice& voice, double time, float fade) {
  if (voice.id == 0) return;
  cues_.add(THUD_CUE_STOP, voice, time);
  if (output_ != nullptr) output_->stop(voice, time, fade);
  release(voice);
}

void Voices::release(Voice& voice) {
  if (voice.id != 0) buses_.count_voice(voice.request.bus, -1);
  voice.id = voice.handle = 0;
}

void Voices::sound(Voice& voice) {
  const Buses::State& bus = buses_[voice.request.bus];
  voice.paused = is_paused(voice.request);
  voice.speed_up = std::clamp(voice.pitch() * voice.heard.doppler * pitch_, 1.0F / 16, 16.0F);
  if (output_ != nullptr && voice.id != 0) output_->sound(voice, bus.gain, bus.stem);
}

void Voices::drop(const voice::Request& request, const char* why) {
  if (!explain_) return;
  voice::Request timed = request;
  timed.time = std::max(request.time, frame_.audio_start);
  cues_.add_drop(timed, why);
}

}  // namespace thud::voice
