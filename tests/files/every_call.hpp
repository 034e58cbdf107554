// Every call that format 1 of a trace can hold, each once with its defaults and once with a different value
// in every field. tests/fixtures/traces/every_call.jsonl is what release e560e4f recorded of this function,
// so the function never changes.
#pragma once

#include <array>

#include "thud/thud.hpp"

namespace thud::test {

inline void describe_a_world(thud_engine* engine) {
  Object object;
  thud_object_set(engine, &object);
  const std::array<thud_part, 3> parts{{{3, "metal", nullptr}, {4, nullptr, "Oak"}, {5, "ice", "Ice \"A\""}}};
  object.id = 0xFFFFFFFFFFFFFFF1;
  object.parent = 2;
  object.tag = "wood";
  object.material = "Hölz\\\t";
  object.layer = "wet";
  object.parts = parts.data();
  object.part_count = 3;
  object.impacts = THUD_SWITCH_ON;
  object.loops = THUD_SWITCH_OFF;
  object.loop_surface = "ice";
  object.group = 6;
  object.settle = 0.7F;
  thud_object_set(engine, &object);

  Volume volume;
  volume.surface = "snow";
  thud_volume_set(engine, &volume);
  volume.id = 8;
  volume.box = {{-91, -92, -93}, {-81, -82, -83}};
  volume.priority = -4;
  volume.layer = true;
  thud_volume_set(engine, &volume);

  static constexpr std::array kLayers{"Grass", "Sand"};
  static constexpr std::array kWeights{0.25F, 0.75F, 1.0F, 0.0F};
  static constexpr std::array<std::uint8_t, 4> kBytes{1, 2, 3, 4};
  Terrain terrain;
  terrain.size[0] = 10;
  terrain.size[1] = 20;
  terrain.cells[0] = 2;
  terrain.cells[1] = 1;
  terrain.layers = kLayers.data();
  terrain.layer_count = 2;
  terrain.weights = kWeights.data();
  thud_terrain_set(engine, &terrain);
  terrain.object = 9;
  terrain.origin = {100, 1, 2};
  terrain.weights = kBytes.data();
  terrain.element = THUD_ELEMENT_U8;
  terrain.view = terrain.blend = true;
  thud_terrain_set(engine, &terrain);

  static constexpr std::array<std::uint16_t, 4> kShortTypes{5, 6, 7, 8};
  static constexpr std::array<std::uint32_t, 4> kLongTypes{70000, 1, 2, 3};
  Voxels voxels;
  voxels.cells[0] = voxels.cells[1] = 2;
  voxels.cells[2] = 1;
  voxels.types = kShortTypes.data();
  thud_voxels_set(engine, &voxels);
  thud_voxel_set(engine, 0, 1, 0, 0, 9);
  voxels.object = 10;
  voxels.origin = {200, 3, 4};
  voxels.cell = 2.5;
  voxels.types = kLongTypes.data();
  voxels.element = THUD_ELEMENT_U32;
  voxels.view = voxels.has_strides = true;
  voxels.strides[0] = 2;
  voxels.strides[1] = voxels.strides[2] = 1;
  thud_voxels_set(engine, &voxels);
}

inline void ask_about_surfaces(thud_engine* engine) {
  thud_surface_info info{.struct_size = sizeof info};
  const auto query = [&](thud_key object, std::uint32_t part, thud_pos point) {
    const thud_hit hit{sizeof hit, object, part, point};
    thud_surface_query(engine, &hit, &info);
  };
  query(9, 0, {107, 1, 3});
  query(10, 0, {201, 6, 5});

  Provider provider;
  provider.answer = [](void* /*user*/, const thud_hit* hit, thud_answer* answer) {
    answer->surface = hit->part == 2 ? "gravel" : nullptr;
    answer->scope = THUD_SCOPE_PART;
  };
  thud_provider_add(engine, &provider, nullptr);
  query(11, 2, {-1, -2, -3});
  provider.type = THUD_PROVIDER_BY_POSITION;
  provider.answer = [](void* /*user*/, const thud_hit* /*hit*/, thud_answer* answer) {
    *answer = {sizeof *answer, "water", THUD_SCOPE_BOX, {{-9, -8, -7}, {-1, -2, -3}}, 0.5F, true};
  };
  thud_provider_add(engine, &provider, nullptr);
  query(THUD_NO_KEY, 0, {-4, -5, -6});

  thud_cache_invalidate_object(engine, THUD_NO_KEY);
  thud_cache_invalidate_object(engine, 0);
  thud_cache_invalidate_region(engine, {});
  thud_cache_invalidate_region(engine, {{1, 2, 3}, {4, 5, 6}});
}

inline void report_walkers_and_contacts(thud_engine* engine) {
  Walker walker;
  thud_walker_report(engine, &walker);
  walker.id = 1;
  walker.position = {0.1, -0.0, 1e15};
  walker.type = "guard";
  walker.drive = THUD_DRIVE_PHASE;
  walker.stance = THUD_STANCE_SNEAK;
  walker.clock = THUD_CLOCK_FRAME;
  walker.phase = 7.038531e-26F;
  walker.grounded = false;
  walker.climbing = walker.has_ground_point = true;
  walker.ground_object = 0;
  walker.ground_part = 4;
  walker.ground_velocity = {5, 6, 7};
  thud_walker_report(engine, &walker);
  walker.drive = THUD_DRIVE_ANIMATION;
  walker.stance = THUD_STANCE_CROUCH;
  walker.climbing = false;
  walker.teleported = true;
  walker.ground_point = {8, 9, 10};
  thud_walker_report(engine, &walker);

  Foot foot;
  thud_foot_report(engine, &foot);
  foot.walker = 1;
  foot.foot = 2;
  foot.planted = false;
  foot.weight = 0.3F;
  foot.loudness = 0.4F;
  foot.speed = 5;
  foot.has_position = true;
  foot.position = {6, 7, 8};
  foot.ground_object = 9;
  foot.ground_part = 10;
  thud_foot_report(engine, &foot);
  thud_walker_jump(engine, 1);
  thud_walker_land(engine, 1, -6.5F);

  Contact contact;
  contact.normal = {0, 1, 0};
  contact.b.object = THUD_NO_KEY;
  thud_contact_report(engine, &contact);
  contact.a = {1, 2, 3, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}};
  contact.b = {13, 14, 15, {16, 17, 18}, {19, 20, 21}, {22, 23, 24}};
  contact.point = {25, 26, 27};
  contact.depth = -0.01F;
  contact.patch_radius = 0.2F;
  thud_contact_report(engine, &contact);
  thud_physics_step(engine, 1.0 / 60);
}

