// Thud for Box2D 2.4, whose plane is X and Y. See docs/box2d.md.
#ifndef THUD_ADAPTERS_BOX2D_HPP
#define THUD_ADAPTERS_BOX2D_HPP

// windows.h defines min and max as macros unless NOMINMAX is set. They are put back at the end.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include <box2d/box2d.h>

// Version 3 is a C library with another API, and only its headers define this macro.
#ifdef B2_LITERAL
#error "This adapter is for Box2D 2.4, and these headers are Box2D 3's. See Box2D 3 in docs/box2d.md."
#else

#include <unordered_map>
#include <vector>

#include "thud/adapters/common.hpp"

namespace thud::adapters {

// While it lives it is the world's contact listener, and passes every call on to the one that was there.
// Destroy it before the world and the engine.
class Box2D : private b2ContactListener {
 public:
  using KeyOf = thud_key (*)(const b2Body&);

  static thud_key address_of(const b2Body& body) { return reinterpret_cast<std::uintptr_t>(&body); }

  Box2D(thud_engine* engine, b2World& world, KeyOf key_of = address_of)
      : engine_(engine),
        world_(world),
        key_of_(key_of),
        game_listener_(world.GetContactManager().m_contactListener) {
    world.SetContactListener(this);
  }

  ~Box2D() override {
    if (world_.GetContactManager().m_contactListener == this) world_.SetContactListener(game_listener_);
    report_contacts();
  }

  Box2D(const Box2D&) = delete;
  Box2D& operator=(const Box2D&) = delete;

  // Use this instead of the world's own SetContactListener.
  void set_listener(b2ContactListener* listener) { game_listener_ = listener; }

  // Call it after each b2World::Step, with the same dt.
  thud_result end_step(float dt) {
    dt_ = dt;
    // A body that touched nothing is listed too, because it may have entered water.
    for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      if (!body->IsAwake() || !body->IsEnabled() || body->GetType() != b2_dynamicBody) continue;
      if (!find_place(*body)) note_solved(*body);
      tracked_[body].last_centre = body->GetWorldCenter();
    }
    report_contacts();
    // Bodies that the game destroyed without `remove` would otherwise pile up here.
    if (tracked_.size() > 2 * static_cast<std::size_t>(world_.GetBodyCount()) + 1024) tracked_.clear();
    return thud_physics_step(engine_, dt);
  }

  thud_key key(const b2Body& body) const { return key_of_(body); }

  // A body's fixtures count from 0, in the order that they were made.
  static std::uint32_t part(const b2Fixture& fixture) {
    std::uint32_t older = 0;
    for (const b2Fixture* next = fixture.GetNext(); next != nullptr; next = next->GetNext()) ++older;
    return older;
  }

  thud_result add(const b2Body& body, const char* material) const {
    const Object description = new_body(key(body), material);
    return thud_object_set(engine_, &description);
  }

  // The step's contacts are reported first, so that a bottle that breaks still sounds its last hit as glass.
  thud_result remove(const b2Body& body) const {
    removals_.push_back(key(body));
    return world_.IsLocked() ? THUD_OK : report_contacts();
  }

  // Sensors and `walker` are ignored, and so are the categories that `mask` leaves out.
  std::optional<Ground> ground(const Probe& probe, const b2Body* walker = nullptr,
                               std::uint16_t mask = 0xFFFF) const {
    return find_ground(probe, [&](thud_pos from, thud_vec along) -> std::optional<Ground> {
      const b2Vec2 start(static_cast<float>(from.x), static_cast<float>(from.y));
      Ray ray(walker, mask);
      world_.RayCast(&ray, start, start + b2Vec2(along.x, along.y));
      if (ray.nearest == nullptr) return std::nullopt;
      const b2Body& body = *ray.nearest->GetBody();
      return Ground{key(body), part(*ray.nearest), pos(ray.at),
                    vec(body.GetLinearVelocityFromWorldPoint(ray.at))};
    });
  }

 private:
  struct Ray : b2RayCastCallback {
    Ray(const b2Body* walker, std::uint16_t categories) : ignored(walker), mask(categories) {}

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& /*normal*/,
                        float fraction) override {
      if (fixture->IsSensor() || fixture->GetBody() == ignored ||
          (fixture->GetFilterData().categoryBits & mask) == 0)
        return -1;
      nearest = fixture;
      at = point;
      return fraction;
    }

