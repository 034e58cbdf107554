// The functions of thud/engine.h.
#include "api/shared.hpp"
#include "command/tables/engine.hpp"

using thud::engine::Engine;
using namespace thud::api;

void thud_config_init(thud_config* config, size_t size) { initialise(config, size); }

thud_result thud_engine_create(const thud_config* config, thud_engine** engine, thud_error* error) {
  return reported(error, [&] {
    check_present(engine, "engine");
    *engine = nullptr;
    const thud_config settings = checked_config(config);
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
    record(core, kReload, {bank_in_trace(core.bank().source.c_str())});
  });
}

thud_result thud_update(thud_engine* engine, double dt) { return thud_update_scaled(engine, dt, dt); }

thud_result thud_update_scaled(thud_engine* engine, double dt, double real_dt) {
  return locked(engine, [&](Engine& core) {
    const Update given = checked(Update{dt, real_dt, real_dt != dt});
    core.update(dt, real_dt);
    // It is recorded last, so that the providers' answers come before it and a replay has them in time.
    record(core, kUpdate, given);
  });
}

thud_result thud_physics_step(thud_engine* engine, double dt) {
  return reporting(engine, [&](Engine& core) {
    const PhysicsStep given = checked(PhysicsStep{dt});
    core.inbox.end_step(dt);
    record(core, kPhysicsStep, given);
  });
}

thud_result thud_set_resimulating(thud_engine* engine, bool on) {
  return reporting(engine, [&](Engine& core) {
    core.inbox.set_resimulating(on);
    record(core, kSetResimulating, {on});
  });
}

thud_result thud_shift_origin(thud_engine* engine, thud_pos by) {
  return locked(engine, [&](Engine& core) {
    const OriginShift given = checked(OriginShift{by});
    core.shift_origin(by);
    record(core, kShiftOrigin, given);
  });
}
