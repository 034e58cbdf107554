// The functions of thud/mixing.h.
#include <span>

#include "api/shared.hpp"
#include "command/tables/engine.hpp"
#include "command/tables/mixing.hpp"

using thud::engine::Engine;
using namespace thud::api;

namespace {

thud_result render_engine(thud_engine& engine, std::span<float* const> buffers, std::uint32_t frames) {
  return render_into(engine.core.mixer ? engine.core.mixer->renderer() : nullptr, engine.channels, buffers,
                     frames);
}

}  // namespace

void thud_listener_init(thud_listener* listener, size_t size) { initialise(listener, size); }
void thud_bus_init(thud_bus* bus, size_t size) { initialise(bus, size); }

thud_result thud_listener_set(thud_engine* engine, const thud_listener* listener) {
  return locked(engine, [&](Engine& core) {
    const thud_listener given = checked(listener, "listener");
    core.set_listener(given);
    record(core, kListenerSet, given);
  });
}

thud_result thud_occlusion_set(thud_engine* engine, thud_source_type type, thud_key source, float amount) {
  return locked(engine, [&](Engine& core) {
    const Occlusion given = checked(Occlusion{type, source, amount});
    core.set_occlusion(given.type, given.source, given.amount);
    record(core, kOcclusionSet, given);
  });
}

thud_result thud_bus_set(thud_engine* engine, const thud_bus* bus) {
  return locked(engine, [&](Engine& core) {
    const thud_bus given = checked(bus, "bus");
    core.buses.set(given);
    record(core, kBusSet, given);
  });
}

thud_result thud_snapshot_set(thud_engine* engine, const char* name, float amount, float fade) {
  return locked(engine, [&](Engine& core) {
    const SnapshotChange given = checked(SnapshotChange{name, amount, fade});
    // It is recorded even if this bank lacks it, because the trace may be played with one that has it.
    record(core, kSnapshotSet, given);
    if (!core.buses.set_snapshot(thud::name_of(name), given.amount, given.fade)) {
      throw thud::Failure(THUD_ERROR_NOT_FOUND, "the bank has no snapshot \"%s\"; add it under [snapshots]",
                          name);
    }
  });
}

thud_result thud_set_paused(thud_engine* engine, bool paused) {
  return locked(engine, [&](Engine& core) {
    core.buses.set_paused(paused);
    record(core, kSetPaused, {paused});
  });
}

thud_result thud_set_suspended(thud_engine* engine, bool suspended) {
  return locked(engine, [&](Engine& core) {
    core.set_suspended(suspended);
    record(core, kSetSuspended, {suspended});
  });
}

thud_result thud_set_sample_rate(thud_engine* engine, uint32_t sample_rate) {
  return locked(engine, [&](Engine& core) {
    check_range(sample_rate, kSampleRates, "sample_rate");
    if (core.mixer) core.mixer->set_sample_rate(sample_rate);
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
  return engine != nullptr ? render_engine(*engine, {&samples, 1}, frames) : THUD_ERROR_ARGUMENT;
}

thud_result thud_render_stems(thud_engine* engine, float* const* buffers, uint32_t frames) {
  if (engine == nullptr || buffers == nullptr) return THUD_ERROR_ARGUMENT;
  return render_engine(*engine, {buffers, engine->stems}, frames);
}
