#include "support/testing.hpp"

// The adapter must compile after windows.h, which defines these.
#define min(a, b) windows_min
#define max(a, b) windows_max
#include "thud/adapters/box2d.hpp"
#if !defined(min) || !defined(max)
#error "the adapter took the game's macros away"
#endif
#undef min
#undef max

namespace thud::test {
namespace {

// The game's own: the floor's first fixture is a one-way platform, and its second a belt.
struct Listening : b2ContactListener {
  void BeginContact(b2Contact* /*contact*/) override { ++begun; }
  void PreSolve(b2Contact* contact, const b2Manifold* /*old*/) override {
    contact->SetEnabled(contact->GetFixtureA() != platform && contact->GetFixtureB() != platform);
    contact->SetTangentSpeed(2);
  }

  const b2Fixture* platform = nullptr;
  int begun = 0;
};

TEST(Box2DAdapter, KeepsTheGamesListenerAndFollowsWhatItDecides) {
  Rig rig(plain_bank(), without_mixer());
  b2World world({0, -9.81F});
  Listening game;
  world.SetContactListener(&game);
  b2BodyDef def;
  b2Body& floor = *world.CreateBody(&def);
  b2PolygonShape shape;
  shape.SetAsBox(20, 0.05F, {0, 1}, 0);
  game.platform = floor.CreateFixture(&shape, 0);
  shape.SetAsBox(20, 0.5F, {0, -0.5F}, 0);
  floor.CreateFixture(&shape, 0);
  def.type = b2_dynamicBody;
  def.position = {0, 2};
  shape.SetAsBox(0.3F, 0.1F);
  world.CreateBody(&def)->CreateFixture(&shape, 1);
  {
    adapters::Box2D adapter(rig, world);
    const thud_part belt{1, "metal", nullptr};
    Object object;
    object.id = adapter.key(floor);
    object.parts = &belt;
    object.part_count = 1;
    thud_object_set(rig, &object);
    for (int step = 0; step < 240; ++step) {
      world.Step(1.0F / 60, 8, 3);
      adapter.end_step(1.0F / 60);
      rig.update();
    }
    EXPECT_FALSE(adapter.ground({}, nullptr, 2));
  }
  EXPECT_EQ(world.GetContactManager().m_contactListener, &game);
  EXPECT_EQ(game.begun, 2);
  EXPECT_THAT(rig.kinds(), ElementsAre("impact", "slide"));
  EXPECT_THAT(each(rig.plays(), &Cue::other_text), Each("metal"));
  EXPECT_EQ(rig.stats().voices, 0U) << "it rides the belt in silence";
}

TEST(Box2DAdapter, SoundsABodyThatIsDestroyedBeforeTheStepIsEnded) {
  Rig rig(plain_bank(), without_mixer());
  b2World world({0, -9.81F});
  b2BodyDef def;
  b2PolygonShape shape;
  shape.SetAsBox(0.5F, 0.5F);
  world.CreateBody(&def)->CreateFixture(&shape, 0);
  def.type = b2_dynamicBody;
  def.position = {0, 1.05F};
  def.linearVelocity = {0, -5};
  b2Body& bottle = *world.CreateBody(&def);
  bottle.CreateFixture(&shape, 1);
  adapters::Box2D adapter(rig, world);
  adapter.add(bottle, "Oak");
  world.Step(1.0F / 60, 8, 3);
  adapter.remove(bottle);
  world.DestroyBody(&bottle);
  adapter.end_step(1.0F / 60);
  rig.update();
  EXPECT_THAT(rig.surfaces(), ElementsAre("wood"));
}

}  // namespace
}  // namespace thud::test
