// The little of a physics engine that the scenes and the conformance tests use. Each engine reports to Thud
// through its adapter, as a game's would. Box2D leaves Z out.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "thud/adapters/common.hpp"

namespace thud::scenes {

inline constexpr float kGravity = 9.81F;

struct BodyDef {
  const char* material = "stone";
  thud_vec position{};
  thud_vec half{0.25F, 0.25F, 0.25F};  // a ball's radius is half.x
  float angle = 0;                     // about Z
  float mass = 0;                      // 0 is fixed, or driven if it has a velocity
  thud_vec velocity{};
  float spin = 0;  // about Z
  float friction = 0.5F;
  float bounce = 0;  // against a body with none
  float drag = 0;    // on its turning, per second
  bool ball = false;
  bool upright = false;  // it cannot turn
  bool trigger = false;
  thud_switch impacts = THUD_SWITCH_AUTO;
  thud_switch loops = THUD_SWITCH_AUTO;
  thud_key group = THUD_NO_KEY;

  bool driven() const { return mass == 0 && (velocity.x != 0 || velocity.y != 0 || spin != 0); }
};

struct Motion {
  thud_vec position;
  thud_vec velocity;
};

struct PhysicsSettings {
  bool sleeping = true;
  int threads = 2;  // Jolt's workers
  std::uint32_t max_bodies = 2048;
};

// A body is known by its key in Thud.
class Physics {
 public:
  explicit Physics(thud_engine* engine) : engine_(engine) {}
  virtual ~Physics() = default;

  thud_key add(const BodyDef& def) {
    Object object = adapters::new_body(create(def), def.material);
    object.impacts = def.impacts;
    object.loops = def.loops;
    object.group = def.group;
    thud_object_set(engine_, &object);
    return object.id;
  }

  void remove(thud_key body) {
    destroy(body);
    thud_object_remove(engine_, body);
  }

  virtual void hinge(thud_key a, thud_key b, thud_vec anchor) = 0;  // about Z
  virtual void set_velocity(thud_key body, thud_vec velocity) = 0;
  virtual Motion motion(thud_key body) const = 0;
  virtual std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const = 0;
  virtual void step(float dt) = 0;
  virtual bool is_flat() const { return false; }

 protected:
  virtual thud_key create(const BodyDef& def) = 0;
  virtual void destroy(thud_key body) = 0;

 private:
  thud_engine* engine_;
};

// Throws std::runtime_error for an engine that this build or this processor cannot run.
std::unique_ptr<Physics> make_physics(std::string_view name, thud_engine* engine,
                                      const PhysicsSettings& settings = {});
bool has_physics(std::string_view name);

std::unique_ptr<Physics> make_bullet(thud_engine* engine, const PhysicsSettings& settings);
std::unique_ptr<Physics> make_box2d(thud_engine* engine, const PhysicsSettings& settings);
std::unique_ptr<Physics> make_jolt(thud_engine* engine, const PhysicsSettings& settings);

}  // namespace thud::scenes
