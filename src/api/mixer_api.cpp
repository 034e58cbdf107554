// The functions of thud/mixer.h.
#include "api/shared.hpp"
#include "command/tables/engine.hpp"
#include "thud/mixer.h"

using namespace thud::api;

struct thud_mixer {
  thud_mixer(const thud_config& config, bool dry)
      : log{config.log, config.log_user}, memory(config.allocator), core(memory, config, dry) {
    core.set_bank(bank_or_built_in(config.bank));
  }

  const thud::Log log;
  thud::Memory memory;
  thud::mixer::Mixer core;
  double time = 0;
};

namespace {

thud_result create_mixer(const thud_config* config, bool dry, thud_mixer** mixer, thud_error* error) {
  return reported(error, [&] {
    check_present(mixer, "mixer");
    *mixer = nullptr;
    const thud_config settings = checked_config(config);
    thud::Memory memory(settings.allocator);
    *mixer = thud::make_owned<thud_mixer>(memory, settings, dry).release();
  });
}

thud_result render_mixer(thud_mixer& mixer, std::span<float* const> buffers, std::uint32_t frames) {
  if (mixer.core.settings.dry) return THUD_ERROR_STATE;
  return render_into(mixer.core.renderer(), mixer.core.settings.channels, buffers, frames);
}

}  // namespace

thud_result thud_mixer_create(const thud_config* config, thud_mixer** mixer, thud_error* error) {
  return create_mixer(config, false, mixer, error);
}

thud_result thud_mixer_create_dry(const thud_config* config, thud_mixer** mixer, thud_error* error) {
  return create_mixer(config, true, mixer, error);
}

void thud_mixer_destroy(thud_mixer* mixer) {
  if (mixer == nullptr) return;
  thud::Memory memory(mixer->memory.hooks());
  thud::Deleter<thud_mixer>{&memory}(mixer);
}

thud_result thud_mixer_set_bank(thud_mixer* mixer, const thud_bank* bank, thud_error* error) {
  return reported(error, [&] {
    check_present(mixer, "mixer");
    mixer->core.set_bank(bank_or_built_in(bank));
  });
}

thud_result thud_mixer_submit(thud_mixer* mixer, thud_cue_list cues, double end_time, thud_error* error) {
  return reported(error, [&] {
    check_present(mixer, "mixer");
    check_range(end_time, {mixer->time, 1e12}, "end_time");
    if (cues.count > 0) check_present(cues.first, "cues.first");
    if (cues.count > 0 && (cues.stride < sizeof(thud_cue) || cues.stride % alignof(thud_cue) != 0))
      refuse("cues.stride", "is not the size of a cue; send whole cues, from a Thud as new as the mixer's");

    const thud::Capacity& capacity = mixer->core.capacity;
    const bool had_losses = capacity.dropped > 0;
    const std::uint32_t misfits = mixer->core.submit(cues, mixer->time = end_time);
    if (!had_losses && capacity.dropped > 0) capacity.warn(mixer->log);
    if (misfits > 0) {
      throw thud::Failure(
          THUD_ERROR_DATA,
          "%u of the plays were made with another bank, and were left out; give the mixer the "
          "engine's bank, with thud_config.bank or thud_mixer_set_bank",
          misfits);
    }
  });
}

thud_result thud_mixer_stats_get(const thud_mixer* mixer, thud_stats* stats) {
  return reported(nullptr, [&] {
    check_present(mixer, "mixer");
    thud_stats result{.time = mixer->time, .memory_bytes = mixer->memory.held() + sizeof *mixer};
    mixer->core.describe(result);
    give(stats, result, "stats");
  });
}

thud_result thud_mixer_set_suspended(thud_mixer* mixer, bool suspended) {
  if (mixer == nullptr) return THUD_ERROR_ARGUMENT;
  mixer->core.set_suspended(suspended);
  return THUD_OK;
}

thud_result thud_mixer_set_sample_rate(thud_mixer* mixer, uint32_t sample_rate) {
  return reported(nullptr, [&] {
    check_present(mixer, "mixer");
    check_range(sample_rate, kSampleRates, "sample_rate");
    mixer->core.set_sample_rate(sample_rate);
  });
}

thud_result thud_mixer_render(thud_mixer* mixer, float* samples, uint32_t frames) {
  return mixer != nullptr ? render_mixer(*mixer, {&samples, 1}, frames) : THUD_ERROR_ARGUMENT;
}

thud_result thud_mixer_render_stems(thud_mixer* mixer, float* const* buffers, uint32_t frames) {
  if (mixer == nullptr || buffers == nullptr) return THUD_ERROR_ARGUMENT;
  return render_mixer(*mixer, {buffers, mixer->core.settings.stems}, frames);
}

bool thud_mixer_read_voice(thud_mixer* mixer, thud_voice_id voice, float* samples, uint32_t frames) {
  if (samples == nullptr) return false;
  if (mixer != nullptr && mixer->core.settings.dry)
    return mixer->core.dry_reader()->read(voice.value, samples, frames);
  std::fill_n(samples, frames, 0.0F);
  return false;
}
