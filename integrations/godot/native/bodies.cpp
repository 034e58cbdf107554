// Godot's contact velocities have no spin, which a roll needs. So each body's motion is saved just before a
// step, and is put with the contacts that the step then reports.
#include "bodies.hpp"

#include "thud/adapters/common.hpp"

namespace thud::godot {

namespace math = adapters::math;

namespace {

bool is_still(const thud_contact_side& side) {
  return math::dot(side.velocity, side.velocity) + math::dot(side.spin, side.spin) < 1e-4F;
}

}  // namespace

void Bodies::add(thud_key key, Rid rid, bool rigid, bool reports) {
  Body& body = bodies_[key];
  body.side.object = key;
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

void Bodies::report(thud_engine* engine, float dt, const Variant& meet) {
  if (!godot_) godot_.emplace();
  quiet_ = thud_contact_quiet_speeds(engine);
  points_.clear();
  for (Body* body : rigid_) look_at(*body);
  // NOLINTNEXTLINE(modernize-loop-convert): meeting a body adds to the list
  for (std::size_t i = 0; i < rigid_.size(); ++i) {
    // A sleeping body keeps stale contacts.
    if (rigid_[i]->reports && rigid_[i]->awake && rigid_[i]->step == step_)
      report_contacts(*rigid_[i], engine, dt, meet);
  }
  ++step_;
  for (Body* body : rigid_) save_motion(*body);
}

// A frozen body is left with no state, and so counts as driven.
void Bodies::look_at(Body& body) const {
  const bool rigid = godot_->mode(godot_->server, body.rid) >= PhysicsServer::kRigidMode;
  body.state = rigid ? godot_->state(godot_->server, body.rid) : nullptr;
  body.awake = body.state != nullptr && !godot_->sleeping(body.state);
}

void Bodies::save_motion(Body& body) const {
  if (body.state == nullptr) return;
  const bool unchanged = !body.awake && body.still && body.step + 1 == step_;
  body.step = step_;
  if (unchanged) return;
  body.side.mass = static_cast<float>(1 / godot_->inverse_mass(body.state));
  body.side.position =
      as_position(math::sum(godot_->transform(body.state).origin, godot_->centre(body.state)));
  body.side.velocity = godot_->velocity(body.state);
  body.side.spin = godot_->spin(body.state);
  body.still = is_still(body.side);
}

// Of a platform, a character or a belt, whose velocity at a point is the only getter that has a belt's.
void Bodies::read_driven_motion(Body& body) const {
  body.step = step_;
  body.side = {body.side.object};
  if (auto* state = body.rid.id == 0 ? nullptr : godot_->state(godot_->server, body.rid)) {
    body.side.position = as_position(godot_->transform(state).origin);
    body.side.velocity = godot_->velocity_at(state, {});
    const thud_vec along_x = math::less(godot_->velocity_at(state, {1, 0, 0}), body.side.velocity);
    const thud_vec along_y = math::less(godot_->velocity_at(state, {0, 1, 0}), body.side.velocity);
    body.side.spin = {along_y.z, -along_x.z, along_x.y};
  }
  body.still = is_still(body.side);
}

const Bodies::Body& Bodies::other_body(thud_key key, const Variant& meet) {
  static constexpr Body kGone{.still = true, .side = {THUD_NO_KEY}};
  auto found = bodies_.find(key);
  if (found == bodies_.end()) {
    meet.call("call", key);
    found = bodies_.find(key);
    if (found == bodies_.end()) return kGone;
  }
  if (found->second.step != step_) read_driven_motion(found->second);
  return found->second;
}

void Bodies::report_contacts(const Body& body, thud_engine* engine, float dt, const Variant& meet) {
  const PhysicsServer& godot = *godot_;
  const std::int64_t count = godot.contacts(body.state);
  for (std::int64_t next = 0; next < count;) {
    const std::int64_t first = next++;
    const thud_key key = godot.other(body.state, first);
    const Body& other = other_body(key, meet);
    const bool theirs = other.reports && other.awake && other.side.mass > 0 && key < body.side.object;
    if (theirs || (body.still && other.still)) {
      while (next < count && godot.other(body.state, next) == key) ++next;
      continue;
    }

    thud_contact contact{sizeof contact, body.side, other.side};
    if (contact.b.object == THUD_NO_KEY) contact.b.object = key;
    contact.a.part = static_cast<std::uint32_t>(godot.shape(body.state, first));
    contact.b.part = static_cast<std::uint32_t>(godot.other_shape(body.state, first));
    contact.normal = godot.normal(body.state, first);
    while (next < count && godot.other(body.state, next) == key &&
           math::dot(godot.normal(body.state, next), contact.normal) > 0.95F) {
      ++next;
    }
    adapters::Patch patch(contact, dt);
    for (std::int64_t index = first; index < next; ++index) {
      const thud_vec on_other = godot.other_point(body.state, index);
      patch.add(as_position(on_other),
                math::dot(math::less(on_other, godot.point(body.state, index)), contact.normal));
    }
    if (!patch.finish(quiet_, {})) continue;
    thud_contact_report(engine, &contact);
    points_.push_back(contact.point);
  }
}

}  // namespace thud::godot
