// Godot's contact velocities have no spin, which a roll needs. So each body's motion is saved just before a
// step and read again just after it, and both go with the contacts that the step reports.
//
// Every value costs a call into Godot. A sleeping body therefore costs two calls in a step, and the contacts
// of a body at rest are not read: whatever moves against it reports them.
#include "bodies.hpp"

namespace thud::godot {
namespace {

namespace math = adapters::math;

// A body is at rest if no point of it is faster than about this, in m/s. No bank sounds anything so slow.
constexpr float kRestingSpeed = 0.01F;

bool is_resting(thud_vec velocity, thud_vec spin, thud_vec size) {
  return math::dot(velocity, velocity) + math::dot(spin, spin) * math::dot(size, size) / 4 <
         kRestingSpeed * kRestingSpeed;
}

void set_solved(thud_body_motion& motion, const PhysicsServer::Velocity& velocity) {
  motion.solved = true;
  motion.solved_velocity = velocity.linear;
  motion.solved_spin = velocity.spin;
}

}  // namespace

void Bodies::add(thud_key key, const Description& description) {
  std::unique_ptr<PhysicsServer>& server = description.is_2d ? server_2d_ : server_3d_;
  if (!server) server = description.is_2d ? PhysicsServer::make_2d(plane_) : PhysicsServer::make_3d();
  Body& body = bodies_[key];
  body.description = description;
  body.server = server.get();
  body.motion.object = key;
  if (!description.rigid || body.place) return;
  body.place = rigid_.size();
  rigid_.push_back(&body);
}

void Bodies::remove(thud_key key) {
  const auto found = bodies_.find(key);
  if (found == bodies_.end()) return;
  if (const std::optional<std::size_t> place = found->second.place) {
    rigid_[*place] = rigid_.back();
    rigid_[*place]->place = place;
    rigid_.pop_back();
  }
  bodies_.erase(found);
}

void Bodies::set_plane(Plane plane) {
  // Skipping a step's number discards the motions that were saved in the old plane.
  if (plane != plane_) ++step_;
  plane_ = plane;
}

void Bodies::read_solved_motion() {
  for (Body* body : rigid_) {
    if (body->saved_step != step_) continue;
    if (auto* const state = body->server->state_of(body->description.rid))
      set_solved(body->motion, body->server->velocity(state));
  }
}

void Bodies::report(thud_engine* engine, float dt, const Variant& meet) {
  points_.clear();
  for (Body* body : rigid_) look_at(*body, dt);
  // Meeting a body adds to the list, but that body has nothing to report until the next step.
  const std::size_t looked_at = rigid_.size();
  for (std::size_t i = 0; i < looked_at; ++i) {
    if (rigid_[i]->moving && rigid_[i]->description.reports) copy_manifolds(*rigid_[i], dt, meet);
  }
  for (std::size_t i = looked_at; i < rigid_.size(); ++i) look_at(*rigid_[i], dt);
  batch_.report(engine, dt);
  ++step_;
  for (Body* body : rigid_) {
    if (body->state != nullptr) save_motion(*body);
  }
}

// A sleeping body keeps stale contacts, and a frozen one counts as driven.
void Bodies::look_at(Body& body, float dt) const {
  const PhysicsServer& server = *body.server;
  auto* const state = server.state_of(body.description.rid);
  const bool awake = state != nullptr && !server.is_sleeping(state) && server.is_rigid(body.description.rid);
  body.state = awake ? state : nullptr;
  body.moving = false;
  if (!awake) return;
  if (body.saved_step != step_) read_unsaved_motion(body, dt);
  const thud_body_motion& motion = body.motion;
  body.moving = !is_resting(motion.velocity, motion.spin, motion.size) ||
                !is_resting(motion.solved_velocity, motion.solved_spin, motion.size);
}

void Bodies::save_motion(Body& body) const {
  const PhysicsServer& server = *body.server;
  thud_body_motion& motion = body.motion;
  const PhysicsServer::Velocity velocity = server.velocity(body.state);
  motion.velocity = velocity.linear;
  motion.spin = velocity.spin;
  motion.solved = false;
  body.saved_step = step_;
  // Even a body at rest may have been put somewhere else.
  motion.position = server.centre_of_mass(body.state);
  if (!body.moving && is_resting(velocity.linear, velocity.spin, motion.size)) return;
  motion.mass = server.mass(body.state);
  motion.size = server.size_in_metres(body.description.size);
  motion.acceleration = server.gravity(body.state);
}

// This is for a body whose motion was not saved before the step: one that is driven, or was asleep or
// unknown.
void Bodies::read_unsaved_motion(Body& body, float dt) const {
  const PhysicsServer& server = *body.server;
  const Rid rid = body.description.rid;
  thud_body_motion& motion = body.motion;
  motion = {motion.object};
  auto* const state = rid.id != 0 ? server.state_of(rid) : nullptr;
  if (state == nullptr) return;
  if (!server.is_rigid(rid)) return server.read_driven_motion(state, motion);
  motion.mass = server.mass(state);
  motion.size = server.size_in_metres(body.description.size);
  motion.acceleration = server.gravity(state);
  set_solved(motion, server.velocity(state));
  motion.position = math::moved(server.centre_of_mass(state), math::scaled(motion.solved_velocity, -dt));
}

std::uint32_t Bodies::list(Body& body, float dt) {
  if (body.listed_step == step_) return body.index;
  if (body.state == nullptr) read_unsaved_motion(body, dt);
  body.listed_step = step_;
  return body.index = batch_.add_body(body.motion);
}

// Returns null for a collider that has no node, or has been freed since the step.
Bodies::Body* Bodies::other_body(thud_key key, const Variant& meet) {
  auto found = bodies_.find(key);
  if (found == bodies_.end()) {
    meet.call("call", key);
    found = bodies_.find(key);
  }
  return found != bodies_.end() ? &found->second : nullptr;
}

void Bodies::copy_manifolds(Body& body, float dt, const Variant& meet) {
  const PhysicsServer& server = *body.server;
  // A body that touches nothing is listed too, so that it can splash.
  const std::uint32_t own = list(body, dt);
  const std::int64_t count = server.contact_count(body.state);
  thud_key next_key = count > 0 ? server.other_body(body.state, 0) : 0;
  for (std::int64_t next = 0; next < count;) {
    const std::int64_t first = next;
    const thud_key key = next_key;
    while (next_key == key && ++next < count) next_key = server.other_body(body.state, next);
    Body* const other = other_body(key, meet);
    // Both bodies have the same points, so only one of them reads them.
    if (other != nullptr && other->description.reports && other->moving && key < body.motion.object) continue;

    const std::uint32_t theirs = other != nullptr ? list(*other, dt) : batch_.add_body({key});
    // A body that is met for the first time was not watched before the step, but the contact knows how it
    // came.
    if (other != nullptr && other->saved_step != step_ && other->motion.mass > 0)
      batch_.bodies[theirs].velocity = server.other_velocity(body.state, first);
    batch_.add_manifold(own, theirs);
    for (std::int64_t index = first; index < next; ++index) {
      thud_manifold_point point = server.contact_point(body.state, index);
      if (body.description.has_parts) point.part_a = server.own_shape(body.state, index);
      if (other != nullptr && other->description.has_parts)
        point.part_b = server.other_shape(body.state, index);
      batch_.add_point(point);
    }
    points_.push_back(batch_.points.back().position);
  }
}

}  // namespace thud::godot
