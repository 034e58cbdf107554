#include "files/trace/replay.hpp"

#include <utility>

#include "command/tables/all.hpp"
#include "files/trace/record_reader.hpp"

namespace thud::files {
namespace {

// ---- Records that need more than one call to the engine. Each overload is found by its argument's type.
// ----

thud_result replay(const command::Removal& removal, JsonObject& /*record*/, ReplayTarget& target) {
  if (removal.what == command::Removal::kVolume) return thud_volume_remove(target.engine, removal.id);
  if (removal.what == command::Removal::kWalker) return thud_walker_remove(target.engine, removal.id);
  const thud_result result = thud_object_remove(target.engine, removal.id);
  if (result == THUD_OK) {
    target.grids.forget(removal.id);
    target.providers.forget(removal.id);
  }
  return result;
}

thud_result replay(const command::OriginShift& shift, JsonObject& /*record*/, ReplayTarget& target) {
  const thud_result result = thud_shift_origin(target.engine, shift.by);
  if (result == THUD_OK) {
    target.grids.shift(shift.by);
    target.providers.shift(shift.by);
  }
  return result;
}

ReplayGrids::Values grid_values(JsonObject& record, std::string_view name) {
  const JsonNode* const node = record.find(name);
  return node != nullptr ? std::optional(record.numbers(*node)) : std::nullopt;
}

thud_result replay(const thud_terrain& terrain, JsonObject& record, ReplayTarget& target) {
  return target.grids.set_terrain(terrain, grid_values(record, "weights"));
}

thud_result replay(const command::TerrainCell& cell, JsonObject& /*record*/, ReplayTarget& target) {
  const std::vector<double> weights(cell.weights, cell.weights + cell.weight_count);
  target.grids.set_terrain_cell(cell.object, cell.tile, std::to_array(cell.at), weights);
  return THUD_OK;
}

thud_result replay(const thud_voxels& voxels, JsonObject& record, ReplayTarget& target) {
  return target.grids.set_voxels(voxels, grid_values(record, "types"));
}

thud_result replay(const command::VoxelChange& change, JsonObject& /*record*/, ReplayTarget& target) {
  return target.grids.set_voxel(change.object, std::to_array(change.at), change.type);
}

thud_result replay(const command::StandingAnswer& answer, JsonObject& /*record*/, ReplayTarget& target) {
  return target.providers.declare(answer.object, answer.surface);
}

thud_result replay(const command::ProviderCounts& counts, JsonObject& /*record*/, ReplayTarget& target) {
  return target.providers.replace(counts.by_object > 0, counts.by_position > 0);
}

thud_result replay(const command::ProviderAnswer& given, JsonObject& /*record*/, ReplayTarget& target) {
  RecordedAnswer recorded{given.type, given.hit, given.answer};
  if (const char* const surface = std::exchange(recorded.answer.surface, nullptr)) recorded.surface = surface;
  if (recorded.answer.scope == command::kScopeLeftOut) {
    recorded.answer.scope = given.type == THUD_PROVIDER_BY_OBJECT ? THUD_SCOPE_OBJECT : THUD_SCOPE_POINT;
  }
  return target.providers.expect(recorded);
}

// A query decides nothing, but it changes what the cache holds, and so which answers are asked for later.
thud_result replay(const thud_hit& hit, JsonObject& /*record*/, ReplayTarget& target) {
  thud_surface_info info{.struct_size = sizeof info};
  const thud_result result = thud_surface_query(target.engine, &hit, &info);
  target.providers.answered();
  return result;
}

thud_result replay(const command::Invalidation& stale, JsonObject& /*record*/, ReplayTarget& target) {
  return stale.has_region ? thud_cache_invalidate_region(target.engine, stale.region)
                          : thud_cache_invalidate_object(target.engine, stale.object);
}

// ---- Every other record ----

// Passes the fields of `arguments` as the function's parameters, in the order of their rows.
template <typename Arguments, typename... Parameters>
thud_result call_with_fields(thud_result (*function)(thud_engine*, Parameters...), thud_engine* engine,
                             const Arguments& arguments) {
  constexpr const auto& kRows = command::kFields<Arguments>;
  static_assert(kRows.size() == sizeof...(Parameters), "the table needs one row for each parameter");
  return [&]<std::size_t... Row>(std::index_sequence<Row...>) {
    static_assert(((std::is_pointer_v<Parameters> || kRows[Row].item_size == sizeof(Parameters)) && ...),
                  "the table's rows must be in the order of the parameters");
    return function(engine, command::load<Parameters>(command::bytes_of(arguments) + kRows[Row].offset)...);
  }(std::index_sequence_for<Parameters...>());
}

template <typename Arguments, auto Function>
ReplayedCall replay_command(const command::Command<Arguments, Function>& /*command*/, JsonObject& record,
                            ReplayTarget& target) {
  RecordReader reader(record);
  const auto arguments = reader.read<Arguments>();
  const command::Layout* const layout = &command::kLayout<Arguments>;
  if constexpr (requires { replay(arguments, record, target); }) {
    return {replay(arguments, record, target), layout};
  } else if constexpr (std::is_invocable_v<decltype(Function), thud_engine*, const Arguments*> &&
                       command::HasStructSize<Arguments>) {
    return {Function(target.engine, &arguments), layout};
  } else {
    return {call_with_fields(Function, target.engine, arguments), layout};
  }
}

}  // namespace

std::optional<ReplayedCall> replay_record(std::string_view op, JsonObject& record, ReplayTarget& target) {
  std::optional<ReplayedCall> call;
  command::for_each_command([&](const auto& command) {
    if (!call && equal_in_any_case(op, command.op)) call = replay_command(command, record, target);
  });
  return call;
}

}  // namespace thud::files
