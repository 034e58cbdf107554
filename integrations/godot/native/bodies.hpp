// The adapter for Godot's physics, whichever engine is behind it.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "physics_server.hpp"
#include "thud/adapters/contact_batch.hpp"

namespace thud::godot {

class Bodies {
 public:
  // A body with no `rid` never moves. Contacts are read only from a body that `reports` them.
  void add(thud_key key, Rid rid, bool rigid, bool reports);
  void remove(thud_key key);

  // Call it after a physics step and before the game's scripts run, since they may change velocities.
  void read_solved_motion();

  // Call it after the scripts, just before the next step. `meet` is a Callable, which is given the key of an
  // unknown collider to add.
  void report(thud_engine* engine, float dt, const Variant& meet);

  // Where each of the last step's manifolds was.
  const std::vector<thud_pos>& points() const { return points_; }

 private:
  struct Body {
    Rid rid;
    bool reports = false;
    std::optional<std::size_t> place;  // in rigid_
    GDExtensionObjectPtr state = nullptr;
    bool awake = false;
    bool saved_asleep = false;      // Its motion was saved while it slept, and so is still right.
    std::uint64_t saved_step = 0;   // the step that `motion` is for
    std::uint64_t listed_step = 0;  // the step in whose batch it is, at `index`
    std::uint32_t index = 0;
    thud_body_motion motion{};
  };

  void find_state(Body& body) const;
  void save_motion(Body& body) const;
  void read_driven_motion(Body& body) const;
  std::uint32_t list(Body& body);
  Body* other_body(thud_key key, const Variant& meet);
  void copy_manifolds(Body& body, const Variant& meet);

  std::optional<PhysicsServer> godot_;  // Its classes do not exist yet when the library is loaded.
  std::unordered_map<thud_key, Body> bodies_;
  std::vector<Body*> rigid_;
  adapters::ContactBatch batch_;
  std::vector<thud_pos> points_;
  std::uint64_t step_ = 1;
};

}  // namespace thud::godot
