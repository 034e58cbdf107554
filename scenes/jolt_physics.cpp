#include "jolt_world.hpp"

#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "physics.hpp"
#include "thud/adapters/jolt.hpp"

namespace thud::scenes {
namespace {

JPH::Vec3 to_jolt(thud_vec v) { return {v.x, v.y, v.z}; }
thud_vec from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
JPH::BodyID id_of(thud_key key) {
  return key == THUD_NO_KEY ? JPH::BodyID() : JPH::BodyID(static_cast<JPH::uint32>(key));
}

JPH::RefConst<JPH::Shape> shape_of(const BodyDef& def) {
  if (def.ball) return new JPH::SphereShape(def.half.x);
  const float rounding =
      std::min({JPH::cDefaultConvexRadius, def.half.x / 2, def.half.y / 2, def.half.z / 2});
  if (!def.barrel) return new JPH::BoxShape(to_jolt(def.half), rounding);
  return new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(),
                                         JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2),
                                         new JPH::CylinderShape(def.half.z, def.half.x, rounding));
}

JPH::RefConst<JPH::Shape> shape_of(const GroundDef& def) {
  if (def.height_field) {
    std::vector<float> heights;
    for (int row = 0; row <= def.cells_z; ++row) {
      for (int column = 0; column <= def.cells_x; ++column) heights.push_back(def.vertex(column, row).y);
    }
    const JPH::Vec3 corner(def.from, 0, def.vertex(0, 0).z);
    return JPH::HeightFieldShapeSettings(heights.data(), corner, {def.cell, 1, def.cell}, def.cells_x + 1)
        .Create()
        .Get();
  }
  JPH::TriangleList triangles;
  const std::vector<thud_vec> corners = def.triangles();
  for (std::size_t i = 0; i < corners.size(); i += 3)
    triangles.push_back({to_jolt(corners[i]), to_jolt(corners[i + 1]), to_jolt(corners[i + 2])});
  return JPH::MeshShapeSettings(triangles).Create().Get();
}

class JoltPhysics : public Physics {
 public:
  JoltPhysics(thud_engine* engine, const PhysicsSettings& settings)
      : Physics(engine),
        sleeping_(settings.sleeping),
        world_(settings.threads, settings.max_bodies),
        bodies_(world_.system.GetBodyInterface()),
        adapter_(engine, world_.system) {
    world_.system.SetGravity(to_jolt(settings.gravity));
  }

  void drive(float throttle, float brake) override {
    static_cast<JPH::WheeledVehicleController*>(vehicle_->GetController())
        ->SetDriverInput(throttle, 0, brake, 0);
  }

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

  thud_vec spin(thud_key body) const override { return from_jolt(bodies_.GetAngularVelocity(id_of(body))); }

  std::optional<adapters::Ground> ground(const adapters::Probe& probe, thud_key walker) const override {
    return adapter_.ground(probe, id_of(walker));
  }

  void step(float dt) override {
    world_.update(dt);
    adapter_.end_step();
  }

 private:
  thud_key create(const BodyDef& def) override {
    JPH::EMotionType type = def.mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static;
    if (def.driven()) type = JPH::EMotionType::Kinematic;
    const bool fixed = type == JPH::EMotionType::Static;
    JPH::BodyCreationSettings body(shape_of(def), to_jolt(def.position),
                                   JPH::Quat::sRotation(JPH::Vec3::sAxisY(), def.heading) *
                                       JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), def.angle),
                                   type, fixed ? JoltWorld::kFixed : JoltWorld::kMoving);
    if (def.mass > 0) body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = def.mass;
    body.mLinearVelocity = to_jolt(def.velocity);
    body.mAngularVelocity = {0, 0, def.spin};
    body.mFriction = def.friction;
    body.mRestitution = def.bounce;
    body.mLinearDamping = 0;
    body.mAngularDamping = def.drag;
    body.mGravityFactor = def.gravity_scale;
    body.mEnhancedInternalEdgeRemoval = def.smooth_edges;
    body.mAllowSleeping = sleeping_;
    body.mIsSensor = def.trigger;
    if (def.upright) {
      body.mAllowedDOFs =
          JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
    }
    return adapters::Jolt::key(
        bodies_.CreateAndAddBody(body, fixed ? JPH::EActivation::DontActivate : JPH::EActivation::Activate));
  }

  thud_key create_ground(const GroundDef& def) override {
    JPH::BodyCreationSettings body(shape_of(def), JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                   JPH::EMotionType::Static, JoltWorld::kFixed);
    body.mFriction = def.friction;
    return adapters::Jolt::key(bodies_.CreateAndAddBody(body, JPH::EActivation::DontActivate));
  }

  void fit_wheels(thud_key chassis) override {
    JPH::VehicleConstraintSettings settings;
    settings.mForward = JPH::Vec3::sAxisX();
    for (const thud_vec place : car::kWheels) {
      auto* wheel = new JPH::WheelSettingsWV;
      wheel->mPosition = to_jolt(place);
      wheel->mWheelForward = JPH::Vec3::sAxisX();
      wheel->mRadius = car::kWheelRadius;
      wheel->mSuspensionMinLength = 0.1F;
      wheel->mSuspensionMaxLength = car::kSuspension;
      wheel->mMaxBrakeTorque = 3000;
      settings.mWheels.push_back(wheel);
    }
    auto* controller = new JPH::WheeledVehicleControllerSettings;
    controller->mEngine.mMaxTorque = 200;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 2;
    controller->mDifferentials[0].mRightWheel = 3;
    settings.mController = controller;
    JPH::Body& body = *world_.system.GetBodyLockInterfaceNoLock().TryGetBody(id_of(chassis));
    vehicle_ = new JPH::VehicleConstraint(body, settings);
    vehicle_->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(JoltWorld::kMoving));
    for (JPH::Wheel* wheel : vehicle_->GetWheels())
      wheel->SetAngularVelocity(body.GetLinearVelocity().GetX() / car::kWheelRadius);
    world_.system.AddConstraint(vehicle_);
    world_.system.AddStepListener(vehicle_);
    adapter_.add(*vehicle_);
  }

  void destroy(thud_key body) override {
    bodies_.RemoveBody(id_of(body));
    bodies_.DestroyBody(id_of(body));
  }

  bool sleeping_;
  JoltWorld world_;
  JPH::BodyInterface& bodies_;
  JPH::Ref<JPH::VehicleConstraint> vehicle_;
  adapters::Jolt adapter_;
};

}  // namespace

std::unique_ptr<Physics> make_jolt(thud_engine* engine, const PhysicsSettings& settings) {
  return std::make_unique<JoltPhysics>(engine, settings);
}

}  // namespace thud::scenes
