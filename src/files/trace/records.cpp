#include "files/trace/records.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "thud/thud.hpp"

namespace thud::files {
namespace {

// Each list is in the order of its enum.
template <std::size_t Count>
using Words = std::array<std::string_view, Count>;
constexpr Words<2> kAxes{"y", "z"};
constexpr Words<4> kDrives{"distance", "animation", "events", "phase"};
constexpr Words<3> kStances{"upright", "crouch", "sneak"};
constexpr Words<2> kClocks{"physics", "frame"};
constexpr Words<4> kElements{"u8", "u16", "u32", "f32"};
constexpr Words<2> kProviderTypes{"object", "position"};
constexpr Words<4> kScopes{"object", "part", "box", "point"};
constexpr Words<3> kSourceTypes{"walker", "object", "play"};

thud_result play_walker(Fields& fields, Stage& stage) {
  Walker walker;
  walker.id = fields.require<thud_key>("id");
  fields.read("pos", walker.position);
  fields.read("grounded", walker.grounded);
  Fields ground = fields.object("ground");
  ground.read("object", walker.ground_object);
  ground.read("part", walker.ground_part);
  walker.has_ground_point = ground.read("point", walker.ground_point);
  ground.read("velocity", walker.ground_velocity);
  ground.finish();
  fields.read("type", walker.type);
  walker.drive = fields.choice("drive", kDrives, walker.drive);
  walker.stance = fields.choice("stance", kStances, walker.stance);
  walker.clock = fields.choice("clock", kClocks, walker.clock);
  fields.read("phase", walker.phase);
  fields.read("climbing", walker.climbing);
  fields.read("teleported", walker.teleported);
  return thud_walker_report(stage.engine, &walker);
}

thud_result play_foot(Fields& fields, Stage& stage) {
  Foot foot;
  foot.walker = fields.require<thud_key>("id");
  fields.read("foot", foot.foot);
  fields.read("planted", foot.planted);
  fields.read("weight", foot.weight);
  fields.read("loudness", foot.loudness);
  fields.read("speed", foot.speed);
  foot.has_position = fields.read("pos", foot.position);
  Fields ground = fields.object("ground");
  ground.read("object", foot.ground_object);
  ground.read("part", foot.ground_part);
  ground.finish();
  return thud_foot_report(stage.engine, &foot);
}

thud_result play_land(Fields& fields, Stage& stage) {
  const auto walker = fields.require<thud_key>("id");
  return thud_walker_land(stage.engine, walker, fields.require<float>("speed"));
}

void read_side(Fields fields, thud_contact_side& side) {
  side.object = fields.value_or<thud_key>("object", THUD_NO_KEY);
  fields.read("part", side.part);
  fields.read("mass", side.mass);
  fields.read("pos", side.position);
  fields.read("vel", side.velocity);
  fields.read("spin", side.spin);
  fields.finish();
}

thud_result play_contact(Fields& fields, Stage& stage) {
  Contact contact;
  read_side(fields.object("a"), contact.a);
  read_side(fields.object("b"), contact.b);
  fields.read("point", contact.point);
  fields.read("normal", contact.normal);
  fields.read("depth", contact.depth);
  fields.read("patch_radius", contact.patch_radius);
  return thud_contact_report(stage.engine, &contact);
}

std::vector<thud_part> read_parts(Fields fields) {
  std::vector<thud_part> parts;
  for (JsonNode* member : fields.members()) {
    thud_part& part = parts.emplace_back();
    const std::string_view key = fields.key_of(*member);
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), part.part);
    if (error != std::errc() || end != key.data() + key.size()) {
      fields.fail(key.substr(0, 80), R"(is not a part's number; write parts such as {"3": "metal"})");
    }
    if (member->type == JsonNode::Type::kText) {
      part.tag = fields.text_of(*member);
      continue;
    }
    Fields names = fields.object(*member);
    names.read("tag", part.tag);
    names.read("material", part.material);
    names.finish();
  }
  return parts;
}

thud_switch read_switch(Fields& fields, std::string_view name) {
  bool on = false;
  if (!fields.read(name, on)) return THUD_SWITCH_AUTO;
  return on ? THUD_SWITCH_ON : THUD_SWITCH_OFF;
}

