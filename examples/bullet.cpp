// A wooden ball falls on a steel floor.
#include <thud/adapters/bullet.hpp>

#include "print_cues.hpp"

int main() {
  btBoxShape slab({10, 0.5, 10});
  btSphereShape sphere(0.25);
  btRigidBody floor(0, nullptr, &slab);
  btRigidBody ball(1, nullptr, &sphere, {0.025F, 0.025F, 0.025F});
  ball.getWorldTransform().setOrigin({0, 3, 0});
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.addRigidBody(&floor);
  world.addRigidBody(&ball);

  const thud::Engine engine;
  const thud::adapters::Bullet sound(engine, world);
  sound.add(floor, "steel");
  sound.add(ball, "wood");
  for (int frame = 0; frame < 120; ++frame) {
    world.stepSimulation(1.0F / 60);
    thud_update(engine, 1.0 / 60);
    print_cues(engine);
  }
}
