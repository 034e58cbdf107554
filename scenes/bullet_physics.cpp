#include <vector>

#include "physics.hpp"
#include "thud/adapters/bullet.hpp"

namespace thud::scenes {
namespace {

btVector3 to_bullet(thud_vec v) { return {v.x, v.y, v.z}; }
thud_vec from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

// Addresses would differ from run to run, and so would the cues.
thud_key number_of(const btCollisionObject& object) { return static_cast<thud_key>(object.getUserIndex()); }

class BulletPhysics : public Physics {
 public:
  BulletPhysics(thud_engine* engine, const PhysicsSettings& settings)
      : Physics(engine), sleeping_(settings.sleeping), adapter_(engine, world_, number_of) {
    world_.setGravity(to_bullet(settings.gravity));
  }

  ~BulletPhysics() override {
    for (const auto& joint : hinges_) world_.removeConstraint(joint.get());
  }

  void drive(float throttle, float brake) override {
    constexpr float kEngineForce = 2200;  // newtons at each rear wheel
    constexpr float kBrakeImpulse = 400;  // newton seconds at each wheel in each step
    for (int wheel = 0; wheel < vehicle_->getNumWheels(); ++wheel) {
      vehicle_->applyEngineForce(wheel >= 2 ? kEngineForce * throttle : 0, wheel);
      vehicle_->setBrake(kBrakeImpulse * brake, wheel);
    }
  }

  void hinge(thud_key a, thud_key b, thud_vec anchor) override {
    const auto local = [&](thud_key body) {
      return bodies_[body]->getWorldTransform().invXform(to_bullet(anchor));
    };
    const btVector3 axis(0, 0, 1);
    hinges_.push_back(
        std::make_unique<btHingeConstraint>(*bodies_[a], *bodies_[b], local(a), local(b), axis, axis));
    world_.addConstraint(hinges_.back().get(), true);
  }

  void set_velocity(thud_key body, thud_vec velocity) override {
    bodies_[body]->setLinearVelocity(to_bullet(velocity));
    bodies_[body]->activate();
  }

  Motion motion(thud_key body) const override {
    return {from_bullet(bodies_[body]->getCenterOfMassPosition()),
            from_bullet(bodies_[body]->getLinearVelocity())};
  }

  thud_vec spin(thud_key body) const override { return from_bullet(bodies_[body]->getAngularVelocity()); }

  std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const override {
    return adapter_.ground(probe, walker < bodies_.size() ? bodies_[walker].get() : nullptr);
  }

  void step(float dt) override {
    // Bullet takes a kinematic body's velocity from how far it was moved.
    for (btRigidBody* body : driven_) {
      btTransform moved;
      btTransformUtil::integrateTransform(body->getWorldTransform(), body->getLinearVelocity(),
                                          body->getAngularVelocity(), dt, moved);
      body->setInterpolationWorldTransform(body->getWorldTransform());
      body->setWorldTransform(moved);
    }
    world_.stepSimulation(dt, 0);
  }

 private:
  thud_key create(const BodyDef& def) override {
    if (def.ball) {
      shapes_.push_back(std::make_unique<btSphereShape>(def.half.x));
    } else if (def.barrel) {
      shapes_.push_back(std::make_unique<btCylinderShapeZ>(to_bullet(def.half)));
    } else {
      shapes_.push_back(std::make_unique<btBoxShape>(to_bullet(def.half)));
    }
    return create_with_last_shape(def);
  }

  thud_key create_ground(const GroundDef& def) override {
    BodyDef body{.friction = def.friction};
    if (def.height_field) {
      std::vector<float>& heights = heights_.emplace_back();
      for (int row = 0; row <= def.cells_z; ++row) {
        for (int column = 0; column <= def.cells_x; ++column) heights.push_back(def.vertex(column, row).y);
      }
      const auto [low, high] = std::ranges::minmax(heights);
      shapes_.push_back(std::make_unique<btHeightfieldTerrainShape>(def.cells_x + 1, def.cells_z + 1,
                                                                    heights.data(), low, high, 1, true));
      shapes_.back()->setLocalScaling({def.cell, 1, def.cell});
      // Bullet centres a height field on its body.
      body.position = {def.from + def.cell * static_cast<float>(def.cells_x) / 2, (low + high) / 2, 0};
    } else {
      btTriangleMesh& mesh = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
      const std::vector<thud_vec> corners = def.triangles();
      for (std::size_t i = 0; i < corners.size(); i += 3)
        mesh.addTriangle(to_bullet(corners[i]), to_bullet(corners[i + 1]), to_bullet(corners[i + 2]));
      shapes_.push_back(std::make_unique<btBvhTriangleMeshShape>(&mesh, true));
    }
    return create_with_last_shape(body);
  }

  void fit_wheels(thud_key chassis) override {
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = 25;
    tuning.m_suspensionCompression = 2;
    tuning.m_suspensionDamping = 2.5F;
    tuning.m_maxSuspensionForce = 40000;
    tuning.m_frictionSlip = 0.5F;
    vehicle_ = std::make_unique<btRaycastVehicle>(tuning, bodies_[chassis].get(), &raycaster_);
    vehicle_->setCoordinateSystem(2, 1, 0);
    for (const thud_vec place : car::kWheels)
      vehicle_->addWheel(to_bullet(place), {0, -1, 0}, {0, 0, 1}, car::kSuspension, car::kWheelRadius, tuning,
                         place.x > 0);
    bodies_[chassis]->setActivationState(DISABLE_DEACTIVATION);
    world_.addVehicle(vehicle_.get());
    adapter_.add(*vehicle_);
  }

  thud_key create_with_last_shape(const BodyDef& def) {
    btRigidBody::btRigidBodyConstructionInfo info(def.mass, nullptr, shapes_.back().get());
    if (def.mass > 0 && !def.upright) shapes_.back()->calculateLocalInertia(def.mass, info.m_localInertia);
    info.m_startWorldTransform = btTransform(
        btQuaternion({0, 1, 0}, def.heading) * btQuaternion({0, 0, 1}, def.angle), to_bullet(def.position));
    // Bullet multiplies the two sides' friction, where the other engines take a mean.
    info.m_friction = std::sqrt(def.friction);
    info.m_restitution = def.mass > 0 ? def.bounce : 1;
    info.m_angularDamping = 1 - std::exp(-def.drag);
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    body.setUserIndex(static_cast<int>(bodies_.size() - 1));
    body.setLinearVelocity(to_bullet(def.velocity));
    body.setAngularVelocity({0, 0, def.spin});
    if (def.trigger)
      body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    if (def.driven()) {
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      driven_.push_back(&body);
    }
    if (def.driven() || (def.mass > 0 && !sleeping_)) body.setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(&body);
    body.setGravity(world_.getGravity() * def.gravity_scale);
    return number_of(body);
  }

  void destroy(thud_key body) override {
    world_.removeRigidBody(bodies_[body].get());
    std::erase(driven_, bodies_[body].get());
  }

  bool sleeping_;
  std::vector<std::vector<float>> heights_;
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btHingeConstraint>> hinges_;
  std::vector<btRigidBody*> driven_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  btDefaultVehicleRaycaster raycaster_{&world_};
  std::unique_ptr<btRaycastVehicle> vehicle_;
  adapters::Bullet adapter_;
};

}  // namespace

std::unique_ptr<Physics> make_bullet(thud_engine* engine, const PhysicsSettings& settings) {
  return std::make_unique<BulletPhysics>(engine, settings);
}

}  // namespace thud::scenes
