// Thud for Bullet 3.24. See docs/bullet.md.
#ifndef THUD_ADAPTERS_BULLET_HPP
#define THUD_ADAPTERS_BULLET_HPP

#include <btBulletDynamicsCommon.h>

#include <mutex>
#include <vector>

#include "thud/adapters/common.hpp"

namespace thud::adapters {

// While it lives, each of the world's substeps reports its contacts and ends a physics step. The game's tick
// callbacks and user pointer stay its own. Destroy it before the world and the engine.
class Bullet : private btActionInterface {
 public:
  using KeyOf = thud_key (*)(const btCollisionObject&);

  static thud_key address_of(const btCollisionObject& object) {
    return reinterpret_cast<std::uintptr_t>(&object);
  }

  Bullet(thud_engine* engine, btDynamicsWorld& world, KeyOf key_of = address_of)
      : engine_(engine), world_(world), key_of_(key_of) {
    const std::scoped_lock lock(attached().mutex);
    attached().list.push_back(this);
    hook_pre_tick();
    world.addAction(this);
  }

  ~Bullet() override {
    world_.removeAction(this);
    if (PreTick::of(world_) == before_tick) PreTick::of(world_) = games_pre_tick_;
    const std::scoped_lock lock(attached().mutex);
    attached().list.erase(std::find(attached().list.begin(), attached().list.end(), this));
  }

  Bullet(const Bullet&) = delete;
  Bullet& operator=(const Bullet&) = delete;

  thud_key key(const btCollisionObject& object) const { return key_of_(object); }

  thud_result add(const btCollisionObject& object, const char* material) const {
    const Object description = new_body(key(object), material);
    return thud_object_set(engine_, &description);
  }

  thud_result remove(const btCollisionObject& object) const {
    return thud_object_remove(engine_, key(object));
  }

  // Triggers and `walker` are ignored, and so is what `mask` leaves out.
  std::optional<Ground> ground(const Probe& probe, const btCollisionObject* walker = nullptr,
                               int mask = btBroadphaseProxy::AllFilter) const {
    return find_ground(probe, [&](thud_pos from, thud_vec along) -> std::optional<Ground> {
      const btVector3 start(static_cast<btScalar>(from.x), static_cast<btScalar>(from.y),
                            static_cast<btScalar>(from.z));
      Ray ray(start, start + btVector3(along.x, along.y, along.z), walker, mask);
      world_.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
      if (!ray.hasHit()) return std::nullopt;
      Ground found{key(*ray.m_collisionObject), part_of(*ray.m_collisionObject, ray.index),
                   pos(ray.m_hitPointWorld)};
      if (const btRigidBody* body = btRigidBody::upcast(ray.m_collisionObject)) {
        found.velocity =
            vec(body->getVelocityInLocalPoint(ray.m_hitPointWorld - body->getCenterOfMassPosition()));
      }
      return found;
    });
  }

 private:
  // Bullet has no getter for this, and its setter also overwrites the user pointer.
  struct PreTick : btDynamicsWorld {
    static btInternalTickCallback& of(btDynamicsWorld& world) {
      return world.*&PreTick::m_internalPreTickCallback;
    }
  };

  // The callback is given only the world.
  struct Attached {
    std::mutex mutex;
    std::vector<Bullet*> list;
  };

  struct Ray : btCollisionWorld::ClosestRayResultCallback {
    Ray(const btVector3& from, const btVector3& to, const btCollisionObject* walker, int mask)
        : ClosestRayResultCallback(from, to), ignored(walker) {
      m_collisionFilterMask = mask;
    }

    bool needsCollision(btBroadphaseProxy* proxy) const override {
      const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
      return (proxy->m_collisionFilterGroup & m_collisionFilterMask) != 0 && object != ignored &&
             object->hasContactResponse();
    }

    btScalar addSingleResult(btCollisionWorld::LocalRayResult& result, bool world_normal) override {
      index = result.m_localShapeInfo != nullptr ? result.m_localShapeInfo->m_triangleIndex : 0;
      return ClosestRayResultCallback::addSingleResult(result, world_normal);
    }

    const btCollisionObject* ignored;
    int index = 0;
  };

  struct Motion {
    const btCollisionObject* object;
    thud_contact_side side;
  };

  static Attached& attached() {
    static Attached all;
    return all;
  }

