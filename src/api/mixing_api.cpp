// mixing.h.
#include <span>

#include "api/boundary.hpp"

using thud::engine::Engine;
using namespace thud::api;

namespace {

// The audio thread takes no lock and leaves no message.
thud_result render_into(thud_engine* engine, std::span<float* const> buffers, std::uint32_t frames) {
  if (frames == 0) return THUD_OK;
  if (std::ranges::count(buffers, nullptr) > 0) return THUD_ERROR_ARGUMENT;
  if (engine->core.playback) {
    engine->core.playback->mixer.renderer().render(buffers.data(), buffers.size() > 1, frames);
  } else {
    for (float* buffer : buffers) std::fill_n(buffer, std::size_t{frames} * engine->channels, 0.0F);
  }
  return THUD_OK;
}

}  // namespace

void thud_listener_init(thud_listener* listener, size_t size) {
  initialise(listener, size, {.forward = {0, 0, -1}, .up = {0, 1, 0}, .enabled = true});
}

void thud_bus_init(thud_bus* bus, size_t size) { initialise(bus, size, {}); }

thud_result thud_listener_set(thud_engine* engine, const thud_listener* listener) {
  return locked(engine, [&](Engine& core) {
    const thud_listener given = whole(listener, thud_listener_init, "listener");
    check_range(given.index, 0, THUD_MAX_LISTENERS - 1, "index");
    check_finite(given.position, "pos");
    check_finite(given.forward, "forward");
    check_finite(given.up, "up");
    check_finite(given.velocity, "vel");
    core.hearing.set_listener(given, core.world.shift);
    if (core.recorder) core.recorder->listener(given);
  });
}

thud_result thud_occlusion_set(thud_engine* engine, thud_source_type type, thud_key source, float amount) {
  return locked(engine, [&](Engine& core) {
    check_range(type, THUD_SOURCE_WALKER, THUD_SOURCE_PLAY, "source_type");
    limit(amount, 1, "amount");
    core.hearing.set_occlusion(type, source, amount);
    if (core.recorder) core.recorder->occlusion(type, source, amount);
  });
}

thud_result thud_bus_set(thud_engine* engine, const thud_bus* bus) {
  return locked(engine, [&](Engine& core) {
    const thud_bus given = whole(bus, thud_bus_init, "bus");
    check_name(given.path, "path");
    check_finite(given.volume_db, "volume_db");
    core.buses.set(given);
    if (core.recorder) core.recorder->bus(given);
  });
}

thud_result thud_snapshot_set(thud_engine* engine, const char* name, float amount, float fade) {
  return locked(engine, [&](Engine& core) {
    check_present(name, "name");
    check_name(name, "name");
    limit(amount, 1, "amount");
    limit(fade, 1e6F, "fade");
    if (core.recorder) core.recorder->snapshot(name, amount, fade);
    if (!core.buses.set_snapshot(thud::name_of(name), amount, fade)) {
      throw thud::Failure(THUD_ERROR_NOT_FOUND, "the bank has no snapshot \"%s\"; add it under [snapshots]",
                          name);
    }
  });
}

thud_result thud_set_paused(thud_engine* engine, bool paused) {
  return locked(engine, [&](Engine& core) {
    core.buses.set_paused(paused);
    if (core.recorder) core.recorder->pause(paused);
  });
}

thud_result thud_set_suspended(thud_engine* engine, bool suspended) {
  return locked(engine, [&](Engine& core) {
    core.set_suspended(suspended);
    if (core.recorder) core.recorder->suspend(suspended);
  });
}

thud_result thud_set_sample_rate(thud_engine* engine, uint32_t sample_rate) {
  return locked(engine, [&](Engine& core) {
    check_range(sample_rate, 22050, 192000, "sample_rate");
    if (core.playback) core.playback->mixer.set_sample_rate(sample_rate);
  });
}

float thud_bus_gain(const thud_engine* engine, const char* path) {
  float gain = 1;
  locked(engine, [&](const Engine& core) {
    gain = core.buses.gain_of(thud::name_of_path(path != nullptr ? path : ""));
  });
  return gain;
}

thud_result thud_render(thud_engine* engine, float* samples, uint32_t frames) {
  return engine != nullptr ? render_into(engine, {&samples, 1}, frames) : THUD_ERROR_ARGUMENT;
}

thud_result thud_render_stems(thud_engine* engine, float* const* buffers, uint32_t frames) {
  if (engine == nullptr || buffers == nullptr) return THUD_ERROR_ARGUMENT;
  return render_into(engine, {buffers, engine->stems}, frames);
}
