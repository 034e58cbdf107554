#include "support/testing.hpp"
#include "thud/adapters/bullet.hpp"

namespace thud::test {
namespace {

TEST(BulletAdapter, KeepsTheGamesCallbacksAndTellsACompoundsPartsApart) {
  Rig rig(plain_bank(), without_mixer());
  btBoxShape half({1, 0.5, 1});
  btCompoundShape both;
  both.addChildShape(btTransform(btQuaternion::getIdentity(), {-1, -0.5, 0}), &half);
  both.addChildShape(btTransform(btQuaternion::getIdentity(), {1, -0.5, 0}), &half);
  btSphereShape sphere(0.25);
  btRigidBody floor(0, nullptr, &both);
  btRigidBody ball(1, nullptr, &sphere, {1, 1, 1});
  ball.getWorldTransform().setOrigin({1, 1, 0});

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.addRigidBody(&floor);
  world.addRigidBody(&ball);

  int ticks = 0;
  const auto count = [](btDynamicsWorld* ticked, btScalar /*dt*/) {
    ++*static_cast<int*>(ticked->getWorldUserInfo());
  };
  world.setInternalTickCallback(count, &ticks, true);
  {
    const adapters::Bullet adapter(rig, world);
    world.setInternalTickCallback(count, &ticks, false);
    const thud_part right{1, "metal", nullptr};
    Object object;
    object.id = adapter.key(floor);
    object.parts = &right;
    object.part_count = 1;
    thud_object_set(rig, &object);
    adapter.add(ball, "Oak");
    for (int frame = 0; frame < 16; ++frame) {
      if (frame == 2) world.setInternalTickCallback(count, &ticks, true);
      world.stepSimulation(1.0F / 16, 4, 1.0F / 64);
      rig.update(1.0 / 16);
    }
    EXPECT_EQ(adapter.ground({.foot = {1.5, 0, 0}})->part, 1U);
    EXPECT_FALSE(adapter.ground({.foot = {1.5, 0, 0}}, nullptr, btBroadphaseProxy::DebrisFilter));
  }
  world.stepSimulation(1.0F / 64, 0);
  EXPECT_EQ(ticks, 2 * 65);
  ASSERT_THAT(rig.surfaces(), ElementsAre("wood"));
  EXPECT_EQ(rig.plays()[0].other_text, "metal");
}

}  // namespace
}  // namespace thud::test
