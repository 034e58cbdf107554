// Godot's contact velocities have no spin, which a roll needs. So each body's motion is saved just before a
// step and read again just after it, and both go with the contacts that the step reports.
#include "bodies.hpp"

#include <algorithm>
#include <cmath>

namespace thud::godot {

namespace math = adapters::math;

namespace {

// The sides of the solid box that has this mass and inertia. Godot's server gives no bounds for a body.
thud_vec size_of(float mass, thud_vec inverse_inertia) {
  if (inverse_inertia.x <= 0 || inverse_inertia.y <= 0 || inverse_inertia.z <= 0) return {};
  const thud_vec inertia{1 / inverse_inertia.x, 1 / inverse_inertia.y, 1 / inverse_inertia.z};
  const auto side = [&](float own) {
    return std::sqrt(std::max(6 * (inertia.x + inertia.y + inertia.z - 2 * own) / mass, 0.0F));
  };
  return {side(inertia.x), side(inertia.y), side(inertia.z)};
}

}  // namespace

void Bodies::add(thud_key key, Rid rid, bool rigid, bool reports) {
  Body& body = bodies_[key];
  body.motion.object = key;
  body.rid = rid;
  body.reports = reports;
  if (!rigid || body.place) return;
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

void Bodies::read_solved_motion() {
  if (!godot_) return;
  for (Body* body : rigid_) {
    if (body->saved_step != step_) continue;
    // The state of the last step may have been freed since, if the body left its space.
    auto* const state = godot_->state(godot_->server, body->rid);
    body->motion.solved = state != nullptr;
    if (state == nullptr) continue;
    body->motion.solved_velocity = godot_->velocity(state);
    body->motion.solved_spin = godot_->spin(state);
  }
}

void Bodies::report(thud_engine* engine, float dt, const Variant& meet) {
  if (!godot_) godot_.emplace();
  points_.clear();
  for (Body* body : rigid_) find_state(*body);
  // NOLINTNEXTLINE(modernize-loop-convert): meeting a body adds to the list
  for (std::size_t i = 0; i < rigid_.size(); ++i) {
    // A sleeping body keeps stale contacts.
    if (rigid_[i]->reports && rigid_[i]->awake && rigid_[i]->saved_step == step_)
      copy_manifolds(*rigid_[i], meet);
  }
  batch_.report(engine, dt);
  ++step_;
  for (Body* body : rigid_) save_motion(*body);
}

// A frozen body is left with no state, and so counts as driven.
void Bodies::find_state(Body& body) const {
  const bool rigid = godot_->mode(godot_->server, body.rid) >= PhysicsServer::kRigidMode;
  body.state = rigid ? godot_->state(godot_->server, body.rid) : nullptr;
  body.awake = body.state != nullptr && !godot_->sleeping(body.state);
}

void Bodies::save_motion(Body& body) const {
  if (body.state == nullptr) return;
  const bool unchanged = !body.awake && body.saved_asleep && body.saved_step + 1 == step_;
  body.saved_step = step_;
  body.saved_asleep = !body.awake;
  thud_body_motion& motion = body.motion;
  motion.solved = false;
  if (unchanged) return;
  const auto mass = static_cast<float>(1 / godot_->inverse_mass(body.state));
  if (mass != motion.mass || motion.size.x == 0)
    motion.size = size_of(mass, godot_->inverse_inertia(body.state));
  motion.mass = mass;
  motion.position = as_position(math::sum(godot_->transform(body.state).origin, godot_->centre(body.state)));
  motion.velocity = godot_->velocity(body.state);
  motion.spin = godot_->spin(body.state);
  motion.acceleration = godot_->gravity(body.state);
}

// This is for a platform, a character or a belt. Only the velocity at a point includes a belt's.
void Bodies::read_driven_motion(Body& body) const {
  body.motion = {body.motion.object};
  if (auto* state = body.rid.id == 0 ? nullptr : godot_->state(godot_->server, body.rid)) {
    body.motion.position = as_position(godot_->transform(state).origin);
    body.motion.velocity = godot_->velocity_at(state, {});
    const thud_vec along_x = math::less(godot_->velocity_at(state, {1, 0, 0}), body.motion.velocity);
    const thud_vec along_y = math::less(godot_->velocity_at(state, {0, 1, 0}), body.motion.velocity);
    body.motion.spin = {along_y.z, -along_x.z, along_x.y};
  }
}

std::uint32_t Bodies::list(Body& body) {
  if (body.listed_step == step_) return body.index;
  if (body.saved_step != step_) read_driven_motion(body);
  body.listed_step = step_;
  return body.index = batch_.add_body(body.motion);
}

// Null for a collider that has been freed since the step.
Bodies::Body* Bodies::other_body(thud_key key, const Variant& meet) {
  auto found = bodies_.find(key);
  if (found == bodies_.end()) {
    meet.call("call", key);
    found = bodies_.find(key);
  }
  return found != bodies_.end() ? &found->second : nullptr;
}

void Bodies::copy_manifolds(Body& body, const Variant& meet) {
  const PhysicsServer& godot = *godot_;
  const std::uint32_t own = list(body);
  const std::int64_t count = godot.contacts(body.state);
  for (std::int64_t next = 0; next < count;) {
    const std::int64_t first = next++;
    const thud_key key = godot.other(body.state, first);
    while (next < count && godot.other(body.state, next) == key) ++next;
    Body* const other = other_body(key, meet);
    // Both bodies have the same points. Thud would accept both copies, but each value costs a call to read.
    if (other != nullptr && other->reports && other->awake && other->saved_step == step_ &&
        key < body.motion.object)
      continue;

    batch_.add_manifold(own, other != nullptr ? list(*other) : batch_.add_body({key}));
    for (std::int64_t index = first; index < next; ++index) {
      const thud_vec on_other = godot.other_point(body.state, index);
      const thud_vec normal = godot.normal(body.state, index);
      batch_.add_point({as_position(on_other), normal,
                        math::dot(math::less(on_other, godot.point(body.state, index)), normal),
                        static_cast<std::uint32_t>(godot.shape(body.state, index)),
                        static_cast<std::uint32_t>(godot.other_shape(body.state, index))});
    }
    points_.push_back(batch_.points.back().position);
  }
}

}  // namespace thud::godot
