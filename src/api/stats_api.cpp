// The functions of thud/stats.h.
#include "api/boundary.hpp"

using thud::engine::Engine;
using namespace thud::api;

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
