// The adapter for Godot's rigid bodies, in 2D or 3D and whichever physics engine is behind them.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "physics_server.hpp"
#include "thud/adapters/contact_batch.hpp"

namespace thud::godot {

class Bodies {
 public:
  struct Description {
    Rid rid;  // A collider that has none never moves.
    bool is_2d = false;
    bool rigid = false;
    bool reports = false;    // Its own contacts are read.
    bool has_parts = false;  // Its shapes differ, so it matters which one is touched.
    thud_vec size{};         // In metres, or in 2D in pixels.
  };

  void add(thud_key key, const Description& description);
  void remove(thud_key key);
  void set_plane(Plane plane);

  // Call it after a physics step and before the game's scripts run, since they may change velocities.
  void read_solved_motion();

  // Call it after the scripts, just before the next step. `meet` is a Callable, which is given the key of an
  // unknown collider to add.
  void report(thud_engine* engine, float dt, const Variant& meet);

  // Where each of the last step's manifolds was.
  const std::vector<thud_pos>& points() const { return points_; }

 private:
  struct Body {
    Description description;
    const PhysicsServer* server = nullptr;
    std::optional<std::size_t> place;      // Its index in rigid_.
    PhysicsServer::State state = nullptr;  // This is null unless the body is rigid and awake.
    bool moving = false;                   // It moved before or after the last step.
    std::uint64_t saved_step = 0;          // The step that `motion` is for.
    std::uint64_t listed_step = 0;         // The step in whose batch it is, at `index`.
    std::uint32_t index = 0;
    thud_body_motion motion{};
  };

  void look_at(Body& body, float dt) const;
  void save_motion(Body& body) const;
  void read_unsaved_motion(Body& body, float dt) const;
  std::uint32_t list(Body& body, float dt);
  Body* other_body(thud_key key, const Variant& meet);
  void copy_manifolds(Body& body, float dt, const Variant& meet);

  Plane plane_;
  std::unique_ptr<PhysicsServer> server_2d_;
  std::unique_ptr<PhysicsServer> server_3d_;
  std::unordered_map<thud_key, Body> bodies_;
  std::vector<Body*> rigid_;
  adapters::ContactBatch batch_;
  std::vector<thud_pos> points_;
  std::uint64_t step_ = 1;
};

}  // namespace thud::godot