  static thud_pos pos(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
  static thud_vec vec(const btVector3& v) { return math::between({}, pos(v)); }

  // A compound's child or a mesh's triangle. For other shapes Bullet leaves the index unset.
  static std::uint32_t part_of(const btCollisionObject& object, int index) {
    const btCollisionShape& shape = *object.getCollisionShape();
    const bool has_parts = shape.isCompound() || (shape.isConcave() && !shape.isInfinite());
    return has_parts && index > 0 ? static_cast<std::uint32_t>(index) : 0;
  }

  static thud_contact_side side_now(const btCollisionObject& object) {
    thud_contact_side side{};
    side.position = pos(object.getWorldTransform().getOrigin());
    if (const btRigidBody* body = btRigidBody::upcast(&object)) {
      side.mass = body->isStaticOrKinematicObject() ? 0 : static_cast<float>(body->getMass());
      side.velocity = vec(body->getLinearVelocity());
      side.spin = vec(body->getAngularVelocity());
    }
    return side;
  }

  static void before_tick(btDynamicsWorld* world, btScalar dt) {
    std::unique_lock lock(attached().mutex);
    const std::vector<Bullet*>& list = attached().list;
    Bullet& self =
        **std::find_if(list.begin(), list.end(), [&](const Bullet* one) { return &one->world_ == world; });
    lock.unlock();
    if (self.games_pre_tick_ != nullptr) self.games_pre_tick_(world, dt);
    self.save_motions();
  }

  void hook_pre_tick() {
    if (PreTick::of(world_) == before_tick) return;
    games_pre_tick_ = PreTick::of(world_);
    PreTick::of(world_) = before_tick;
    save_motions();
  }

  // After the step the velocities are solved, and a hit has left no trace in them.
  void save_motions() {
    const btCollisionObjectArray& objects = world_.getCollisionObjectArray();
    motions_.resize(static_cast<std::size_t>(objects.size()));
    for (int index = 0; index < objects.size(); ++index) {
      const btCollisionObject* object = objects[index];
      motions_[index].object = object->isActive() ? object : nullptr;
      if (object->isActive()) motions_[index].side = side_now(*object);
    }
  }

  thud_contact_side side_before(const btCollisionObject& object) const {
    const auto index = static_cast<std::size_t>(object.getWorldArrayIndex());
    if (index < motions_.size() && motions_[index].object == &object) return motions_[index].side;
    thud_contact_side side = side_now(object);
    if (side.mass > 0) side.velocity = side.spin = {};  // it slept until this step
    return side;
  }

  void updateAction(btCollisionWorld* /*world*/, btScalar dt) override {
    const thud_quiet_speeds quiet = thud_contact_quiet_speeds(engine_);
    btDispatcher& dispatcher = *world_.getDispatcher();
    for (int index = 0; index < dispatcher.getNumManifolds(); ++index) {
      report(*dispatcher.getManifoldByIndexInternal(index), static_cast<float>(dt), quiet);
    }
    thud_physics_step(engine_, dt);
    hook_pre_tick();  // the game may have set its own since
  }

  void debugDraw(btIDebugDraw* /*drawer*/) override {}

  void report(const btPersistentManifold& manifold, float dt, thud_quiet_speeds quiet) const {
    const btCollisionObject& a = *manifold.getBody0();
    const btCollisionObject& b = *manifold.getBody1();
    if (manifold.getNumContacts() == 0 || !(a.isActive() || b.isActive())) return;
    if (!a.hasContactResponse() || !b.hasContactResponse()) return;

    // A manifold keeps old points, whose normals may differ. The one that the solver pushed hardest speaks
    // for it.
    const btManifoldPoint* lead = &manifold.getContactPoint(0);
    for (int index = 1; index < manifold.getNumContacts(); ++index) {
      const btManifoldPoint& point = manifold.getContactPoint(index);
      if (point.getAppliedImpulse() > lead->getAppliedImpulse()) lead = &point;
    }
    thud_contact contact = blank_;
    contact.a = side_before(a);
    contact.b = side_before(b);
    contact.normal = vec(lead->m_normalWorldOnB);
    Patch patch(contact, dt);
    for (int index = 0; index < manifold.getNumContacts(); ++index) {
      // Bullet bounces across a gap that the step would not have closed.
      const btManifoldPoint& point = manifold.getContactPoint(index);
      const auto depth = static_cast<float>(-point.getDistance());
      patch.add(
          pos(b.isStaticOrKinematicObject() ? point.getPositionWorldOnB() : point.getPositionWorldOnA()),
          point.getAppliedImpulse() > 0 ? std::max(depth, 0.0F) : depth);
    }
    if (!patch.finish(quiet, {})) return;
    contact.a.object = key(a);
    contact.b.object = key(b);
    contact.a.part = part_of(a, lead->m_index0);
    contact.b.part = part_of(b, lead->m_index1);
    thud_contact_report(engine_, &contact);
  }

  thud_engine* engine_;
  btDynamicsWorld& world_;
  KeyOf key_of_;
  btInternalTickCallback games_pre_tick_ = nullptr;
  std::vector<Motion> motions_;  // by index in the world
  Contact blank_;
};

}  // namespace thud::adapters

#endif
