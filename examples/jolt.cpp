// A wooden ball falls on a steel floor.
#include <thud/adapters/jolt.hpp>

#include "jolt_world.hpp"
#include "print_cues.hpp"

int main() {
  using thud::scenes::JoltWorld;
  JoltWorld world;
  JPH::BodyInterface& bodies = world.system.GetBodyInterface();
  const JPH::Quat level = JPH::Quat::sIdentity();
  const JPH::BodyID floor = bodies.CreateAndAddBody(
      {new JPH::BoxShape({10, 0.5F, 10}), {0, 0, 0}, level, JPH::EMotionType::Static, JoltWorld::kFixed},
      JPH::EActivation::DontActivate);
  const JPH::BodyID ball = bodies.CreateAndAddBody(
      {new JPH::SphereShape(0.25F), {0, 3, 0}, level, JPH::EMotionType::Dynamic, JoltWorld::kMoving},
      JPH::EActivation::Activate);

  const thud::Engine engine;
  thud::adapters::Jolt sound(engine, world.system);
  sound.add(floor, "steel");
  sound.add(ball, "wood");
  for (int frame = 0; frame < 120; ++frame) {
    world.update(1.0F / 60);
    sound.end_step();
    thud_update(engine, 1.0 / 60);
    print_cues(engine);
  }
}