    const b2Body* ignored;
    std::uint16_t mask;
    const b2Fixture* nearest = nullptr;
    b2Vec2 at{0, 0};
  };

  struct Tracked {
    std::uint32_t place = 0;            // where it was last listed in the batch
    std::optional<b2Vec2> last_centre;  // as the last step left it
  };

  // The tangent speed that the game gave to a manifold, as the velocity of its first body's surface.
  struct Belt {
    std::size_t manifold;
    thud_vec velocity;
  };

  static thud_pos pos(b2Vec2 v) { return {v.x, v.y, 0}; }
  static thud_vec vec(b2Vec2 v) { return {v.x, v.y, 0}; }

  static thud_vec size_of(const b2Body& body) {
    b2Transform unmoved;
    unmoved.SetIdentity();
    std::optional<b2AABB> whole;
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
      if (fixture->IsSensor()) continue;
      b2AABB box;
      fixture->GetShape()->ComputeAABB(&box, unmoved, 0);
      if (whole) box.Combine(*whole);
      whole = box;
    }
    return whole ? vec(whole->upperBound - whole->lowerBound) : thud_vec{};
  }

  std::optional<std::uint32_t> find_place(const b2Body& body) const {
    const auto found = tracked_.find(&body);
    if (found == tracked_.end()) return std::nullopt;
    const std::uint32_t place = found->second.place;
    const bool listed = place < batch_.bodies.size() && batch_.bodies[place].object == key(body);
    return listed ? std::optional(place) : std::nullopt;
  }

  // A body is listed as it is when the step first mentions it, which is before any contact has pushed it.
  std::uint32_t place_of(const b2Body& body) {
    if (const std::optional<std::uint32_t> place = find_place(body)) return *place;
    thud_body_motion motion{};
    motion.object = key(body);
    motion.mass = body.GetMass();
    motion.position = pos(body.GetWorldCenter());
    motion.velocity = vec(body.GetLinearVelocity());
    motion.spin = {0, 0, body.GetAngularVelocity()};
    if (motion.mass > 0) {
      motion.size = size_of(body);
      motion.acceleration = vec(body.GetGravityScale() * world_.GetGravity());
    }
    // A body in free flight has moved by now, along its velocity. Any other change of place was the game's.
    Tracked& tracked = tracked_[&body];
    const b2Vec2 moved = body.GetWorldCenter() - tracked.last_centre.value_or(body.GetWorldCenter());
    const b2Vec2 whole_step = dt_ * body.GetLinearVelocity();
    if (b2Dot(moved, whole_step) > 0 && moved.LengthSquared() < 4 * whole_step.LengthSquared()) {
      motion.position = pos(body.GetWorldCenter() - moved);
      motion.velocity = math::less(motion.velocity, math::scaled(motion.acceleration, dt_));
    }
    return tracked.place = batch_.add_body(motion);
  }

  void note_solved(const b2Body& body) {
    thud_body_motion& motion = batch_.bodies[place_of(body)];
    motion.solved = true;
    motion.solved_velocity = vec(body.GetLinearVelocity());
    motion.solved_spin = {0, 0, body.GetAngularVelocity()};
  }

  thud_result report_contacts() const {
    for (const Belt& belt : belts_) {
      thud_manifold& manifold = batch_.manifolds[belt.manifold];
      const bool on_a = batch_.bodies[manifold.a].mass == 0;
      std::uint32_t& body = on_a ? manifold.a : manifold.b;
      body = batch_.add_belt(body, math::scaled(belt.velocity, on_a ? 1 : -1));
    }
    belts_.clear();
    thud_result result = batch_.bodies.empty() ? THUD_OK : batch_.report(engine_, dt_);
    for (const thud_key body : removals_) result = thud_object_remove(engine_, body);
    removals_.clear();
    return result;
  }

  void BeginContact(b2Contact* contact) override {
    if (game_listener_ != nullptr) game_listener_->BeginContact(contact);
  }

  void EndContact(b2Contact* contact) override {
    if (game_listener_ != nullptr) game_listener_->EndContact(contact);
  }

  // The game's listener goes first, because it may turn the contact off or make it a belt.
  void PreSolve(b2Contact* contact, const b2Manifold* old) override {
    if (game_listener_ != nullptr) game_listener_->PreSolve(contact, old);
    if (!contact->IsEnabled()) return;
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    const b2Fixture& a = *contact->GetFixtureA();
    const b2Fixture& b = *contact->GetFixtureB();
    if (contact->GetTangentSpeed() != 0)
      belts_.push_back(
          {batch_.manifolds.size(), vec(contact->GetTangentSpeed() * b2Cross(manifold.normal, 1.0F))});
    const std::uint32_t first = place_of(*a.GetBody());
    const std::uint32_t second = place_of(*b.GetBody());
    batch_.add_manifold(first, second);

    // Continuous collision finds a contact part of the way through the step. Thud wants it as it stood when
    // the step began, so the point goes back with the body, and the distance travelled is its gap.
    const thud_vec a_moved = math::between(batch_.bodies[first].position, pos(a.GetBody()->GetWorldCenter()));
    const thud_vec b_moved =
        math::between(batch_.bodies[second].position, pos(b.GetBody()->GetWorldCenter()));
    const thud_vec back = math::scaled(batch_.bodies[first].mass > 0 ? a_moved : b_moved, -1);
    const float gap = math::dot(math::less(a_moved, b_moved), vec(manifold.normal));
    for (int index = 0; index < contact->GetManifold()->pointCount; ++index) {
      batch_.add_point({math::moved(pos(manifold.points[index]), back), vec(-manifold.normal),
                        gap > 0 ? -gap : -manifold.separations[index], part(a), part(b)});
    }
  }

  // The bodies have their solved velocities by now. They are read here, because the game may destroy a body
  // before it calls end_step.
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
    note_solved(*contact->GetFixtureA()->GetBody());
    note_solved(*contact->GetFixtureB()->GetBody());
    if (game_listener_ != nullptr) game_listener_->PostSolve(contact, impulse);
  }

  thud_engine* engine_;
  b2World& world_;
  KeyOf key_of_;
  b2ContactListener* game_listener_;
  float dt_ = 1.0F / 60;  // of the last step
  std::unordered_map<const b2Body*, Tracked> tracked_;
  mutable ContactBatch batch_;
  mutable std::vector<Belt> belts_;
  mutable std::vector<thud_key> removals_;
};

}  // namespace thud::adapters

#endif

#pragma pop_macro("max")
#pragma pop_macro("min")

#endif
