// docs/traces.md describes each record, and src/files/trace_records.cpp reads them back.
#include "command/recorder.hpp"

#include <array>
#include <charconv>
#include <cstring>

namespace thud::engine {
namespace {

constexpr int kTraceFormat = 1;

// A larger view is not written out: its recorded reads are enough to replay it.
constexpr std::uint64_t kMaxSnapshotElements = 1U << 18;

constexpr std::array kDriveWords{"distance", "animation", "events", "phase"};
constexpr std::array kStanceWords{"upright", "crouch", "sneak"};
constexpr std::array kElementWords{"u8", "u16", "u32", "f32"};
constexpr std::array kScopeWords{"object", "part", "box", "point"};
constexpr std::array kSourceWords{"walker", "object", "play"};

template <typename T>
T element_at(const void* elements, std::size_t index) {
  T element{};
  std::memcpy(&element, static_cast<const char*>(elements) + index * sizeof(T), sizeof(T));
  return element;
}

}  // namespace

Recorder::Recorder(const thud_config& config, const char* bank) : out_(config.record, config.record_user) {
  out_.begin("start");
  out_.field("format", kTraceFormat);
  out_.field("seed", config.seed);
  if (bank != nullptr && bank[0] != '\0') out_.field("bank", bank);
  // Capacities are always written, since a player is generous with those that are left out.
  out_.field("voices", config.max_voices);
  out_.field("cache", config.cache_entries);
  out_.field("loops", config.max_loops);
  out_.field("walkers", config.max_walkers);
  out_.field("bodies", config.max_bodies);
  out_.field("contacts", config.max_contacts);
  out_.field("sounds", config.max_sounds);
  if (config.up_axis == THUD_UP_Z) out_.field("up_axis", "z");
  out_.field("left_handed", config.left_handed, false);
  out_.field("metres_per_unit", config.metres_per_unit, 1);
  out_.field("doppler", config.doppler, 0);
  out_.field("time_pitch", config.time_pitch, 0);
  out_.end();
}

void Recorder::reload(const char* bank) {
  out_.begin("reload");
  if (bank != nullptr && bank[0] != '\0') out_.field("bank", bank);
  out_.end();
}

void Recorder::update(double dt, double real_dt) {
  out_.begin("update");
  out_.field("dt", dt);
  out_.field("real", real_dt, dt);
  out_.end();
}

void Recorder::physics_step(double dt) {
  out_.begin("physics_step");
  out_.field("dt", dt);
  out_.end();
}

void Recorder::resimulate(bool on) { flag("resimulate", on); }

void Recorder::shift(thud_pos by) {
  out_.begin("shift");
  out_.field("by", by);
  out_.end();
}

void Recorder::walker(const thud_walker& walker) {
  out_.begin("walker");
  out_.field("id", walker.id);
  out_.field("pos", walker.position, {});
  out_.field("grounded", walker.grounded, true);
  out_.key("ground");
  out_.open('{');
  out_.field("object", walker.ground_object, THUD_NO_KEY);
  out_.field("part", walker.ground_part, 0);
  if (walker.has_ground_point) out_.field("point", walker.ground_point);
  out_.field("velocity", walker.ground_velocity, {});
  out_.close('}');
  out_.field("type", walker.type, nullptr);
  if (walker.drive != THUD_DRIVE_DISTANCE) out_.field("drive", kDriveWords.at(walker.drive));
  if (walker.stance != THUD_STANCE_UPRIGHT) out_.field("stance", kStanceWords.at(walker.stance));
  if (walker.clock == THUD_CLOCK_FRAME) out_.field("clock", "frame");
  out_.field("phase", walker.phase, 0);
  out_.field("climbing", walker.climbing, false);
  out_.field("teleported", walker.teleported, false);
  out_.end();
}

void Recorder::foot(const thud_foot& foot) {
  out_.begin("foot");
  out_.field("id", foot.walker);
  out_.field("foot", foot.foot);
  out_.field("planted", foot.planted, true);
  out_.field("weight", foot.weight, 1);
  out_.field("loudness", foot.loudness, 0);
  if (foot.speed >= 0) out_.field("speed", foot.speed);
  if (foot.has_position) out_.field("pos", foot.position);
  if (foot.ground_object != THUD_NO_KEY || foot.ground_part != 0) {
    out_.key("ground");
    out_.open('{');
    out_.field("object", foot.ground_object, THUD_NO_KEY);
    out_.field("part", foot.ground_part, 0);
    out_.close('}');
  }
  out_.end();
}

void Recorder::jump(thud_key walker) {
  out_.begin("jump");
  out_.field("id", walker);
  out_.end();
}

void Recorder::land(thud_key walker, float speed) {
  out_.begin("land");
  out_.field("id", walker);
  out_.field("speed", speed);
  out_.end();
}

void Recorder::contact(const thud_contact& contact) {
  out_.begin("contact");
  side("a", contact.a);
  side("b", contact.b);
  out_.field("point", contact.point, {});
  out_.field("normal", contact.normal);
  out_.field("depth", contact.depth, 0);
  out_.field("patch_radius", contact.patch_radius, 0);
  out_.end();
}

void Recorder::object(const thud_object& object) {
  out_.begin("object");
  out_.field("id", object.id);
  out_.field("parent", object.parent, THUD_NO_KEY);
  out_.field("tag", object.tag, nullptr);
  out_.field("material", object.material, nullptr);
  out_.field("layer", object.layer, nullptr);
  if (object.part_count > 0) parts(object);
  if (object.impacts != THUD_SWITCH_AUTO) out_.field("impacts", object.impacts == THUD_SWITCH_ON);
  if (object.loops != THUD_SWITCH_AUTO) out_.field("loops", object.loops == THUD_SWITCH_ON);
  out_.field("loop_surface", object.loop_surface, nullptr);
  out_.field("group", object.group, THUD_NO_KEY);
  out_.field("settle", object.settle, 0);
  out_.end();
}

void Recorder::volume(const thud_volume& volume) {
  out_.begin("volume");
  out_.field("id", volume.id);
  box(volume.box);
  out_.field("surface", volume.surface, nullptr);
  out_.field("priority", volume.priority, 0);
  out_.field("layer", volume.layer, false);
  out_.end();
}

void Recorder::terrain(const thud_terrain& terrain) {
  out_.begin("terrain");
  out_.field("object", terrain.object);
  out_.field("origin", terrain.origin, {});
  out_.key("size");
  out_.list(terrain.size);
  out_.key("cells");
  out_.list(terrain.cells);
  out_.key("layers");
  out_.list(std::span(terrain.layers, terrain.layer_count));
  if (terrain.element != THUD_ELEMENT_F32) out_.field("element", kElementWords.at(terrain.element));
  out_.field("view", terrain.view, false);
  out_.field("blend", terrain.blend, false);
  const std::uint64_t count = std::uint64_t{terrain.cells[0]} * terrain.cells[1] * terrain.layer_count;
  if (!terrain.view || count <= kMaxSnapshotElements) {
    out_.key("weights");
    out_.open('[');
    for (std::size_t index = 0; index < count; ++index) element(terrain.weights, terrain.element, index);
    out_.close(']');
  }
  out_.end();
}

void Recorder::voxels(const thud_voxels& voxels) {
  out_.begin("voxels");
  out_.field("object", voxels.object);
  out_.field("origin", voxels.origin, {});
  out_.field("cell", voxels.cell, 1);
  out_.key("cells");
  out_.list(voxels.cells);
  if (voxels.element != THUD_ELEMENT_U32) out_.field("element", kElementWords.at(voxels.element));
  out_.field("view", voxels.view, false);
  const std::size_t width = voxels.cells[0];
  const std::size_t height = voxels.cells[1];
  const std::size_t depth = voxels.cells[2];
  if (!voxels.view || width * height * depth <= kMaxSnapshotElements) {
    std::array<std::size_t, 3> strides{1, width * depth, width};
    if (voxels.has_strides) strides = {voxels.strides[0], voxels.strides[1], voxels.strides[2]};
    out_.key("types");
    out_.open('[');
    for (std::size_t row = 0; row < height * depth; ++row) {
      const std::size_t first = row / depth * strides[1] + row % depth * strides[2];
      for (std::size_t x = 0; x < width; ++x) element(voxels.types, voxels.element, first + x * strides[0]);
    }
    out_.close(']');
  }
  out_.end();
}

void Recorder::voxel(thud_key object, std::uint32_t x, std::uint32_t y, std::uint32_t z, std::uint32_t type) {
  out_.begin("voxel");
  out_.field("object", object);
  out_.key("at");
  out_.list(std::array{x, y, z});
  out_.field("type", type);
  out_.end();
}

void Recorder::remove(const char* what, thud_key id) {
  out_.begin("remove");
  out_.field("id", id);
  if (std::string_view(what) != "object") out_.field("what", what);
  out_.end();
}

void Recorder::providers(std::uint32_t by_object, std::uint32_t by_position) {
  out_.begin("providers");
  out_.field("by_object", by_object, 0);
  out_.field("by_position", by_position, 0);
  out_.end();
}

void Recorder::answer(thud_provider_type type, const thud_hit& where, const thud_answer& answer) {
  out_.begin("answer");
  if (type == THUD_PROVIDER_BY_POSITION) out_.field("by", "position");
  hit(where);
  out_.field("surface", answer.surface, nullptr);
  const bool known_scope = answer.scope >= THUD_SCOPE_OBJECT && answer.scope <= THUD_SCOPE_POINT;
  out_.field("scope", kScopeWords[known_scope ? answer.scope : THUD_SCOPE_POINT]);
  if (answer.scope == THUD_SCOPE_BOX) box(answer.box);
  out_.field("depth", answer.depth, 0);
  out_.field("layer", answer.layer, false);
  out_.end();
}

void Recorder::terrain_cell(thud_key object, std::uint32_t tile, std::uint32_t x, std::uint32_t z,
                            std::span<const float> weights) {
  out_.begin("terrain_cell");
  out_.field("object", object);
  out_.field("tile", tile, 0);
  out_.key("at");
  out_.list(std::array{x, z});
  out_.key("weights");
  out_.list(weights);
  out_.end();
}

void Recorder::query(const thud_hit& where) {
  out_.begin("query");
  hit(where);
  out_.end();
}

void Recorder::invalidate(thud_key object) {
  out_.begin("invalidate");
  out_.field("object", object, THUD_NO_KEY);
  out_.end();
}

void Recorder::invalidate(const thud_box& region) {
  out_.begin("invalidate");
  box(region);
  out_.end();
}

void Recorder::play(const thud_sound& given) { sound("play", given); }
void Recorder::set(const thud_sound& given) { sound("set", given); }

void Recorder::stop(thud_key id) {
  out_.begin("stop");
  out_.field("id", id);
  out_.end();
}

void Recorder::stop_loops() {
  out_.begin("stop_loops");
  out_.end();
}

void Recorder::finish(thud_voice_id voice) {
  out_.begin("finish");
  out_.field("voice", voice.value);
  out_.end();
}

void Recorder::listener(const thud_listener& listener) {
  out_.begin("listener");
  out_.field("index", listener.index, 0);
  out_.field("pos", listener.position, {});
  out_.field("forward", listener.forward);
  out_.field("up", listener.up);
  out_.field("vel", listener.velocity, {});
  out_.field("enabled", listener.enabled, true);
  out_.end();
}

void Recorder::occlusion(thud_source_type type, thud_key source, float amount) {
  out_.begin("occlusion");
  out_.field("source_type", kSourceWords.at(type));
  out_.field("source", source);
  out_.field("amount", amount);
  out_.end();
}

void Recorder::bus(const thud_bus& bus) {
  out_.begin("bus");
  out_.field("path", bus.path, nullptr);
  out_.field("volume_db", bus.volume_db, 0);
  out_.field("muted", bus.muted, false);
  out_.field("paused", bus.paused, false);
  out_.field("sounding", bus.sounding, false);
  out_.end();
}

void Recorder::snapshot(const char* name, float amount, float fade) {
  out_.begin("snapshot");
  out_.field("name", name);
  out_.field("amount", amount);
  out_.field("fade", fade, 0);
  out_.end();
}

void Recorder::pause(bool on) { flag("pause", on); }
void Recorder::suspend(bool on) { flag("suspend", on); }

void Recorder::flag(const char* op, bool on) {
  out_.begin(op);
  out_.field("on", on);
  out_.end();
}

void Recorder::box(const thud_box& region) {
  out_.field("min", region.min);
  out_.field("max", region.max);
}

void Recorder::hit(const thud_hit& where) {
  out_.field("object", where.object, THUD_NO_KEY);
  out_.field("part", where.part, 0);
  out_.field("point", where.point, {});
}

void Recorder::side(const char* name, const thud_contact_side& body) {
  out_.key(name);
  out_.open('{');
  out_.field("object", body.object, THUD_NO_KEY);
  out_.field("part", body.part, 0);
  out_.field("mass", body.mass, 0);
  out_.field("pos", body.position, {});
  out_.field("vel", body.velocity, {});
  out_.field("spin", body.spin, {});
  out_.close('}');
}

void Recorder::sound(const char* op, const thud_sound& given) {
  out_.begin(op);
  out_.field("id", given.id, THUD_NO_KEY);
  out_.field("surface", given.surface, nullptr);
  out_.field("kind", given.kind, nullptr);
  out_.field("other", given.other, nullptr);
  out_.field("walker", given.walker, nullptr);
  out_.field("pos", given.position, {});
  out_.field("vel", given.velocity, {});
  out_.field("gain", given.gain, 1);
  out_.field("pitch", given.pitch, 1);
  if (given.speed >= 0) out_.field("speed", given.speed);
  out_.field("panned", given.panned, true);
  out_.end();
}

void Recorder::parts(const thud_object& object) {
  out_.key("parts");
  out_.open('{');
  for (const thud_part& part : std::span(object.parts, object.part_count)) {
    std::array<char, 16> number{};
    out_.key({number.data(), std::to_chars(number.data(), number.data() + number.size(), part.part).ptr});
    if (part.tag != nullptr && part.material == nullptr) {
      out_.value(part.tag);
      continue;
    }
    out_.open('{');
    out_.field("tag", part.tag, nullptr);
    out_.field("material", part.material, nullptr);
    out_.close('}');
  }
  out_.close('}');
}

void Recorder::element(const void* elements, thud_element type, std::size_t index) {
  switch (type) {
    case THUD_ELEMENT_U8:
      return out_.value(element_at<std::uint8_t>(elements, index));
    case THUD_ELEMENT_U16:
      return out_.value(element_at<std::uint16_t>(elements, index));
    case THUD_ELEMENT_U32:
      return out_.value(element_at<std::uint32_t>(elements, index));
    default:
      return out_.value(element_at<float>(elements, index));
  }
}

}  // namespace thud::engine
