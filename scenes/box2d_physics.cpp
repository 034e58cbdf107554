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
    world_.SetGravity(flat(settings.gravity));
  }

  void drive(float throttle, float brake) override {
    throttle_ = throttle;
    brake_ = brake;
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

  thud_vec spin(thud_key body) const override { return {0, 0, bodies_[body]->GetAngularVelocity()}; }

  std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const override {
    return adapter_.ground(probe, walker < bodies_.size() ? bodies_[walker] : nullptr);
  }

  void step(float dt) override {
    for (std::uint32_t wheel = 0; chassis_ != nullptr && wheel < car::kWheels.size(); ++wheel)
      run_wheel(wheel);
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
    body.gravityScale = def.gravity_scale;
    body.userData.pointer = bodies_.size();

    b2CircleShape circle;
    circle.m_radius = def.half.x;
    b2PolygonShape box;
    box.SetAsBox(def.half.x, def.half.y);
    b2FixtureDef fixture;
    const bool round = def.ball || def.barrel;
    fixture.shape = round ? static_cast<b2Shape*>(&circle) : &box;
    fixture.density = def.mass / (round ? b2_pi * def.half.x * def.half.x : 4 * def.half.x * def.half.y);
    fixture.friction = def.friction;
    fixture.restitution = def.bounce;
    fixture.isSensor = def.trigger;
    bodies_.emplace_back(world_.CreateBody(&body))->CreateFixture(&fixture);
    return body.userData.pointer;
  }

  thud_key create_ground(const GroundDef& def) override {
    // A chain is solid on its right, so it runs from right to left.
    std::vector<b2Vec2> line;
    for (int column = def.cells_x; column >= 0; --column) {
      const float x = def.vertex(column, 0).x;
      line.emplace_back(x, def.height(x, 0));
    }
    b2ChainShape chain;
    chain.CreateChain(line.data(), def.cells_x + 1, line.front() + b2Vec2(1, 0), line.back() - b2Vec2(1, 0));
    b2BodyDef body;
    body.userData.pointer = bodies_.size();
    bodies_.emplace_back(world_.CreateBody(&body))->CreateFixture(&chain, 0)->SetFriction(def.friction);
    return body.userData.pointer;
  }

  void fit_wheels(thud_key chassis) override { chassis_ = bodies_[chassis]; }

  // Box2D has no ray-cast vehicle. So this is a game's own, which reports its wheels itself.
  void run_wheel(std::uint32_t index) {
    constexpr float kSpring = 30000;      // N/m
    constexpr float kDamper = 2800;       // N s/m
    constexpr float kEngineForce = 2200;  // N at each rear wheel
    constexpr float kGrip = 0.9F;
    constexpr float kReach = car::kSuspension + car::kWheelRadius;
    const b2Vec2 mount = chassis_->GetWorldPoint(flat(car::kWheels[index]));
    const std::optional<adapters::Ground> under =
        adapter_.ground({.foot = {mount.x, mount.y, 0}, .above = 0, .below = kReach, .radius = 0}, chassis_);
    if (!under) return;
    const b2Vec2 up = chassis_->GetWorldVector({0, 1});
    const b2Vec2 forward = chassis_->GetWorldVector({1, 0});
    const b2Vec2 velocity = chassis_->GetLinearVelocityFromWorldPoint(mount);
    const float speed = b2Dot(velocity, forward);
    const float load = std::max(kSpring * (kReach - under->distance) - kDamper * b2Dot(velocity, up), 0.0F);
    const float push =
        (index >= 2 ? kEngineForce * throttle_ : 0) - brake_ * kGrip * load * std::clamp(speed, -1.0F, 1.0F);
    chassis_->ApplyForce(load * up + push * forward, mount, true);

    thud_wheel wheel;
    thud_wheel_init(&wheel, sizeof wheel);
    wheel.vehicle = adapter_.key(*chassis_);
    wheel.index = index;
    wheel.position = {under->point.x, under->point.y, car::kWheels[index].z};
    wheel.velocity = {velocity.x, velocity.y, 0};
    wheel.ground_object = under->object;
    wheel.radius = car::kWheelRadius;
    wheel.load = load;
    (brake_ == 1 ? wheel.slip_speed : wheel.rolling_speed) = speed;
    wheel.closing_speed = -velocity.y;
    thud_wheel_report(engine(), &wheel);
  }

  void destroy(thud_key body) override { world_.DestroyBody(bodies_[body]); }

  b2World world_{{0, -kGravity}};
  std::vector<b2Body*> bodies_;
  b2Body* chassis_ = nullptr;
  float throttle_ = 0;
  float brake_ = 0;
  adapters::Box2D adapter_;
};

}  // namespace

std::unique_ptr<Physics> make_box2d(thud_engine* engine, const PhysicsSettings& settings) {
  return std::make_unique<Box2DPhysics>(engine, settings);
}

}  // namespace thud::scenes
