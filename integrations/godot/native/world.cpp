// ThudEngine's methods that describe the world and ask about it.
#include "engine.hpp"

#include "thud/adapters/common.hpp"

namespace thud::godot {
namespace {

std::vector<std::string> texts_of(const Variant& list) {
  std::vector<std::string> texts(list.size());
  for (std::uint32_t i = 0; i < texts.size(); ++i) texts[i] = list[i].as<std::string>();
  return texts;
}

}  // namespace

void ScriptEngine::provide(void* self, const thud_hit* hit, thud_answer* answer) {
  auto& owner = *static_cast<ScriptEngine*>(self);
  const Variant given = owner.provide_.call("call", hit->object, hit->point);
  if (given.is_nil()) return;
  owner.provided_ = given.as<std::string>();
  answer->surface = unless_empty(owner.provided_);
  answer->scope = THUD_SCOPE_POINT;
}

void ScriptEngine::set_object(thud_key key, const Variant& description) {
  const auto tag = description["tag"].as<std::string>();
  const auto material = description["material"].as<std::string>();
  const auto layer = description["layer"].as<std::string>();
  const std::vector<std::string> part_tags = texts_of(description["part_tags"]);
  std::vector<thud_part> parts;
  for (std::uint32_t part = 0; part < part_tags.size(); ++part) {
    if (!part_tags[part].empty()) parts.push_back({part, part_tags[part].c_str()});
  }

  Object object;
  object.id = key;
  object.tag = unless_empty(tag);
  object.material = unless_empty(material);
  object.layer = unless_empty(layer);
  object.parts = parts.data();
  object.part_count = static_cast<std::uint32_t>(parts.size());
  object.impacts = description["impacts"].as<bool>() ? THUD_SWITCH_ON : THUD_SWITCH_OFF;
  object.loops = description["loops"].as<bool>() ? THUD_SWITCH_ON : THUD_SWITCH_OFF;
  object.settle = description["is_new"].as<bool>() ? adapters::kSettleTime : 0;
  description.read("group", object.group);
  thud_object_set(engine(), &object);
  bodies_.add(key, description["rid"].as<Rid>(), description["rigid"].as<bool>(),
              description["reports"].as<bool>());
}

void ScriptEngine::remove_object(thud_key key) {
  bodies_.remove(key);
  thud_object_remove(engine(), key);
}

void ScriptEngine::set_terrain(thud_key key, const Variant& description) {
  const std::vector<std::string> layers = texts_of(description["layers"]);
  std::vector<const char*> names(layers.size());
  std::ranges::transform(layers, names.begin(), &std::string::c_str);
  const Variant weights = description["weights"];

  Terrain terrain;
  terrain.object = key;
  description.read("origin", terrain.origin);
  description.read("width", terrain.size[0]);
  description.read("depth", terrain.size[1]);
  description.read("columns", terrain.cells[0]);
  description.read("rows", terrain.cells[1]);
  description.read("blend", terrain.blend);
  terrain.layers = names.data();
  terrain.layer_count = static_cast<std::uint32_t>(names.size());
  terrain.element = THUD_ELEMENT_U8;
  const bool whole = weights.bytes().size() == names.size() * terrain.cells[0] * terrain.cells[1];
  terrain.weights = whole ? weights.bytes().data() : nullptr;
  thud_terrain_set(engine(), &terrain);
}

void ScriptEngine::set_volume(thud_key key, const Variant& description) {
  const auto surface = description["surface"].as<std::string>();
  Volume volume;
  volume.id = key;
  volume.surface = surface.c_str();
  description.read("min", volume.box.min);
  description.read("max", volume.box.max);
  description.read("priority", volume.priority);
  description.read("layer", volume.layer);
  thud_volume_set(engine(), &volume);
}

void ScriptEngine::remove_volume(thud_key key) { thud_volume_remove(engine(), key); }

Variant ScriptEngine::surface_at(thud_key key, std::uint32_t part, thud_pos point) {
  const thud_hit hit{sizeof hit, key, part, point};
  thud_surface_info info{.struct_size = sizeof info, .surface = ""};
  thud_surface_query(engine(), &hit, &info);
  return Variant::dictionary(
      {{"surface", info.surface}, {"decided_by", thud_decider_string(info.decided_by)}});
}

// Returns "" for a name that the bank does not know.
Variant ScriptEngine::surface_of_material(const std::string& material) {
  thud_match match{.struct_size = sizeof match, .surface = ""};
  thud_bank_match(bank_.get(), material.c_str(), THUD_NAME_MATERIAL, &match);
  return match.surface;
}

}  // namespace thud::godot