thud_result play_object(Fields& fields, Stage& stage) {
  Object object;
  object.id = fields.require<thud_key>("id");
  fields.read("parent", object.parent);
  fields.read("tag", object.tag);
  fields.read("material", object.material);
  fields.read("layer", object.layer);
  const std::vector<thud_part> parts = read_parts(fields.object("parts"));
  object.parts = parts.data();
  object.part_count = static_cast<std::uint32_t>(parts.size());
  object.impacts = read_switch(fields, "impacts");
  object.loops = read_switch(fields, "loops");
  fields.read("loop_surface", object.loop_surface);
  fields.read("group", object.group);
  fields.read("settle", object.settle);
  return thud_object_set(stage.engine, &object);
}

thud_result play_remove(Fields& fields, Stage& stage) {
  constexpr Words<3> kThings{"object", "volume", "walker"};
  const auto id = fields.require<thud_key>("id");
  const std::string_view what = kThings.at(fields.choice("what", kThings, 0));
  if (what == "volume") return thud_volume_remove(stage.engine, id);
  if (what == "walker") return thud_walker_remove(stage.engine, id);
  const thud_result result = thud_object_remove(stage.engine, id);
  if (result == THUD_OK) {
    stage.grids.forget(id);
    stage.providers.forget(id);
  }
  return result;
}

// False if neither corner is given.
bool read_box(Fields& fields, thud_box& box) {
  const bool has_min = fields.read("min", box.min);
  return fields.read("max", box.max) || has_min;
}

thud_result play_volume(Fields& fields, Stage& stage) {
  Volume volume;
  volume.id = fields.require<thud_key>("id");
  read_box(fields, volume.box);
  volume.surface = fields.require<const char*>("surface");
  fields.read("priority", volume.priority);
  fields.read("layer", volume.layer);
  return thud_volume_set(stage.engine, &volume);
}

ReplayGrids::Values read_values(Fields& fields, std::string_view name) {
  std::span<const double> values;
  return fields.read(name, values) ? std::optional(values) : std::nullopt;
}

thud_result play_terrain(Fields& fields, Stage& stage) {
  Terrain terrain;
  terrain.object = fields.require<thud_key>("object");
  fields.read("origin", terrain.origin);
  std::ranges::copy(fields.require<std::array<double, 2>>("size"), terrain.size);
  std::ranges::copy(fields.require<std::array<std::uint32_t, 2>>("cells"), terrain.cells);
  const auto layers = fields.require<std::vector<const char*>>("layers");
  terrain.layers = layers.data();
  terrain.layer_count = static_cast<std::uint32_t>(layers.size());
  terrain.element = fields.choice("element", kElements, THUD_ELEMENT_F32);
  fields.read("view", terrain.view);
  fields.read("blend", terrain.blend);
  return stage.grids.set_terrain(terrain, read_values(fields, "weights"));
}

thud_result play_terrain_cell(Fields& fields, Stage& stage) {
  const auto object = fields.require<thud_key>("object");
  const auto tile = fields.value_or<std::uint32_t>("tile", 0);
  const auto at = fields.require<std::array<std::uint32_t, 2>>("at");
  stage.grids.set_terrain_cell(object, tile, at, fields.require<std::span<const double>>("weights"));
  return THUD_OK;
}

thud_result play_voxels(Fields& fields, Stage& stage) {
  Voxels voxels;
  voxels.object = fields.require<thud_key>("object");
  fields.read("origin", voxels.origin);
  fields.read("cell", voxels.cell);
  std::ranges::copy(fields.require<std::array<std::uint32_t, 3>>("cells"), voxels.cells);
  voxels.element = fields.choice("element", kElements, THUD_ELEMENT_U32);
  fields.read("view", voxels.view);
  return stage.grids.set_voxels(voxels, read_values(fields, "types"));
}

thud_result play_voxel(Fields& fields, Stage& stage) {
  const auto object = fields.require<thud_key>("object");
  const auto at = fields.require<std::array<std::uint32_t, 3>>("at");
  return stage.grids.set_voxel(object, at, fields.require<std::uint32_t>("type"));
}