inline void play_and_mix(thud_engine* engine) {
  Sound sound;
  sound.kind = "step";
  thud_sound_play(engine, &sound);
  sound.id = 1;
  sound.surface = "metal";
  sound.kind = "roll";
  sound.other = "stone";
  sound.walker = "guard";
  sound.position = {2, 3, 4};
  sound.velocity = {5, 6, 7};
  sound.gain = 0.8F;
  sound.pitch = 0.9F;
  sound.speed = 0;
  sound.panned = false;
  thud_sound_play(engine, &sound);
  thud_sound_set(engine, &sound);
  thud_sound_stop(engine, 1);
  thud_sound_stop_loops(engine);
  thud_voice_finish(engine, {3});

  Listener listener;
  listener.forward = {1, 0, 0};
  listener.up = {0, 0, 1};
  thud_listener_set(engine, &listener);
  listener.index = 1;
  listener.position = {2, 3, 4};
  listener.velocity = {5, 6, 7};
  listener.enabled = false;
  thud_listener_set(engine, &listener);
  for (const thud_source_type type : {THUD_SOURCE_WALKER, THUD_SOURCE_OBJECT, THUD_SOURCE_PLAY}) {
    thud_occlusion_set(engine, type, 4, 0.5F);
  }

  Bus bus;
  thud_bus_set(engine, &bus);
  bus.path = "sfx";
  bus.volume_db = -3;
  for (bool* const flag : {&bus.muted, &bus.paused, &bus.sounding}) {
    *flag = true;
    thud_bus_set(engine, &bus);
  }
  thud_snapshot_set(engine, "cave", 0, 0);
  thud_snapshot_set(engine, "cave", 0.25F, 2);
  for (const bool on : {true, false}) {
    thud_set_paused(engine, on);
    thud_set_suspended(engine, !on);
    thud_set_resimulating(engine, on);
  }
}

// Nothing is updated once it has been reported, so the trace does not depend on what Thud decides.
inline void make_every_call(thud_engine* engine) {
  thud_update(engine, 0.02);
  thud_update_scaled(engine, 0.02, 0);
  thud_engine_set_bank(engine, nullptr);
  describe_a_world(engine);
  ask_about_surfaces(engine);
  report_walkers_and_contacts(engine);
  play_and_mix(engine);
  thud_shift_origin(engine, {1, 2, 3});
  thud_object_remove(engine, 1);
  thud_volume_remove(engine, 2);
  thud_walker_remove(engine, 3);
}

// A different value in every setting that a trace holds.
inline Config unusual_config() {
  Config config;
  config.seed = 0xFFFFFFFFFFFFFFF3;
  config.up_axis = THUD_UP_Z;
  config.left_handed = true;
  config.metres_per_unit = 0.5F;
  config.doppler = 2;
  config.time_pitch = 0.25F;
  config.max_voices = 11;
  config.max_loops = 12;
  config.max_walkers = 13;
  config.max_bodies = 14;
  config.max_contacts = 15;
  config.max_sounds = 16;
  config.cache_entries = 17;
  return config;
}

}  // namespace thud::test
