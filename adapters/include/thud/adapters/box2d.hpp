// Thud for Box2D 2.4, whose plane is X and Y. See docs/box2d.md.
#ifndef THUD_ADAPTERS_BOX2D_HPP
#define THUD_ADAPTERS_BOX2D_HPP

#include <box2d/box2d.h>

#include "thud/adapters/common.hpp"

namespace thud::adapters {

// While it lives it is the world's contact listener, and passes every call on to the one that was there.
// Destroy it before the world and the engine.
class Box2D : private b2ContactListener {
 public:
  using KeyOf = thud_key (*)(const b2Body&);

  static thud_key address_of(const b2Body& body) { return reinterpret_cast<std::uintptr_t>(&body); }

  Box2D(thud_engine* engine, b2World& world, KeyOf key_of = address_of)
      : engine_(engine), world_(world), key_of_(key_of), games_(world.GetContactManager().m_contactListener) {
    world.SetContactListener(this);
  }

  ~Box2D() override {
    if (world_.GetContactManager().m_contactListener == this) world_.SetContactListener(games_);
  }

  Box2D(const Box2D&) = delete;
  Box2D& operator=(const Box2D&) = delete;

  // Use this instead of the world's own SetContactListener.
  void set_listener(b2ContactListener* listener) { games_ = listener; }

  // After each b2World::Step.
  thud_result end_step(float dt) {
    dt_ = dt;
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

  thud_result remove(const b2Body& body) const { return thud_object_remove(engine_, key(body)); }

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

  static thud_pos pos(b2Vec2 v) { return {v.x, v.y, 0}; }
  static thud_vec vec(b2Vec2 v) { return {v.x, v.y, 0}; }

  static thud_contact_side side_of(const b2Body& body) {
    return {0,
            0,
            body.GetMass(),
            pos(body.GetWorldCenter()),
            vec(body.GetLinearVelocity()),
            {0, 0, body.GetAngularVelocity()}};
  }

  void BeginContact(b2Contact* contact) override {
    if (games_ != nullptr) games_->BeginContact(contact);
  }

  void EndContact(b2Contact* contact) override {
    if (games_ != nullptr) games_->EndContact(contact);
  }

  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
    if (games_ != nullptr) games_->PostSolve(contact, impulse);
  }

  // The game goes first, since it may turn the contact off or make it a belt.
  void PreSolve(b2Contact* touch, const b2Manifold* old) override {
    if (games_ != nullptr) games_->PreSolve(touch, old);
    if (!touch->IsEnabled()) return;
    b2WorldManifold manifold;
    touch->GetWorldManifold(&manifold);
    const b2Fixture& a = *touch->GetFixtureA();
    const b2Fixture& b = *touch->GetFixtureB();
    thud_contact contact = blank_;
    contact.a = side_of(*a.GetBody());
    contact.b = side_of(*b.GetBody());
    contact.normal = vec(-manifold.normal);
    const thud_vec belt = vec(touch->GetTangentSpeed() * b2Cross(manifold.normal, 1.0F));
    if (contact.a.mass == 0) {
      contact.a.velocity = math::sum(contact.a.velocity, belt);
    } else {
      contact.b.velocity = math::less(contact.b.velocity, belt);
    }

    Patch patch(contact, dt_);
    for (int index = 0; index < touch->GetManifold()->pointCount; ++index) {
      patch.add(pos(manifold.points[index]), -manifold.separations[index]);
    }
    if (!patch.finish(thud_contact_quiet_speeds(engine_), {})) return;
    contact.a.object = key(*a.GetBody());
    contact.b.object = key(*b.GetBody());
    contact.a.part = part(a);
    contact.b.part = part(b);
    thud_contact_report(engine_, &contact);
  }

  thud_engine* engine_;
  b2World& world_;
  KeyOf key_of_;
  b2ContactListener* games_;
  float dt_ = 1.0F / 60;  // of the last step
  Contact blank_;
};

}  // namespace thud::adapters

#endif
