#include "jolt_world.hpp"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <atomic>

#include "support/testing.hpp"

// The adapter must compile after windows.h, which defines these.
#define min(a, b) windows_min
#define max(a, b) windows_max
#include "thud/adapters/jolt.hpp"
#if !defined(min) || !defined(max)
#error "the adapter took the game's macros away"
#endif
#undef min
#undef max

namespace thud::test {
namespace {

using scenes::JoltWorld;

struct JoltAdapter : testing::Test {
  JPH::BodyID add(const JPH::Shape* shape, JPH::RVec3Arg at, bool moves = false) {
    const JPH::BodyCreationSettings body(shape, at, JPH::Quat::sIdentity(),
                                         moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                         moves ? JoltWorld::kMoving : JoltWorld::kFixed);
    return world.system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate);
  }

  Rig rig{plain_bank(), without_mixer()};
  JoltWorld world;
};

// The game's own: the floor is a belt.
struct Belt : JPH::ContactListener {
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    ++added;
    OnContactPersisted(a, b, manifold, settings);
  }

  void OnContactPersisted(const JPH::Body& a, const JPH::Body& /*b*/,
                          const JPH::ContactManifold& /*manifold*/, JPH::ContactSettings& settings) override {
    settings.mRelativeLinearSurfaceVelocity = {a.IsStatic() ? -2.0F : 2.0F, 0, 0};
  }

  std::atomic<int> added = 0;
};

TEST_F(JoltAdapter, KeepsTheGamesListenerAndItsBeltOverSeveralCollisionSteps) {
  Belt game;
  world.system.SetContactListener(&game);
  add(new JPH::BoxShape({20, 0.5F, 2}), {0, -0.5F, 0});
  add(new JPH::BoxShape({0.3F, 0.1F, 0.3F}), {0, 1, 0}, true);
  {
    adapters::Jolt adapter(rig, world.system);
    for (int frame = 0; frame < 120; ++frame) {
      world.update(1.0F / 30, 2);
      adapter.end_step();
      rig.update(1.0 / 30);
    }
  }
  EXPECT_EQ(world.system.GetContactListener(), &game);
  EXPECT_GE(game.added, 1);
  EXPECT_THAT(rig.kinds(), ElementsAre("impact", "slide"));
  EXPECT_EQ(rig.stats().voices, 0U) << "it rides the belt in silence";
}

// ThreadSanitizer cannot see inside Jolt's library, so this repeats the order that Jolt keeps: what ended
// before a job began comes before it. Jobs that overlap stay unordered, and their races are found.
struct VisibleOrder : JPH::JobSystem, JPH::PhysicsStepListener {
  void begin() const { clock.load(std::memory_order_acquire); }
  void end() { clock.fetch_add(1, std::memory_order_release); }

  JobHandle CreateJob(const char* name, JPH::ColorArg colour, const JobFunction& work,
                      JPH::uint32 waits_for) override {
    return pool.CreateJob(
        name, colour, [this, work] { begin(), work(), end(); }, waits_for);
  }
  void OnStep(const JPH::PhysicsStepListenerContext& /*context*/) override { end(); }
  int GetMaxConcurrency() const override { return pool.GetMaxConcurrency(); }
  Barrier* CreateBarrier() override { return pool.CreateBarrier(); }
  void DestroyBarrier(Barrier* barrier) override { pool.DestroyBarrier(barrier); }
  void WaitForJobs(Barrier* barrier) override { pool.WaitForJobs(barrier); }

  // The jobs are the pool's, so only it is asked these.
  void QueueJob(Job* /*job*/) override {}
  void QueueJobs(Job** /*jobs*/, JPH::uint /*count*/) override {}
  void FreeJob(Job* /*job*/) override {}

  std::atomic<int> clock = 0;
  JPH::JobSystemThreadPool pool{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 4};
};

TEST_F(JoltAdapter, TakesContactsFromFourThreads) {
  add(new JPH::BoxShape({40, 0.5F, 40}), {0, -0.5F, 0});
  for (int x = 0; x < 10; ++x) {
    for (int z = 0; z < 10; ++z)
      add(new JPH::SphereShape(0.2F), {static_cast<float>(x), 0.5F, static_cast<float>(z)}, true);
  }
  adapters::Jolt adapter(rig, world.system);
  VisibleOrder jobs;
  world.system.AddStepListener(&jobs);
  for (int step = 0; step < 40; ++step) {
    jobs.end();
    world.system.Update(1.0F / 60, 1, &world.scratch, &jobs);
    jobs.begin();
    adapter.end_step();
    rig.update();
  }
  EXPECT_EQ(rig.stats().peak_voices, 64U);
}

// Two squares of 2 m side by side from x = 0, with the materials 1 and 2.
JPH::Ref<JPH::Shape> two_squares() {
  JPH::TriangleList triangles;
  for (const JPH::uint32 material : {1, 2}) {
    const float x = 2 * static_cast<float>(material - 1);
    triangles.push_back({JPH::Float3(x, 0, -1), JPH::Float3(x, 0, 1), JPH::Float3(x + 2, 0, 1), material});
    triangles.push_back(
        {JPH::Float3(x, 0, -1), JPH::Float3(x + 2, 0, 1), JPH::Float3(x + 2, 0, -1), material});
  }
  return JPH::MeshShapeSettings(triangles, JPH::PhysicsMaterialList(3, JPH::PhysicsMaterial::sDefault))
      .Create()
      .Get();
}