thud_result play_shift(Fields& fields, Stage& stage) {
  const auto by = fields.value_or<thud_pos>("by", {});
  const thud_result result = thud_shift_origin(stage.engine, by);
  if (result == THUD_OK) {
    stage.grids.shift(by);
    stage.providers.shift(by);
  }
  return result;
}

thud_result play_provider(Fields& fields, Stage& stage) {
  const auto object = fields.require<thud_key>("object");
  return stage.providers.declare(object, fields.value_or<const char*>("surface", nullptr));
}

thud_result play_providers(Fields& fields, Stage& stage) {
  const bool by_object = fields.value_or<std::uint32_t>("by_object", 0) > 0;
  return stage.providers.replace(by_object, fields.value_or<std::uint32_t>("by_position", 0) > 0);
}

Hit read_hit(Fields& fields) {
  Hit hit;
  fields.read("object", hit.object);
  fields.read("part", hit.part);
  fields.read("point", hit.point);
  return hit;
}

thud_result play_answer(Fields& fields, Stage& stage) {
  RecordedAnswer recorded;
  recorded.type = fields.choice("by", kProviderTypes, THUD_PROVIDER_BY_OBJECT);
  recorded.hit = read_hit(fields);
  recorded.surface = fields.value_or<const char*>("surface", "");
  const bool by_object = recorded.type == THUD_PROVIDER_BY_OBJECT;
  recorded.answer.scope = fields.choice("scope", kScopes, by_object ? THUD_SCOPE_OBJECT : THUD_SCOPE_POINT);
  read_box(fields, recorded.answer.box);
  fields.read("depth", recorded.answer.depth);
  fields.read("layer", recorded.answer.layer);
  return stage.providers.expect(recorded);
}

thud_result play_query(Fields& fields, Stage& stage) {
  const Hit hit = read_hit(fields);
  thud_surface_info info{.struct_size = sizeof info};
  const thud_result result = thud_surface_query(stage.engine, &hit, &info);
  stage.providers.answered();
  return result;
}

thud_result play_invalidate(Fields& fields, Stage& stage) {
  thud_box region{};
  if (read_box(fields, region)) return thud_cache_invalidate_region(stage.engine, region);
  return thud_cache_invalidate_object(stage.engine, fields.value_or<thud_key>("object", THUD_NO_KEY));
}

Sound read_sound(Fields& fields) {
  Sound sound;
  fields.read("id", sound.id);
  fields.read("surface", sound.surface);
  fields.read("kind", sound.kind);
  fields.read("other", sound.other);
  fields.read("walker", sound.walker);
  fields.read("pos", sound.position);
  fields.read("vel", sound.velocity);
  fields.read("gain", sound.gain);
  fields.read("pitch", sound.pitch);
  fields.read("speed", sound.speed);
  fields.read("panned", sound.panned);
  return sound;
}

template <thud_result (*Call)(thud_engine*, const thud_sound*)>
thud_result play_sound(Fields& fields, Stage& stage) {
  const Sound sound = read_sound(fields);
  return Call(stage.engine, &sound);
}

thud_result play_listener(Fields& fields, Stage& stage) {
  Listener listener;
  fields.read("index", listener.index);
  fields.read("pos", listener.position);
  fields.read("forward", listener.forward);
  fields.read("up", listener.up);
  fields.read("vel", listener.velocity);
  fields.read("enabled", listener.enabled);
  return thud_listener_set(stage.engine, &listener);
}

thud_result play_occlusion(Fields& fields, Stage& stage) {
  const thud_source_type type = fields.choice("source_type", kSourceTypes, THUD_SOURCE_OBJECT);
  const auto source = fields.require<thud_key>("source");
  return thud_occlusion_set(stage.engine, type, source, fields.require<float>("amount"));
}

thud_result play_bus(Fields& fields, Stage& stage) {
  Bus bus;
  fields.read("path", bus.path);
  fields.read("volume_db", bus.volume_db);
  fields.read("muted", bus.muted);
  fields.read("paused", bus.paused);
  fields.read("sounding", bus.sounding);
  return thud_bus_set(stage.engine, &bus);
}

thud_result play_snapshot(Fields& fields, Stage& stage) {
  const auto* name = fields.require<const char*>("name");
  const float amount = fields.value_or("amount", 1.0F);
  return thud_snapshot_set(stage.engine, name, amount, fields.value_or("fade", 0.0F));
}

