// Thud for Jolt 5.5. See docs/jolt.md.
#ifndef THUD_ADAPTERS_JOLT_HPP
#define THUD_ADAPTERS_JOLT_HPP

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "thud/adapters/common.hpp"

namespace thud::adapters {

// While it lives it is the system's contact listener, and passes every call on to the one that was there.
// Destroy it before the system and the engine.
class Jolt : private JPH::ContactListener, private JPH::PhysicsStepListener {
 public:
  Jolt(thud_engine* engine, JPH::PhysicsSystem& system)
      : engine_(engine), system_(system), games_(system.GetContactListener()) {
    system.SetContactListener(this);
    system.AddStepListener(this);
  }

  ~Jolt() override {
    system_.RemoveStepListener(this);
    if (system_.GetContactListener() == this) system_.SetContactListener(games_);
  }

  Jolt(const Jolt&) = delete;
  Jolt& operator=(const Jolt&) = delete;

  // Use this instead of the system's own SetContactListener.
  void set_listener(JPH::ContactListener* listener) { games_ = listener; }

  // After each PhysicsSystem::Update. Jolt says only when a step begins, so without this its sounds wait for
  // the next.
  void end_step() {
    if (dt_ > 0) thud_physics_step(engine_, dt_);
    dt_ = 0;
  }

  static thud_key key(const JPH::BodyID& body) {
    return body.IsInvalid() ? THUD_NO_KEY : body.GetIndexAndSequenceNumber();
  }

  // A compound child's user data, or a mesh triangle's index in the mesh's list of materials.
  static std::uint32_t part(const JPH::Shape& whole, const JPH::SubShapeID& id) {
    const JPH::Shape* shape = &whole;
    while (shape->GetType() == JPH::EShapeType::Decorated)
      shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
    if (shape->GetSubType() == JPH::EShapeSubType::Mesh)
      return static_cast<const JPH::MeshShape*>(shape)->GetMaterialIndex(id);
    if (shape->GetType() != JPH::EShapeType::Compound) return 0;
    const auto& compound = *static_cast<const JPH::CompoundShape*>(shape);
    JPH::SubShapeID inside;
    return compound.IsSubShapeIDValid(id)
               ? compound.GetSubShape(compound.GetSubShapeIndexFromID(id, inside)).mUserData
               : 0;
  }

  thud_result add(const JPH::BodyID& body, const char* material) const {
    const Object description = new_body(key(body), material);
    return thud_object_set(engine_, &description);
  }

  thud_result remove(const JPH::BodyID& body) const { return thud_object_remove(engine_, key(body)); }

  // A character whose position is at its feet, ready for thud_walker_report. Its own velocity is not used,
  // since that stays up against a wall.
  Walker walker(const JPH::CharacterVirtual& character, thud_key id) const {
    Walker result;
    result.id = id;
    result.position = pos(character.GetPosition());
    result.grounded = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    if (!result.grounded) return result;
    Ground under{key(character.GetGroundBodyID()), 0, pos(character.GetGroundPosition()),
                 vec(character.GetGroundVelocity())};
    const JPH::BodyLockRead lock(system_.GetBodyLockInterface(), character.GetGroundBodyID());
    if (lock.Succeeded()) under.part = part(*lock.GetBody().GetShape(), character.GetGroundSubShapeID());
    under.apply_to(result);
    return result;
  }

  // Sensors and `walker` are ignored, and so are the layers that `layers` leaves out.
  std::optional<Ground> ground(const Probe& probe, const JPH::BodyID& walker = {},
                               const JPH::ObjectLayerFilter& layers = {}) const {
    const Solids solids(walker);
    return find_ground(probe, [&](thud_pos from, thud_vec along) -> std::optional<Ground> {
      const JPH::RRayCast ray{JPH::RVec3(static_cast<JPH::Real>(from.x), static_cast<JPH::Real>(from.y),
                                         static_cast<JPH::Real>(from.z)),
                              JPH::Vec3(along.x, along.y, along.z)};
      JPH::RayCastResult hit;
      // A ray that starts inside a wall hits it at once, and a wall is no ground.
      if (!system_.GetNarrowPhaseQuery().CastRay(ray, hit, {}, layers, solids) || hit.mFraction <= 0)
        return std::nullopt;
      const JPH::BodyLockRead lock(system_.GetBodyLockInterface(), hit.mBodyID);
      if (!lock.Succeeded()) return std::nullopt;
      const JPH::RVec3 point = ray.GetPointOnRay(hit.mFraction);
      return Ground{key(hit.mBodyID), part(*lock.GetBody().GetShape(), hit.mSubShapeID2), pos(point),
                    vec(lock.GetBody().GetPointVelocity(point))};
    });
  }

 private:
  struct Solids : JPH::IgnoreSingleBodyFilter {
    using IgnoreSingleBodyFilter::IgnoreSingleBodyFilter;
    bool ShouldCollideLocked(const JPH::Body& body) const override { return !body.IsSensor(); }
  };

