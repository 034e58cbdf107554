#include "engine.hpp"

namespace thud::godot {
namespace {

void warn(const char* text) {
  GODOT(PrintWarning, print_warning)((std::string("Thud: ") + text).c_str(), "", "", 0, 0);
}

Variant as_dictionary(const thud_cue& cue) {
  return Variant::dictionary({{"op", cue.op},
                              {"source", cue.source},
                              {"voice", cue.voice.value},
                              {"kind", cue.kind},
                              {"surface", cue.surface},
                              {"other", cue.other},
                              {"clip", cue.clip},
                              {"position", cue.position},
                              {"foot", cue.foot},
                              {"speed", cue.speed},
                              {"loudness", cue.loudness},
                              {"radius", cue.radius},
                              {"loop", cue.loop}});
}

}  // namespace

void ScriptEngine::start(const Variant& config, const Variant& meet, const Variant& provide) {
  thud_bank* built_in = nullptr;
  thud_bank_load_built_in(&built_in, nullptr);
  bank_.reset(built_in);
  meet_ = meet;
  provide_ = provide;

  Config settings;
  settings.bank = built_in;
  config.read("sample_rate", settings.sample_rate);
  config.read("time_pitch", settings.time_pitch);
  config.read("max_voices", settings.max_voices);
  config.read("max_loops", settings.max_loops);
  config.read("max_walkers", settings.max_walkers);
  config.read("max_bodies", settings.max_bodies);
  config.read("max_contacts", settings.max_contacts);
  config.read("max_sounds", settings.max_sounds);
  settings.log = [](void* /*user*/, const thud_message* message) { warn(message->text); };
  thud_engine* made = nullptr;
  thud_error error{};
  if (thud_engine_create(&settings, &made, &error) != THUD_OK) warn(error.message);
  engine_.reset(made, thud_engine_destroy);

  Provider provider;
  provider.answer = ScriptEngine::provide;
  provider.user = this;
  thud_provider_add(made, &provider, nullptr);
}

// `wanted_ops` has a bit for each op, since a pile makes hundreds of cues that no script may want.
Variant ScriptEngine::update(double dt, double real_dt, std::uint32_t wanted_ops) {
  thud_update_scaled(engine(), dt, real_dt);
  Variant cues = Variant::array();
  for (const thud_cue& cue : Cues(engine())) {
    if (((wanted_ops >> cue.op) & 1U) != 0) cues.append(as_dictionary(cue));
  }
  return cues;
}

void ScriptEngine::step_physics(double dt) {
  bodies_.report(engine(), static_cast<float>(dt), meet_);
  thud_physics_step(engine(), dt);
}

Variant ScriptEngine::contact_points() {
  Variant points = Variant::array();
  for (const thud_pos& point : bodies_.points()) points.append(point);
  return points;
}

Variant ScriptEngine::stats() {
  thud_stats now{.struct_size = sizeof now};
  thud_stats_get(engine(), &now);
  return Variant::dictionary({{"voices", now.voices},
                              {"peak_voices", now.peak_voices},
                              {"waiting_loops", now.waiting_loops},
                              {"plays", now.plays},
                              {"steals", now.steals}});
}

void ScriptEngine::report_walker(thud_key key, const Variant& state) {
  Walker walker;
  walker.id = key;
  const auto type = state["type"].as<std::string>();
  walker.type = unless_empty(type);
  state.read("position", walker.position);
  state.read("drive", walker.drive);
  state.read("stance", walker.stance);
  state.read("grounded", walker.grounded);
  state.read("teleported", walker.teleported);
  state.read("has_ground_point", walker.has_ground_point);
  state.read("ground_point", walker.ground_point);
  state.read("ground_object", walker.ground_object);
  state.read("ground_part", walker.ground_part);
  state.read("ground_velocity", walker.ground_velocity);
  thud_walker_report(engine(), &walker);
}

void ScriptEngine::report_foot(thud_key walker, const Variant& state) {
  Foot foot;
  foot.walker = walker;
  state.read("foot", foot.foot);
  state.read("planted", foot.planted);
  state.read("weight", foot.weight);
  state.read("has_position", foot.has_position);
  state.read("position", foot.position);
  thud_foot_report(engine(), &foot);
}

void ScriptEngine::jump(thud_key walker) { thud_walker_jump(engine(), walker); }
void ScriptEngine::remove_walker(thud_key walker) { thud_walker_remove(engine(), walker); }

void ScriptEngine::play(thud_key key, const Variant& description, bool is_change) {
  Sound sound;
  sound.id = key;
  const auto surface = description["surface"].as<std::string>();
  const auto kind = description["kind"].as<std::string>();
  sound.surface = unless_empty(surface);
  sound.kind = kind.c_str();
  description.read("position", sound.position);
  description.read("speed", sound.speed);
  description.read("panned", sound.panned);
  (is_change ? thud_sound_set : thud_sound_play)(engine(), &sound);
}

void ScriptEngine::stop(thud_key key) { thud_sound_stop(engine(), key); }

void ScriptEngine::set_listener(thud_pos position, thud_vec forward, thud_vec up) {
  Listener listener;
  listener.position = position;
  listener.forward = forward;
  listener.up = up;
  thud_listener_set(engine(), &listener);
}

// A body's key names both its walker and its object.
void ScriptEngine::set_occlusion(thud_key source, float amount) {
  thud_occlusion_set(engine(), THUD_SOURCE_WALKER, source, amount);
  thud_occlusion_set(engine(), THUD_SOURCE_OBJECT, source, amount);
}

void ScriptEngine::set_snapshot(const std::string& name, float amount, float fade) {
  thud_snapshot_set(engine(), name.c_str(), amount, fade);
}

void ScriptEngine::set_paused(bool paused) { thud_set_paused(engine(), paused); }
void ScriptEngine::set_suspended(bool suspended) { thud_set_suspended(engine(), suspended); }

}  // namespace thud::godot
