// ThudEngine: the C API for the add-on's own scripts, and the AudioStream that plays it.
#pragma once

#include <memory>

#include "bodies.hpp"
#include "thud/thud.hpp"

namespace thud::godot {

// Scripts give a struct as a dictionary with the names of its fields.
class ScriptEngine {
 public:
  static constexpr const char* kName = "ThudEngine";
  static constexpr const char* kBase = "AudioStream";

  // A playback shares it, since Godot may mix that after the stream is gone.
  std::shared_ptr<thud_engine> shared() const { return engine_; }

  // `meet(key)` describes a collider. `provide(key, point)` gives a surface, or nil if it never will.
  void start(const Variant& config, const Variant& meet, const Variant& provide);
  Variant update(double dt, double real_dt, std::uint32_t wanted_ops);
  void step_physics(double dt);
  Variant contact_points();
  Variant stats();

  // banks.cpp. With no name it is the built-in bank. Gives the messages, and keeps the old bank after an
  // error.
  Variant load_bank(const std::string& name, const Variant& data, const Variant& list_folder,
                    const Variant& load_clip);
  Variant catalogue();

  // world.cpp
  void set_object(thud_key key, const Variant& description);
  void remove_object(thud_key key);
  void set_terrain(thud_key key, const Variant& description);
  void set_volume(thud_key key, const Variant& description);
  void remove_volume(thud_key key);
  Variant surface_at(thud_key key, std::uint32_t part, thud_pos point);
  Variant surface_of_material(const std::string& material);

  void report_walker(thud_key key, const Variant& state);
  void report_foot(thud_key walker, const Variant& state);
  void jump(thud_key walker);
  void remove_walker(thud_key walker);

  void play(thud_key key, const Variant& description, bool is_change);
  void stop(thud_key key);
  void set_listener(thud_pos position, thud_vec forward, thud_vec up);
  void set_occlusion(thud_key source, float amount);
  void set_snapshot(const std::string& name, float amount, float fade);
  void set_paused(bool paused);
  void set_suspended(bool suspended);

 private:
  static void provide(void* self, const thud_hit* hit, thud_answer* answer);
  thud_engine* engine() const { return engine_.get(); }

  std::shared_ptr<thud_engine> engine_;
  Bank bank_;
  Bodies bodies_;
  Variant meet_;
  Variant provide_;
  std::string provided_;
};

// The C API's way to leave a name out.
inline const char* unless_empty(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

}  // namespace thud::godot
