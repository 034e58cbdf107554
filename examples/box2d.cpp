// A wooden ball falls on a steel floor.
#include <thud/adapters/box2d.hpp>

#include "print_cues.hpp"

int main() {
  b2World world({0, -9.81F});
  b2BodyDef def;
  b2Body* floor = world.CreateBody(&def);
  b2PolygonShape slab;
  slab.SetAsBox(10, 0.5F);
  floor->CreateFixture(&slab, 0);
  def.type = b2_dynamicBody;
  def.position = {0, 3};
  b2Body* ball = world.CreateBody(&def);
  b2CircleShape circle;
  circle.m_radius = 0.25F;
  ball->CreateFixture(&circle, 5);

  const thud::Engine engine;
  thud::adapters::Box2D sound(engine, world);
  sound.add(*floor, "steel");
  sound.add(*ball, "wood");
  for (int frame = 0; frame < 120; ++frame) {
    world.Step(1.0F / 60, 8, 3);
    sound.end_step(1.0F / 60);
    thud_update(engine, 1.0 / 60);
    print_cues(engine);
  }
}
