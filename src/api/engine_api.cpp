// engine.h, cues.h and stats.h.
#include <span>

#include "api/boundary.hpp"
#include "bank/load.hpp"

using thud::engine::Engine;
using namespace thud::api;

namespace {

constexpr std::uint32_t kLargestCapacity = 1U << 20;

void check_config(const thud_config& config) {
  check_range(config.up_axis, THUD_UP_Y, THUD_UP_Z, "up_axis");
  check_range(config.metres_per_unit, 1e-6, 1e6, "metres_per_unit");
  check_range(config.sample_rate, 22050, 192000, "sample_rate");
  if (config.channels != 1 && config.channels != 2 && config.channels != 6 && config.channels != 8) {
    refuse("channels", "is not a layout that Thud mixes; give 1, 2, 6 or 8");
  }
  check_range(config.resampler, THUD_RESAMPLER_CUBIC, THUD_RESAMPLER_SINC, "resampler");
  check_range(config.stem_count, 0, 15, "stem_count");
  if (config.stem_count > 0) check_present(config.stems, "stems");
  for (const char* stem : std::span(config.stems, config.stem_count)) check_present(stem, "stems");
  check_range(config.doppler, 0, 10, "doppler");
  check_range(config.time_pitch, 0, 1, "time_pitch");
  check_range(config.max_voices, 1, 1U << 15, "max_voices");
  check_range(config.max_loops, 0, 1U << 16, "max_loops");
  check_range(config.max_walkers, 0, 1U << 17, "max_walkers");
  check_range(config.max_bodies, 0, kLargestCapacity >> 2U, "max_bodies");
  check_range(config.max_contacts, 0, kLargestCapacity, "max_contacts");
  check_range(config.max_sounds, 0, 1U << 17, "max_sounds");
  check_range(config.cache_entries, 0, 4096, "cache_entries");
  if ((config.allocator.allocate == nullptr) != (config.allocator.release == nullptr)) {
    refuse("allocator", "has only one of its two functions; give both or neither");
  }
}

thud::bank::BankRef bank_or_built_in(const thud_bank* bank) {
  return bank != nullptr ? bank->bank : thud::bank::load_built_in();
}

}  // namespace

void thud::api::note_failure(thud_engine& handle, thud_result result, const char* text, bool logged) {
  {
    const std::scoped_lock lock(handle.error_mutex);
    char* const message = handle.last_error.message;
    message[std::string_view(text).copy(message, sizeof handle.last_error.message - 1)] = '\0';
    if (result == THUD_ERROR_ARGUMENT || result == THUD_ERROR_NOT_FINITE) ++handle.rejected;
  }
  if (logged) handle.core.log.say(THUD_SEVERITY_ERROR, text);
}

void thud_config_init(thud_config* config, size_t size) {
  initialise(config, size,
             {.seed = 1,
              .metres_per_unit = 1,
              .mixer = true,
              .sample_rate = 48000,
              .channels = 2,
              .max_voices = 64,
              .max_loops = 64,
              .max_walkers = 64,
              .max_bodies = 128,
              .max_contacts = 256,
              .max_sounds = 64,
              .cache_entries = 50});
}

thud_result thud_engine_create(const thud_config* config, thud_engine** engine, thud_error* error) {
  return reported(error, [&] {
    check_present(engine, "engine");
    *engine = nullptr;
    thud_config settings;
    thud_config_init(&settings, sizeof settings);
    if (config != nullptr) settings = whole(config, thud_config_init, "config");
    check_config(settings);
    thud::Memory memory(settings.allocator);
    *engine = thud::make_owned<thud_engine>(memory, settings, bank_or_built_in(settings.bank)).release();
  });
}

void thud_engine_destroy(thud_engine* engine) {
  if (engine == nullptr) return;
  thud::Memory memory(engine->memory.hooks());
  thud::Deleter<thud_engine>{&memory}(engine);
}

void thud_engine_last_error(const thud_engine* engine, thud_error* error) {
  if (error == nullptr) return;
  *error = {};
  if (engine == nullptr) return;
  const std::scoped_lock lock(engine->error_mutex);
  *error = engine->last_error;
}

thud_result thud_engine_set_bank(thud_engine* engine, const thud_bank* bank) {
  return locked(engine, [&](Engine& core) {
    core.set_bank(bank_or_built_in(bank));
    if (core.recorder) core.recorder->reload(core.bank().source.c_str());
  });
}

thud_result thud_update(thud_engine* engine, double dt) { return thud_update_scaled(engine, dt, dt); }

thud_result thud_update_scaled(thud_engine* engine, double dt, double real_dt) {
  return locked(engine, [&](Engine& core) {
    check_range(dt, 0, THUD_MAX_DT, "dt");
    check_range(real_dt, 0, THUD_MAX_DT, "real");
    core.update(dt, real_dt);
    if (core.recorder) core.recorder->update(dt, real_dt);
  });
}

thud_result thud_physics_step(thud_engine* engine, double dt) {
  return reporting(engine, [&](Engine& core) {
    check_range(dt, 0, THUD_MAX_DT, "dt");
    core.inbox.end_step(dt);
    if (core.recorder) core.recorder->physics_step(dt);
  });
}

thud_result thud_set_resimulating(thud_engine* engine, bool on) {
  return reporting(engine, [&](Engine& core) {
    core.inbox.set_resimulating(on);
    if (core.recorder) core.recorder->resimulate(on);
  });
}

thud_result thud_shift_origin(thud_engine* engine, thud_pos by) {
  return locked(engine, [&](Engine& core) {
    check_finite(by, "by");
    core.shift_origin(by);
    if (core.recorder) core.recorder->shift(by);
  });
}

thud_cue_list thud_cues(const thud_engine* engine) {
  return engine != nullptr ? engine->core.cues.list() : thud_cue_list{};
}

const thud_cue* thud_cue_at(thud_cue_list list, uint32_t index) {
  if (index >= list.count) return nullptr;
  return reinterpret_cast<const thud_cue*>(static_cast<const char*>(list.first) +
                                           std::size_t{index} * list.stride);
}

float thud_noise_level(const thud_cue* cue, thud_pos position) {
  if (cue == nullptr) return 0;
  const double distance =
      std::hypot(position.x - cue->position.x, position.y - cue->position.y, position.z - cue->position.z);
  return distance < cue->radius ? static_cast<float>(cue->loudness * (1 - distance / cue->radius)) : 0;
}

thud_result thud_voice_finish(thud_engine* engine, thud_voice_id voice) {
  return locked(engine, [&](Engine& core) {
    core.voices.finish(voice.value);
    if (core.recorder) core.recorder->finish(voice);
  });
}

thud_result thud_stats_get(const thud_engine* engine, thud_stats* stats) {
  return locked(engine, [&](const Engine& core) {
    thud_stats result = core.stats();
    result.memory_bytes += sizeof *engine;
    {
      const std::scoped_lock lock(engine->error_mutex);
      result.rejected = engine->rejected;
    }
    give(stats, result, "stats");
  });
}

thud_result thud_capacity_get(const thud_engine* engine, uint32_t index, thud_capacity* capacity) {
  std::optional<thud::Capacity> found;
  const thud_result result = locked(engine, [&](const Engine& core) {
    found = core.capacity(index);
    if (found)
      give(capacity, {0, found->what, found->setting, found->size, found->peak, found->dropped}, "capacity");
  });
  return result == THUD_OK && !found ? THUD_ERROR_NOT_FOUND : result;
}
