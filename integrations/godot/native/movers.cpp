// ScriptEngine's methods that report characters and wheels.
#include "engine.hpp"

namespace thud::godot {

void ScriptEngine::report_walker(thud_key key, const Variant& state, const Variant& feet) {
  Walker walker;
  walker.id = key;
  const auto type = state["type"].as<std::string>();
  walker.type = unless_empty(type);
  state.read("position", walker.position);
  state.read("drive", walker.drive);
  state.read("stance", walker.stance);
  state.read("clock", walker.clock);
  state.read("up", walker.up);
  state.read("scale", walker.scale);
  state.read("grounded", walker.grounded);
  state.read("climbing", walker.climbing);
  state.read("sliding", walker.sliding);
  state.read("swimming", walker.swimming);
  state.read("teleported", walker.teleported);
  state.read("has_ground_point", walker.has_ground_point);
  state.read("ground_point", walker.ground_point);
  state.read("ground_object", walker.ground_object);
  state.read("ground_part", walker.ground_part);
  state.read("ground_velocity", walker.ground_velocity);
  thud_walker_report(engine(), &walker);

  Foot foot;
  foot.walker = key;
  foot.planted = false;
  foot.has_position = true;
  for (const std::uint32_t count = feet.size(); foot.foot < count; ++foot.foot) {
    foot.position = feet[foot.foot].as<thud_pos>();
    thud_foot_report(engine(), &foot);
  }
}

void ScriptEngine::report_foot(thud_key walker, const Variant& state) {
  Foot foot;
  foot.walker = walker;
  state.read("foot", foot.foot);
  state.read("weight", foot.weight);
  state.read("has_position", foot.has_position);
  state.read("position", foot.position);
  thud_foot_report(engine(), &foot);
}

void ScriptEngine::jump(thud_key walker) { thud_walker_jump(engine(), walker); }
void ScriptEngine::remove_walker(thud_key walker) { thud_walker_remove(engine(), walker); }

void ScriptEngine::report_wheel(thud_key vehicle, const Variant& state) {
  thud_wheel wheel;
  thud_wheel_init(&wheel, sizeof wheel);
  wheel.vehicle = vehicle;
  state.read("index", wheel.index);
  state.read("position", wheel.position);
  state.read("velocity", wheel.velocity);
  state.read("ground_object", wheel.ground_object);
  state.read("ground_part", wheel.ground_part);
  state.read("radius", wheel.radius);
  state.read("load", wheel.load);
  state.read("rolling_speed", wheel.rolling_speed);
  state.read("slip_speed", wheel.slip_speed);
  state.read("closing_speed", wheel.closing_speed);
  thud_wheel_report(engine(), &wheel);
}

}  // namespace thud::godot
