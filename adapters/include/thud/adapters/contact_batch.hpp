// Collects one physics step for thud_contact_batch_report. See docs/contacts.md.
#ifndef THUD_ADAPTERS_CONTACT_BATCH_HPP
#define THUD_ADAPTERS_CONTACT_BATCH_HPP

#include <cstdint>
#include <vector>

#include "thud/adapters/math.hpp"
#include "thud/contacts.h"

namespace thud::adapters {

// Keep one for the life of the world: it stops allocating once it has seen the busiest step.
struct ContactBatch {
  // Returns the index by which manifolds name the body.
  std::uint32_t add_body(const thud_body_motion& body) {
    bodies.push_back(body);
    return static_cast<std::uint32_t>(bodies.size() - 1);
  }

  // Lists a body again with a conveyor belt's motion added, for the one manifold that the belt drives.
  std::uint32_t add_belt(std::uint32_t body, thud_vec velocity, thud_vec spin = {}) {
    thud_body_motion belt = bodies[body];
    belt.velocity = math::sum(belt.velocity, velocity);
    belt.spin = math::sum(belt.spin, spin);
    belt.solved_velocity = math::sum(belt.solved_velocity, velocity);
    belt.solved_spin = math::sum(belt.solved_spin, spin);
    return add_body(belt);
  }

  // The points that are added next belong to this manifold.
  void add_manifold(std::uint32_t a, std::uint32_t b, float margin = 0) {
    manifolds.push_back({a, b, static_cast<std::uint32_t>(points.size()), 0, margin});
  }

  void add_point(const thud_manifold_point& point) {
    points.push_back(point);
    ++manifolds.back().point_count;
  }

  // Hands everything over, and is then empty for the next step.
  thud_result report(thud_engine* engine, float dt) {
    const thud_contact_batch batch{sizeof batch,
                                   dt,
                                   bodies.data(),
                                   static_cast<std::uint32_t>(bodies.size()),
                                   sizeof(thud_body_motion),
                                   manifolds.data(),
                                   static_cast<std::uint32_t>(manifolds.size()),
                                   sizeof(thud_manifold),
                                   points.data(),
                                   static_cast<std::uint32_t>(points.size()),
                                   sizeof(thud_manifold_point)};
    const thud_result result = thud_contact_batch_report(engine, &batch);
    clear();
    return result;
  }

  void clear() {
    bodies.clear();
    manifolds.clear();
    points.clear();
  }

  std::vector<thud_body_motion> bodies;
  std::vector<thud_manifold> manifolds;
  std::vector<thud_manifold_point> points;
};

}  // namespace thud::adapters

#endif