TEST_F(JoltAdapter, FindsThePartsOfAHeightFieldAndOfACompoundOfMeshes) {
  const std::array<float, 16> heights{};
  const std::array<JPH::uint8, 9> materials{0, 1, 2, 0, 1, 2, 0, 1, 2};
  const JPH::BodyID field =
      add(JPH::HeightFieldShapeSettings(heights.data(), {0, 0, -3}, {2, 1, 2}, 4, materials.data(),
                                        JPH::PhysicsMaterialList(3, JPH::PhysicsMaterial::sDefault))
              .Create()
              .Get(),
          {0, 0, 0});
  JPH::StaticCompoundShapeSettings meshes;
  meshes.AddShape({0, 0, 0}, JPH::Quat::sIdentity(), two_squares());
  meshes.AddShape({4, 0, 0}, JPH::Quat::sIdentity(), two_squares(), 7);
  const JPH::BodyID compound = add(meshes.Create().Get(), {10, 0, 0});

  adapters::Jolt adapter(rig, world.system);
  const std::array<thud_part, 3> parts{{{1, "wood"}, {2, "metal"}, {7, "grass"}}};
  for (const JPH::BodyID& ground : {field, compound}) {
    Object object = adapters::new_body(adapters::Jolt::key(ground), nullptr);
    object.parts = parts.data();
    object.part_count = parts.size();
    thud_object_set(rig, &object);
  }
  std::vector<std::uint32_t> probed;
  for (const float x : {1.0F, 3.0F, 5.0F, 11.0F, 13.0F, 15.0F}) {
    probed.push_back(adapter.ground({.foot = {x, 0, 0.3}}).value_or(adapters::Ground{.part = 99}).part);
    add(new JPH::SphereShape(0.1F), {x, 0.6F, 0.3F}, true);
    for (int step = 0; step < 30; ++step) {
      world.update(1.0F / 60);
      adapter.end_step();
      rig.update();
    }
  }
  EXPECT_THAT(probed, ElementsAre(0, 1, 2, 1, 2, 7));
  EXPECT_THAT(each(rig.plays(), &Cue::other_text),
              ElementsAre("stone", "wood", "metal", "wood", "metal", "grass"));
}

TEST_F(JoltAdapter, SoundsABodyThatIsDestroyedBeforeTheStepIsEnded) {
  add(new JPH::BoxShape({20, 0.5F, 2}), {0, -0.5F, 0});
  const JPH::BodyID bottle = add(new JPH::SphereShape(0.1F), {0, 0.1F, 0}, true);
  JPH::BodyInterface& bodies = world.system.GetBodyInterface();
  bodies.SetLinearVelocity(bottle, {0, -5, 0});
  adapters::Jolt adapter(rig, world.system);
  adapter.add(bottle, "Oak");
  world.update(1.0F / 60);
  adapter.remove(bottle);
  bodies.RemoveBody(bottle);
  bodies.DestroyBody(bottle);
  adapter.end_step();
  rig.update();
  EXPECT_THAT(rig.surfaces(), ElementsAre("wood"));
}

TEST_F(JoltAdapter, WalksACharacterOverAMeshsMaterialsAndNotIntoAWall) {
  JPH::TriangleList triangles;
  for (const JPH::uint32 material : {0, 1}) {
    const float x = 5 * static_cast<float>(material) - 1;
    triangles.push_back(
        JPH::Triangle(JPH::Float3(x, 0, -2), JPH::Float3(x, 0, 2), JPH::Float3(x + 5, 0, 2), material));
    triangles.push_back(
        JPH::Triangle(JPH::Float3(x, 0, -2), JPH::Float3(x + 5, 0, 2), JPH::Float3(x + 5, 0, -2), material));
  }
  const JPH::BodyID floor =
      add(JPH::MeshShapeSettings(triangles, {JPH::PhysicsMaterial::sDefault, JPH::PhysicsMaterial::sDefault})
              .Create()
              .Get(),
          {0, 0, 0});
  add(new JPH::BoxShape({0.5F, 2, 2}), {8.5F, 2, 0});
  adapters::Jolt adapter(rig, world.system);
  const thud_part second{1, nullptr, "Oak"};
  Object object = adapters::new_body(adapters::Jolt::key(floor), nullptr);
  object.parts = &second;
  object.part_count = 1;
  thud_object_set(rig, &object);

  JPH::CharacterVirtualSettings settings;
  settings.SetEmbedded();
  settings.mShape = new JPH::RotatedTranslatedShape({0, 0.9F, 0}, JPH::Quat::sIdentity(),
                                                    new JPH::CapsuleShape(0.6F, 0.3F));
  JPH::CharacterVirtual character(&settings, {0, 0, 0}, JPH::Quat::sIdentity(), &world.system);
  for (int step = 0; step < 600; ++step) {
    character.SetLinearVelocity({2, -0.2F, 0});
    character.Update(1.0F / 60, world.system.GetGravity(), {}, {}, {}, {}, world.scratch);
    world.update(1.0F / 60);
    const Walker walker = adapter.walker(character, 1);
    thud_walker_report(rig, &walker);
    adapter.end_step();
    rig.update();
  }
  EXPECT_THAT(runs(rig.surfaces()), ElementsAre("stone", "wood"));
  EXPECT_NEAR(count_of(rig.plays()), 7.7 / 0.85, 1);
}

}  // namespace
}  // namespace thud::test