thud_result play_physics_step(Fields& fields, Stage& stage) {
  return thud_physics_step(stage.engine, fields.require<double>("dt"));
}

thud_result play_finish(Fields& fields, Stage& stage) {
  return thud_voice_finish(stage.engine, {fields.require<std::uint64_t>("voice")});
}

thud_result play_stop_loops(Fields& /*fields*/, Stage& stage) { return thud_sound_stop_loops(stage.engine); }

template <thud_result (*Call)(thud_engine*, thud_key)>
thud_result play_with_id(Fields& fields, Stage& stage) {
  return Call(stage.engine, fields.require<thud_key>("id"));
}

template <thud_result (*Call)(thud_engine*, bool)>
thud_result play_with_flag(Fields& fields, Stage& stage) {
  return Call(stage.engine, fields.value_or("on", true));
}

struct Record {
  std::string_view op;
  thud_result (*play)(Fields&, Stage&);
};

// The commonest come first.
constexpr std::array kRecords{
    Record{"contact", play_contact},
    Record{"walker", play_walker},
    Record{"physics_step", play_physics_step},
    Record{"listener", play_listener},
    Record{"foot", play_foot},
    Record{"jump", play_with_id<thud_walker_jump>},
    Record{"land", play_land},
    Record{"object", play_object},
    Record{"remove", play_remove},
    Record{"volume", play_volume},
    Record{"terrain", play_terrain},
    Record{"terrain_cell", play_terrain_cell},
    Record{"voxels", play_voxels},
    Record{"voxel", play_voxel},
    Record{"shift", play_shift},
    Record{"provider", play_provider},
    Record{"providers", play_providers},
    Record{"answer", play_answer},
    Record{"query", play_query},
    Record{"invalidate", play_invalidate},
    Record{"play", play_sound<thud_sound_play>},
    Record{"set", play_sound<thud_sound_set>},
    Record{"stop", play_with_id<thud_sound_stop>},
    Record{"stop_loops", play_stop_loops},
    Record{"finish", play_finish},
    Record{"occlusion", play_occlusion},
    Record{"bus", play_bus},
    Record{"snapshot", play_snapshot},
    Record{"pause", play_with_flag<thud_set_paused>},
    Record{"suspend", play_with_flag<thud_set_suspended>},
    Record{"resimulate", play_with_flag<thud_set_resimulating>},
};

}  // namespace

void read_start(Fields& fields, thud_config& config) {
  const auto format = fields.value_or("format", kTraceFormat);
  if (format > kTraceFormat) {
    fields.fail("format", "is " + std::to_string(format) + ", which is newer than this Thud's " +
                              std::to_string(kTraceFormat) + "; update Thud");
  }
  if (format == 0) fields.fail("format", "is 0, which never was; write 1");

  const Config standard;
  config.seed = fields.value_or("seed", standard.seed);
  config.max_voices = fields.value_or("voices", standard.max_voices);
  config.cache_entries = fields.value_or("cache", standard.cache_entries);
  // A trace written by hand or by a script should not have to think about these.
  config.max_loops = fields.value_or<std::uint32_t>("loops", 1024);
  config.max_walkers = fields.value_or<std::uint32_t>("walkers", 10240);
  config.max_bodies = fields.value_or<std::uint32_t>("bodies", 10240);
  config.max_contacts = fields.value_or<std::uint32_t>("contacts", 32768);
  config.max_sounds = fields.value_or<std::uint32_t>("sounds", 10240);
  config.up_axis = fields.choice("up_axis", kAxes, standard.up_axis);
  config.left_handed = fields.value_or("left_handed", standard.left_handed);
  config.metres_per_unit = fields.value_or("metres_per_unit", standard.metres_per_unit);
  config.doppler = fields.value_or("doppler", standard.doppler);
  config.time_pitch = fields.value_or("time_pitch", standard.time_pitch);
}

std::optional<thud_result> play_record(std::string_view op, Fields& fields, Stage& stage) {
  for (const Record& record : kRecords) {
    if (equal_in_any_case(op, record.op)) return record.play(fields, stage);
  }
  return std::nullopt;
}

}  // namespace thud::files
