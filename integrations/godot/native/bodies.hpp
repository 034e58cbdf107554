// The adapter for Godot's physics, whichever engine is behind it.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "physics_server.hpp"
#include "thud/contacts.h"

namespace thud::godot {

class Bodies {
 public:
  // With no `rid` it never moves. Only the contacts of a body that `reports` are read.
  void add(thud_key key, Rid rid, bool rigid, bool reports);
  void remove(thud_key key);

  // Between two physics steps. `meet` is a Callable, which is given the key of an unknown collider to add.
  void report(thud_engine* engine, float dt, const Variant& meet);

  // Where the last step's contacts could sound.
  const std::vector<thud_pos>& points() const { return points_; }

 private:
  struct Body {
    Rid rid;
    bool reports = false;
    std::optional<std::size_t> place;  // in rigid_
    GDExtensionObjectPtr state = nullptr;
    bool awake = false;
    bool still = false;
    std::uint64_t step = 0;  // that `side` is for
    thud_contact_side side{};
  };

  void look_at(Body& body) const;
  void save_motion(Body& body) const;
  void read_driven_motion(Body& body) const;
  const Body& other_body(thud_key key, const Variant& meet);
  void report_contacts(const Body& body, thud_engine* engine, float dt, const Variant& meet);

  std::optional<PhysicsServer> godot_;  // its classes do not exist when the library is loaded
  std::unordered_map<thud_key, Body> bodies_;
  std::vector<Body*> rigid_;
  std::vector<thud_pos> points_;
  thud_quiet_speeds quiet_{};
  std::uint64_t step_ = 1;
};

}  // namespace thud::godot
