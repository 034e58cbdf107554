// The little of a physics engine that the scenes and the conformance tests use. Each engine reports to Thud
// through its adapter, as a game's would. Box2D leaves Z out.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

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
  bool barrel = false;  // a cylinder along Z, whose radius is half.x
  float heading = 0;    // about Y, applied after `angle`
  float gravity_scale = 1;
  bool smooth_edges = false;  // Jolt takes more care not to trip it on the edges between triangles

  bool driven() const { return mass == 0 && (velocity.x != 0 || velocity.y != 0 || spin != 0); }
};

// Fixed ground made of triangles: a grid of square cells that starts at x = `from` and is centred on z = 0.
// Box2D takes the line at z = 0 as a chain.
struct GroundDef {
  const char* material = "stone";
  float from = 0;
  float cell = 1;
  int cells_x = 1;
  int cells_z = 1;
  std::function<float(float x, float z)> height;
  bool height_field = false;  // the engine's height field in place of a mesh; the grid must then be square
  float friction = 0.5F;
  thud_switch impacts = THUD_SWITCH_AUTO;

  thud_vec vertex(int column, int row) const {
    const float x = from + cell * static_cast<float>(column);
    const float z = cell * (static_cast<float>(row) - static_cast<float>(cells_z) / 2);
    return {x, height(x, z), z};
  }

  // Three corners for each triangle, anticlockwise from above.
  std::vector<thud_vec> triangles() const {
    std::vector<thud_vec> corners;
    for (int column = 0; column < cells_x; ++column) {
      for (int row = 0; row < cells_z; ++row) {
        corners.insert(corners.end(),
                       {vertex(column, row), vertex(column, row + 1), vertex(column + 1, row + 1),
                        vertex(column, row), vertex(column + 1, row + 1), vertex(column + 1, row)});
      }
    }
    return corners;
  }
};

// A car of 1,200 kg on four ray-cast wheels, which faces +X. The rear wheels drive it.
namespace car {
inline constexpr float kMass = 1200;
inline constexpr thud_vec kHalfSize{1.9F, 0.25F, 0.85F};
inline constexpr float kWheelRadius = 0.33F;
inline constexpr float kSuspension = 0.45F;  // its length with no load
inline constexpr std::array<thud_vec, 4> kWheels{
    {{1.35F, -0.1F, -0.8F}, {1.35F, -0.1F, 0.8F}, {-1.35F, -0.1F, -0.8F}, {-1.35F, -0.1F, 0.8F}}};
}  // namespace car

struct Motion {
  thud_vec position;
  thud_vec velocity;
};

struct PhysicsSettings {
  bool sleeping = true;
  int threads = 2;  // Jolt's workers
  std::uint32_t max_bodies = 2048;
  thud_vec gravity{0, -kGravity, 0};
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

  thud_key add_ground(const GroundDef& def) {
    Object object = adapters::new_body(create_ground(def), def.material);
    object.impacts = def.impacts;
    thud_object_set(engine_, &object);
    return object.id;
  }

  // A world has at most one car.
  thud_key add_car(thud_vec position, float speed) {
    const thud_key chassis = add({.material = "sheet_metal",
                                  .position = position,
                                  .half = car::kHalfSize,
                                  .mass = car::kMass,
                                  .velocity = {speed, 0, 0}});
    fit_wheels(chassis);
    return chassis;
  }

  // Both run from 0 to 1. The full brake locks the wheels.
  virtual void drive(float throttle, float brake) = 0;

  void remove(thud_key body) {
    destroy(body);
    thud_object_remove(engine_, body);
  }

  virtual void hinge(thud_key a, thud_key b, thud_vec anchor) = 0;  // about Z
  virtual void set_velocity(thud_key body, thud_vec velocity) = 0;
  virtual Motion motion(thud_key body) const = 0;
  virtual thud_vec spin(thud_key body) const = 0;
  virtual std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const = 0;
  virtual void step(float dt) = 0;
  virtual bool is_flat() const { return false; }

 protected:
  virtual thud_key create(const BodyDef& def) = 0;
  virtual thud_key create_ground(const GroundDef& def) = 0;
  virtual void fit_wheels(thud_key chassis) = 0;
  virtual void destroy(thud_key body) = 0;
  thud_engine* engine() const { return engine_; }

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
