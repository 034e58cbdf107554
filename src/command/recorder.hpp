// Writes each accepted call as a line of a trace, in the game's own coordinates. It never allocates.
#pragma once

#include <cstdint>
#include <span>

#include "command/record_writer.hpp"
#include "surface/witness.hpp"
#include "thud/thud.h"

namespace thud::engine {

// The engine's lock guards every call. Structs arrive at their full size, already checked.
class Recorder final : public surface::Witness {
 public:
  // Writes the `start` record. `bank` is Bank::source.
  Recorder(const thud_config& config, const char* bank);

  void reload(const char* bank);
  void update(double dt, double real_dt);  // after the answers and reads that the update needed
  void physics_step(double dt);
  void resimulate(bool on);
  void shift(thud_pos by);

  void walker(const thud_walker& walker);
  void foot(const thud_foot& foot);
  void jump(thud_key walker);
  void land(thud_key walker, float speed);
  void contact(const thud_contact& contact);

  void object(const thud_object& object);
  void volume(const thud_volume& volume);
  void terrain(const thud_terrain& terrain);
  void voxels(const thud_voxels& voxels);
  void voxel(thud_key object, std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t type) override;
  void remove(const char* what, thud_key id);  // "object", "volume" or "walker"

  // A provider was added or removed, which emptied the cache; there are now this many of each type.
  void providers(std::uint32_t by_object, std::uint32_t by_position);
  // What all the providers of one type came to, asked in turn.
  void answer(thud_provider_type type, const thud_hit& where, const thud_answer& answer) override;
  // What a view of the game's memory held when it was read; for voxels that is voxel(). Tiles are
  // numbered from 0 for each object, in the order first set; one that replaces another keeps its number.
  void terrain_cell(thud_key object, std::uint32_t tile, std::uint32_t x, std::uint32_t z,
                    std::span<const float> weights) override;
  void query(const thud_hit& where);  // after its answers and reads
  void invalidate(thud_key object);
  void invalidate(const thud_box& region);

  void play(const thud_sound& given);
  void set(const thud_sound& given);
  void stop(thud_key id);
  void stop_loops();
  void finish(thud_voice_id voice);

  void listener(const thud_listener& listener);
  void occlusion(thud_source_type type, thud_key source, float amount);
  void bus(const thud_bus& bus);
  void snapshot(const char* name, float amount, float fade);
  void pause(bool on);
  void suspend(bool on);

 private:
  void flag(const char* op, bool on);
  void box(const thud_box& region);
  void hit(const thud_hit& where);
  void side(const char* name, const thud_contact_side& body);
  void sound(const char* op, const thud_sound& given);
  void parts(const thud_object& object);
  void element(const void* elements, thud_element type, std::size_t index);

  RecordWriter out_;
};

}  // namespace thud::engine