  static thud_pos pos(JPH::RVec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
  static thud_vec vec(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

  static thud_contact_side side_of(const JPH::Body& body) {
    const float inverse_mass = body.IsDynamic() ? body.GetMotionProperties()->GetInverseMass() : 0;
    return {key(body.GetID()),
            0,
            inverse_mass > 0 ? 1 / inverse_mass : 0,
            pos(body.GetCenterOfMassPosition()),
            vec(body.GetLinearVelocity()),
            vec(body.GetAngularVelocity())};
  }

  void OnStep(const JPH::PhysicsStepListenerContext& context) override {
    end_step();
    dt_ = context.mDeltaTime;
    fall_ = system_.GetGravity() * dt_;
    quiet_ = thud_contact_quiet_speeds(engine_);
  }

  JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                        const JPH::CollideShapeResult& result) override {
    return games_ != nullptr ? games_->OnContactValidate(a, b, base, result)
                             : JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
  }

  // The game goes first, since it may make the contact a sensor or a belt.
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    if (games_ != nullptr) games_->OnContactAdded(a, b, manifold, settings);
    if (may_sound(a, b, manifold, settings)) report(a, b, manifold, settings);
  }

  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    if (games_ != nullptr) games_->OnContactPersisted(a, b, manifold, settings);
    if (may_sound(a, b, manifold, settings)) report(a, b, manifold, settings);
  }

  void OnContactRemoved(const JPH::SubShapeIDPair& pair) override {
    if (games_ != nullptr) games_->OnContactRemoved(pair);
  }

  // A quick bound on the speeds in a contact, since nearly all of a pile's are at rest.
  bool may_sound(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                 const JPH::ContactSettings& settings) const {
    if (settings.mIsSensor || manifold.mRelativeContactPointsOn1.empty()) return false;
    const JPH::RVec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    const auto turning = [&](const JPH::Body& body) {
      return body.IsStatic() ? 0
                             : body.GetAngularVelocity().LengthSq() *
                                   JPH::Vec3(point - body.GetCenterOfMassPosition()).LengthSq();
    };
    const JPH::Vec3 velocity =
        a.GetLinearVelocity() - b.GetLinearVelocity() - settings.mRelativeLinearSurfaceVelocity;
    const JPH::Vec3 fall = fall_ * (static_cast<float>(a.IsDynamic()) - static_cast<float>(b.IsDynamic()));
    const float least = std::min(quiet_.sweeping, quiet_.closing);
    return 3 * ((velocity - fall).LengthSq() + turning(a) + turning(b)) >= least * least ||
           2 * velocity.LengthSq() >= quiet_.closing * quiet_.closing ||
           !settings.mRelativeAngularSurfaceVelocity.IsNearZero();
  }

  void report(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
              const JPH::ContactSettings& settings) const {
    thud_contact contact = blank_;
    contact.a = side_of(a);
    contact.b = side_of(b);
    contact.normal = vec(-manifold.mWorldSpaceNormal);
    add_belt(a, b, settings, contact);
    Patch patch(contact, dt_);
    for (JPH::uint index = 0; index < manifold.mRelativeContactPointsOn1.size(); ++index) {
      const JPH::Vec3 overlap =
          manifold.mRelativeContactPointsOn1[index] - manifold.mRelativeContactPointsOn2[index];
      patch.add(pos(b.IsDynamic() ? manifold.GetWorldSpaceContactPointOn1(index)
                                  : manifold.GetWorldSpaceContactPointOn2(index)),
                overlap.Dot(manifold.mWorldSpaceNormal));
    }
    if (!patch.finish(quiet_, vec(fall_))) return;
    contact.a.part = part(*a.GetShape(), manifold.mSubShapeID1);
    contact.b.part = part(*b.GetShape(), manifold.mSubShapeID2);
    thud_contact_report(engine_, &contact);
  }

  // Jolt gives a belt as b's surface velocity less a's, turning about a's centre. It goes to the side that is
  // one.
  static void add_belt(const JPH::Body& a, const JPH::Body& b, const JPH::ContactSettings& settings,
                       thud_contact& contact) {
    JPH::Vec3 linear = settings.mRelativeLinearSurfaceVelocity;
    const JPH::Vec3 angular = settings.mRelativeAngularSurfaceVelocity;
    if (a.IsDynamic())
      linear += angular.Cross(JPH::Vec3(b.GetCenterOfMassPosition() - a.GetCenterOfMassPosition()));
    thud_contact_side& belt = a.IsDynamic() ? contact.b : contact.a;
    const float sign = a.IsDynamic() ? 1 : -1;
    belt.velocity = math::sum(belt.velocity, vec(sign * linear));
    belt.spin = math::sum(belt.spin, vec(sign * angular));
  }

  thud_engine* engine_;
  JPH::PhysicsSystem& system_;
  JPH::ContactListener* games_;
  float dt_ = 0;  // of the step that has begun
  JPH::Vec3 fall_ = JPH::Vec3::sZero();
  thud_quiet_speeds quiet_{};
  Contact blank_;
};

}  // namespace thud::adapters

#endif
