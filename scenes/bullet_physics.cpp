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
    world_.setGravity({0, -kGravity, 0});
    // With Bullet's defaults a pile creeps, and goes on collapsing for minutes.
    world_.getSolverInfo().m_numIterations = 40;
    world_.getSolverInfo().m_solverMode |=
        SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;
  }

  ~BulletPhysics() override {
    for (const auto& joint : hinges_) world_.removeConstraint(joint.get());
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
    } else {
      shapes_.push_back(std::make_unique<btBoxShape>(to_bullet(def.half)));
    }
    btRigidBody::btRigidBodyConstructionInfo info(def.mass, nullptr, shapes_.back().get());
    if (def.mass > 0 && !def.upright) shapes_.back()->calculateLocalInertia(def.mass, info.m_localInertia);
    info.m_startWorldTransform = btTransform(btQuaternion({0, 0, 1}, def.angle), to_bullet(def.position));
    info.m_friction =
        std::sqrt(def.friction);  // Bullet multiplies the two sides', where the others take a mean
    info.m_restitution = def.mass > 0 ? def.bounce : 1;
    info.m_angularDamping = 1 - std::exp(-def.drag);
    info.m_linearSleepingThreshold = 0.3F;
    info.m_angularSleepingThreshold = 0.8F;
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
    return number_of(body);
  }

  void destroy(thud_key body) override {
    world_.removeRigidBody(bodies_[body].get());
    std::erase(driven_, bodies_[body].get());
  }

  bool sleeping_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btHingeConstraint>> hinges_;
  std::vector<btRigidBody*> driven_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  adapters::Bullet adapter_;
};

}  // namespace

std::unique_ptr<Physics> make_bullet(thud_engine* engine, const PhysicsSettings& settings) {
  return std::make_unique<BulletPhysics>(engine, settings);
}

}  // namespace thud::scenes
