#include <vector>

#include "physics.hpp"
#include "thud/adapters/box2d.hpp"

namespace thud::scenes {
namespace {

b2Vec2 flat(thud_vec v) { return {v.x, v.y}; }

// Addresses would differ from run to run, and so would the cues. Box2D 2.4.1 has no const GetUserData.
thud_key number_of(const b2Body& body) { return const_cast<b2Body&>(body).GetUserData().pointer; }

class Box2DPhysics : public Physics {
 public:
  Box2DPhysics(thud_engine* engine, const PhysicsSettings& settings)
      : Physics(engine), adapter_(engine, world_, number_of) {
    world_.SetAllowSleeping(settings.sleeping);
  }

  void hinge(thud_key a, thud_key b, thud_vec anchor) override {
    b2RevoluteJointDef joint;
    joint.Initialize(bodies_[a], bodies_[b], flat(anchor));
    world_.CreateJoint(&joint);
  }

  void set_velocity(thud_key body, thud_vec velocity) override {
    bodies_[body]->SetLinearVelocity(flat(velocity));
  }

  Motion motion(thud_key body) const override {
    const b2Vec2 position = bodies_[body]->GetPosition();
    const b2Vec2 velocity = bodies_[body]->GetLinearVelocity();
    return {{position.x, position.y, 0}, {velocity.x, velocity.y, 0}};
  }

  std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const override {
    return adapter_.ground(probe, walker < bodies_.size() ? bodies_[walker] : nullptr);
  }

  void step(float dt) override {
    world_.Step(dt, 8, 3);
    adapter_.end_step(dt);
  }

  bool is_flat() const override { return true; }

 private:
  thud_key create(const BodyDef& def) override {
    b2BodyDef body;
    if (def.mass > 0) body.type = b2_dynamicBody;
    if (def.driven()) body.type = b2_kinematicBody;
    body.position = flat(def.position);
    body.angle = def.angle;
    body.linearVelocity = flat(def.velocity);
    body.angularVelocity = def.spin;
    body.angularDamping = def.drag;
    body.fixedRotation = def.upright;
    body.userData.pointer = bodies_.size();

    b2CircleShape circle;
    circle.m_radius = def.half.x;
    b2PolygonShape box;
    box.SetAsBox(def.half.x, def.half.y);
    b2FixtureDef fixture;
    fixture.shape = def.ball ? static_cast<b2Shape*>(&circle) : &box;
    fixture.density = def.mass / (def.ball ? b2_pi * def.half.x * def.half.x : 4 * def.half.x * def.half.y);
    fixture.friction = def.friction;
    fixture.restitution = def.bounce;
    fixture.isSensor = def.trigger;
    bodies_.emplace_back(world_.CreateBody(&body))->CreateFixture(&fixture);
    return body.userData.pointer;
  }

  void destroy(thud_key body) override { world_.DestroyBody(bodies_[body]); }

  b2World world_{{0, -kGravity}};
  std::vector<b2Body*> bodies_;
  adapters::Box2D adapter_;
};

}  // namespace

std::unique_ptr<Physics> make_box2d(thud_engine* engine, const PhysicsSettings& settings) {
  return std::make_unique<Box2DPhysics>(engine, settings);
}

}  // namespace thud::scenes
