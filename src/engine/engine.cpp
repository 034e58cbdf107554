#include "engine/engine.hpp"

#include <algorithm>

namespace thud::engine {
namespace {

std::uint32_t new_sounds(const thud_config& config) { return config.max_voices + config.max_sounds; }

// A new sound gives a noise, a play and its victim's stop. An old one gives a set or a stop, and a noise.
std::size_t room_for_cues(const thud_config& config) {
  const std::size_t sounds = std::size_t{new_sounds(config)} + config.max_loops;
  return sounds * (config.explain ? 3 : 1) + 4 * std::size_t{config.max_voices} +
         2 * std::size_t{config.max_loops};
}

}  // namespace

Engine::Engine(Memory& memory, const thud_config& config, bank::BankRef bank)
    : space{config.metres_per_unit, config.up_axis == THUD_UP_Z, config.left_handed},
      log{config.log, config.log_user},
      inbox(memory, config),
      recorder(config.record != nullptr
                   ? std::optional<command::TraceWriter>(std::in_place, config, bank->source.c_str())
                   : std::nullopt),
      playback(config.mixer ? make_owned<Playback>(memory, memory, config) : nullptr),
      world(memory, space, log, config.cache_entries, recorder ? &*recorder : nullptr),
      buses(memory, {config.stems, config.stem_count}),
      hearing(memory, space, config.doppler),
      cues(memory, room_for_cues(config), space),
      voices(memory, config, buses, hearing, cues, playback.get()),
      direct(memory, new_sounds(config), space, voices),
      memory_(memory),
      time_pitch_(config.time_pitch),
      banks_(memory),
      requests_(memory, new_sounds(config), config.explain),
      walkers_(memory, config.max_walkers),
      bodies_(memory, config.max_bodies, config.max_contacts, config.max_loops),
      steps_(reserved<Step>(memory, kMaxSteps)) {
  set_bank(std::move(bank));
}

void Engine::set_bank(bank::BankRef bank) {
  buses.reserve_for(*bank);
  const std::uint32_t generation = banks_.empty() ? 0 : banks_.back().generation + 1;
  const bank::Bank& added = *banks_.emplace_back(HeldBank{std::move(bank), generation}).bank;
  buses.set_bank(added);
  voices.set_bank(added, generation);
  world.set_bank(added);
  bodies_.loops.rebind(added);
  const auto in_units = [&](float speed) { return Space::bounded(speed / space.metres_per_unit); };
  quiet_speeds.store({in_units(added.slowest_impact), in_units(added.slowest_loop)},
                     std::memory_order_relaxed);
}

void Engine::remove_object(Key object) {
  world.remove_object(object, inbox.next_epoch());
  hearing.clear_occlusion(THUD_SOURCE_OBJECT, object);
}

void Engine::shift_origin(Pos by) {
  world.shift = world.shift + by;
  inbox.set_shift(world.shift);
}

void Engine::set_suspended(bool suspended) {
  suspended_ = suspended;
  if (playback) playback->mixer.set_suspended(suspended);
}

void Engine::update(double dt, double real_dt) {
  frame_ = {frame_.end + dt, dt, audio_time_, real_dt};
  // Kahan's sum, so that a day of frames is still on time to the sample.
  const double added = real_dt - audio_time_error_;
  audio_time_ += added;
  audio_time_error_ = (audio_time_ - frame_.audio_start) - added;

  cues.begin_update(bank(), world.shift);
  if (playback) playback->mixer.begin_update();
  release_old_banks();

  Mail& mail = inbox.collect(dt);
  lay_out_steps(mail);
  requests_.list.clear();
  requests_.drops.clear();
  direct.release(bank(), frame_.audio_start, requests_);
  for (const footstep::Report& report : mail.walkers) {
    if (report.type == footstep::Report::Type::kRemove)
      hearing.clear_occlusion(THUD_SOURCE_WALKER, report.walker);
  }
  const Step physics{physics_time_, 0, frame_.audio_start, real_dt};
  walkers_.update(mail.walkers, steps_.empty() ? std::span(&physics, 1) : steps_, frame_,
                  {bank(), space, world, requests_});
  bodies_.update(mail.touches, steps_, frame_, buses.all_paused() || suspended_,
                 {bank(), space, world, requests_});
  world.objects.forget_removed(mail.oldest_left);

  if (time_pitch_ > 0 && dt > 0 && real_dt > 0)
    pitch_ = static_cast<float>(std::pow(std::min(dt / real_dt, 16.0), time_pitch_));
  buses.update(static_cast<float>(real_dt));
  voices.begin_update(frame_, pitch_, suspended_);
  bodies_.loops.for_each([&](const voice::Request& loop) { voices.keep_loop(loop); });
  voices.end_update(requests_.list);
  for (const voice::Request& dropped : requests_.drops) cues.add_drop(dropped, dropped.why_not);
  cues.end_update();
  if (playback) playback->mixer.end_update(audio_time_);
  warn_of_losses();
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
    return held.generation != present && !voices.uses_bank(held.generation) &&
           !(playback && playback->mixer.reads(held.generation));
  });
}

void Engine::warn_of_losses() {
  if (log.hook == nullptr) return;
  // Index 0 is the voices, and running out of those is a budget at work.
  for (std::uint32_t index = 1; const std::optional<Capacity> found = capacity(index); ++index) {
    if (found->dropped == 0 || (warned_ >> index & 1U) != 0) continue;
    warned_ |= 1U << index;
    log.warn("there was no room for more than %u %s, and some were lost; raise %s", found->size, found->what,
             found->setting);
  }
}

std::optional<Capacity> Engine::capacity(std::uint32_t index) const {
  const std::array own{&voices.capacity,  &voices.waiting_capacity, &bodies_.loops.capacity,
                       &bodies_.capacity, &walkers_.capacity,       &requests_.capacity,
                       &direct.capacity};
  if (index < own.size()) return *own[index];
  if (index == own.size()) return inbox.walker_capacity();
  if (index == own.size() + 1) return inbox.contact_capacity();
  return std::nullopt;
}

thud_stats Engine::stats() const {
  return {.struct_size = sizeof(thud_stats),
          .time = audio_time_,
          .voices = voices.sounding(),
          .peak_voices = voices.capacity.peak,
          .waiting_loops = voices.waiting(),
          .mixer_voices = playback ? playback->mixer.sounding() : 0,
          .plays = voices.counts().plays,
          .steals = voices.counts().steals,
          .lookups = world.lookups(),
          .provider_calls = world.providers.counts().calls,
          .cache_hits = world.providers.counts().cache_hits,
          .memory_bytes = memory_.held(),
          .simd = playback ? dsp::name_of(playback->target) : ""};
}

}  // namespace thud::engine
