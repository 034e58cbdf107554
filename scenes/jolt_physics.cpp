#include "jolt_world.hpp"

#include <Jolt/Physics/Constraints/HingeConstraint.h>

#include "physics.hpp"
#include "thud/adapters/jolt.hpp"

namespace thud::scenes {
namespace {

JPH::Vec3 to_jolt(thud_vec v) { return {v.x, v.y, v.z}; }
thud_vec from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
JPH::BodyID id_of(thud_key key) {
  return key == THUD_NO_KEY ? JPH::BodyID() : JPH::BodyID(static_cast<JPH::uint32>(key));
}

class JoltPhysics : public Physics {
 public:
  JoltPhysics(thud_engine* engine, const PhysicsSettings& settings)
      : Physics(engine),
        sleeping_(settings.sleeping),
        world_(settings.threads, settings.max_bodies),
        bodies_(world_.system.GetBodyInterface()),
        adapter_(engine, world_.system) {}

  void hinge(thud_key a, thud_key b, thud_vec anchor) override {
    JPH::HingeConstraintSettings joint;
    joint.mPoint1 = joint.mPoint2 = to_jolt(anchor);
    joint.mHingeAxis1 = joint.mHingeAxis2 = JPH::Vec3::sAxisZ();
    world_.system.AddConstraint(bodies_.CreateConstraint(&joint, id_of(a), id_of(b)));
  }

  void set_velocity(thud_key body, thud_vec velocity) override {
    bodies_.SetLinearVelocity(id_of(body), to_jolt(velocity));
  }

  Motion motion(thud_key body) const override {
    return {from_jolt(bodies_.GetPosition(id_of(body))), from_jolt(bodies_.GetLinearVelocity(id_of(body)))};
  }

  std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const override {
    return adapter_.ground(probe, id_of(walker));
  }

  void step(float dt) override {
    world_.update(dt);
    adapter_.end_step();
  }

 private:
  thud_key create(const BodyDef& def) override {
    const float rounding = std::min({0.02F, def.half.x / 2, def.half.y / 2, def.half.z / 2});
    const JPH::RefConst<JPH::Shape> shape = def.ball
                                                ? static_cast<JPH::Shape*>(new JPH::SphereShape(def.half.x))
                                                : new JPH::BoxShape(to_jolt(def.half), rounding);
    JPH::EMotionType type = def.mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static;
    if (def.driven()) type = JPH::EMotionType::Kinematic;
    const bool fixed = type == JPH::EMotionType::Static;
    JPH::BodyCreationSettings body(shape, to_jolt(def.position),
                                   JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), def.angle), type,
                                   fixed ? JoltWorld::kFixed : JoltWorld::kMoving);
    if (def.mass > 0) body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = def.mass;
    body.mLinearVelocity = to_jolt(def.velocity);
    body.mAngularVelocity = {0, 0, def.spin};
    body.mFriction = def.friction;
    body.mRestitution = def.bounce;
    body.mLinearDamping = 0;
    body.mAngularDamping = def.drag;
    body.mAllowSleeping = sleeping_;
    body.mIsSensor = def.trigger;
    if (def.upright) {
      body.mAllowedDOFs =
          JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
    }
    return adapters::Jolt::key(
        bodies_.CreateAndAddBody(body, fixed ? JPH::EActivation::DontActivate : JPH::EActivation::Activate));
  }

  void destroy(thud_key body) override {
    bodies_.RemoveBody(id_of(body));
    bodies_.DestroyBody(id_of(body));
  }

  bool sleeping_;
  JoltWorld world_;
  JPH::BodyInterface& bodies_;
  adapters::Jolt adapter_;
};

}  // namespace

std::unique_ptr<Physics> make_jolt(thud_engine* engine, const PhysicsSettings& settings) {
  return std::make_unique<JoltPhysics>(engine, settings);
}

}  // namespace thud::scenes
