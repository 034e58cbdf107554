// Writes each accepted call as a line of a trace, in the game's own coordinates. It never allocates.
#pragma once

#include <cstdint>
#include <span>

#include "command/defaults.hpp"
#include "command/json_writer.hpp"
#include "surface/lookup_observer.hpp"
#include "thud/world.h"

namespace thud::command {

// The engine's lock guards every call. Arguments arrive at their full size, already checked.
class TraceWriter final : public surface::LookupObserver {
 public:
  // Writes the `start` record. `bank` is the bank's file, or "" for the built-in bank.
  TraceWriter(const thud_config& config, const char* bank);

  template <typename Arguments, auto Function>
  void write(const Command<Arguments, Function>& command, const std::type_identity_t<Arguments>& arguments) {
    begin(command.op, kLayout<Arguments>, bytes_of(arguments));
    out_.end_record();
  }

  // These two records also hold the grid's elements, whose type and order the game chooses.
  void write_terrain(const thud_terrain& terrain);
  void write_voxels(const thud_voxels& voxels);

  // What the engine learned from the game's providers and views, which a replay will not have.
  void answer(thud_provider_type type, const thud_hit& where, const thud_answer& answer) override;
  void terrain_cell(thud_key object, std::uint32_t tile, std::uint32_t x, std::uint32_t z,
                    std::span<const float> weights) override;
  void voxel(thud_key object, std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t type) override;

 private:
  // Writes a record up to its closing brace.
  void begin(const char* op, const Layout& layout, const std::byte* arguments);

  JsonWriter out_;
};

}  // namespace thud::command
