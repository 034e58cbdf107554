#include "engine/engine.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"

namespace thud::engine {
namespace {

// However fast the game's clock runs, it bends pitch no further than this ratio.
constexpr double kFastestTimeScale = 16;

}  // namespace

Engine::Engine(Memory& memory, const thud_config& config, bank::BankRef bank)
    : space{config.metres_per_unit, config.up_axis == THUD_UP_Z, config.left_handed},
      log{config.log, config.log_user},
      inbox(memory, config, space),
      recorder(config.record != nullptr
                   ? std::optional<command::TraceWriter>(std::in_place, config, bank->source.c_str())
                   : std::nullopt),
      mixer(config.mixer ? make_owned<mixer::Mixer>(memory, memory, config, false) : nullptr),
      world(memory, space, log, config.cache_entries, recorder ? &*recorder : nullptr),
      buses(memory),
      hearing(memory, space, config),
      cues(memory, config, space, hearing.earshot()),
      requests(memory, config, hearing, buses, cues),
      voices(memory, config, space, buses, hearing, requests, cues),
      direct(memory, config, space, voices, requests),
      memory_(memory),
      time_pitch_(config.time_pitch),
      banks_(memory),
      walkers_(memory, config.max_walkers),
      bodies_(memory, config.max_bodies, config.max_contacts, config.max_loops),
      steps_(reserved<Step>(memory, kMaxSteps)) {
  set_bank(std::move(bank));
}

void Engine::set_bank(bank::BankRef bank) {
  // All that can run out of memory comes first, so that a failure changes nothing.
  buses.reserve_for(*bank);
  banks_.reserve(banks_.size() + 1);
  if (mixer) mixer->set_bank(bank);
  const std::uint32_t generation = banks_.empty() ? 0 : banks_.back().generation + 1;
  const bank::Bank& added = *banks_.emplace_back(HeldBank{std::move(bank), generation}).bank;
  buses.set_bank(added);
  voices.set_bank(added, generation);
  world.set_bank(added);
  hearing.set_bank(added);
  inbox.set_earshot(hearing.earshot());
  bodies_.loops.rebind(added);
  const auto in_units = [&](float speed) { return Space::bounded(speed / space.metres_per_unit); };
  quiet_speeds.store({in_units(added.slowest_impact), in_units(added.slowest_loop)},
                     std::memory_order_relaxed);
}

void Engine::remove_object(Key object) {
  world.remove_object(object, inbox.next_epoch());
  hearing.occlusion.clear(THUD_SOURCE_OBJECT, object);
}

void Engine::shift_origin(Pos by) {
  world.shift = world.shift + by;
  inbox.set_shift(world.shift);
}

void Engine::set_suspended(bool suspended) {
  buses.set_suspended(suspended);
  if (mixer) mixer->set_suspended(suspended);
}

void Engine::set_listener(const thud_listener& listener) {
  hearing.set_listener(listener, world.shift);
  inbox.set_earshot(hearing.earshot());
}

void Engine::set_occlusion(thud_source_type type, Key source, float amount) {
  hearing.occlusion.set(type, source, amount, type == THUD_SOURCE_WALKER ? inbox.next_epoch() : 0);
}

void Engine::stop_sound(Key id) {
  direct.stop(id);
  hearing.occlusion.clear(THUD_SOURCE_PLAY, id);
}

void Engine::update(double dt, double real_dt) {
  const bool has_budget = mixer && mixer->settings.cpu_budget > 0;
  const Stopwatch stopwatch(has_budget);
  advance_clock(dt, real_dt);
  release_old_banks();
  cues.begin_update(bank(), world.shift);
  buses.update(static_cast<float>(real_dt));
  requests.begin_update(frame_.audio_start);
  underwater_.update(static_cast<float>(real_dt), hearing, world, space);
  voices.begin_update(frame_, pitch_);

  direct.release(bank());
  follow_reports();
  bodies_.loops.for_each([&](const voice::Request& loop) { voices.keep_loop(loop); });

  voices.end_update();
  cues.end_update();
  mix();
  forget_absent_sources();
  warn_of_losses();
  if (has_budget) mixer->note_update(stopwatch.seconds(), real_dt);
}

void Engine::advance_clock(double dt, double real_dt) {
  frame_ = {frame_.end + dt, dt, audio_time_, real_dt};
  // This is Kahan's sum, so that a day of frames is still on time to the sample.
  const double added = real_dt - audio_time_error_;
  audio_time_ += added;
  audio_time_error_ = (audio_time_ - frame_.audio_start) - added;
  if (time_pitch_ > 0 && dt > 0 && real_dt > 0)
    pitch_ = static_cast<float>(std::pow(std::min(dt / real_dt, kFastestTimeScale), time_pitch_));
}

void Engine::follow_reports() {
  const Mail mail = inbox.collect(frame_.dt);
  // The mail is released even if one of the game's providers throws.
  const auto release = [&](Inbox* held) { held->release(walkers_); };
  const std::unique_ptr<Inbox, decltype(release)> holding(&inbox, release);

  lay_out_steps(mail);
  for (const LostReport& lost : mail.lost) {
    requests.explain({.kind = lost.kind,
                      .source_type = lost.source_type,
                      .source = lost.source,
                      .position = lost.position},
                     lost.setting);
  }
  for (const footstep::Report& report : mail.walkers) {
    if (report.type == footstep::Report::Type::kRemove)
      hearing.occlusion.clear(THUD_SOURCE_WALKER, report.walker, report.epoch);
  }
  const Step physics{physics_time_, 0, frame_.audio_start, frame_.audio_dt};
  walkers_.update(mail.walkers, steps_.empty() ? std::span(&physics, 1) : steps_, frame_,
                  {bank(), space, world, requests}, voices);
  bodies_.update(mail.contacts, steps_, frame_, buses.all_paused(), {bank(), space, world, requests});
  world.objects.forget_removed(mail.oldest_left);
  world.names.unknown.check_noted_walker_types();
}

// The engine's own mixer is given the cues and nothing else, just as a game's would be.
void Engine::mix() {
  if (!mixer) return;
  mixer->submit(cues.list(), audio_time_);
  for (const std::uint64_t voice : mixer->lost_voices()) cues.add_late_drop(voice, mixer->capacity.setting);
}

void Engine::forget_absent_sources() {
  hearing.occlusion.forget_absent(static_cast<float>(frame_.dt), [&](thud_source_type type, Key source) {
    return type == THUD_SOURCE_WALKER ? walkers_.is_present(source) : direct.is_playing(source);
  });
}

// The physics steps share the update's audio between them, so that sounds keep their spacing.
void Engine::lay_out_steps(const Mail& mail) {
  const std::span<const double> lengths =
      mail.stepping ? std::span<const double>(mail.steps) : std::span(&frame_.dt, 1);
  double total = 0;
  for (const double dt : lengths) total += dt;
  const double scale = total > 0 ? frame_.audio_dt / total : 0;
  double start = frame_.audio_start;
  steps_.clear();
  for (const double dt : lengths) {
    steps_.push_back({physics_time_ += dt, dt, start, dt * scale});
    start += dt * scale;
  }
}

void Engine::release_old_banks() {
  const std::uint32_t present = banks_.back().generation;
  std::erase_if(banks_, [&](const HeldBank& held) {
    return held.generation != present && !voices.uses_bank(held.generation);
  });
}

void Engine::warn_of_losses() {
  if (log.hook == nullptr) return;
  for (std::uint32_t index = 0; const std::optional<Capacity> found = capacity(index); ++index) {
    if (found->dropped == 0 || (warned_ >> index & 1U) != 0) continue;
    warned_ |= 1U << index;
    found->warn(log);
  }
}

std::optional<Capacity> Engine::capacity(std::uint32_t index) const {
  const std::array own{&requests.voice_capacity, &voices.waiting_capacity, &bodies_.loops.capacity,
                       &bodies_.capacity,        &walkers_.capacity,       &requests.capacity,
                       &direct.capacity};
  if (index < own.size()) return *own[index];
  switch (index - own.size()) {
    case 0:
      return inbox.walker_capacity();
    case 1:
      return inbox.contact_capacity();
    case 2:
      return cues.noise_capacity;
    case 3:
      return walkers_.feet.capacity;
    case 4:
      return mixer ? std::optional(mixer->capacity) : std::nullopt;
    default:
      return std::nullopt;
  }
}

thud_stats Engine::stats() const {
  thud_stats stats{.struct_size = sizeof(thud_stats),
                   .time = audio_time_,
                   .voices = voices.sounding(),
                   .peak_voices = requests.voice_capacity.peak,
                   .waiting_loops = voices.waiting(),
                   .plays = voices.plays(),
                   .steals = voices.steals(),
                   .lookups = world.lookups(),
                   .provider_calls = world.providers.counts().calls,
                   .cache_hits = world.providers.counts().cache_hits,
                   .memory_bytes = memory_.held(),
                   .simd = ""};
  if (mixer) mixer->describe(stats);
  return stats;
}

}  // namespace thud::engine
