// What any Jolt program must set up: its globals, two layers, a system and its threads.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace thud::scenes {

class JoltWorld {
 public:
  static constexpr JPH::ObjectLayer kFixed = 0;
  static constexpr JPH::ObjectLayer kMoving = 1;

  explicit JoltWorld(int threads = 2, JPH::uint max_bodies = 2048)
      : scratch(std::size_t{max_bodies} * 12000),
        jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads) {
    layers_.MapObjectToBroadPhaseLayer(kFixed, JPH::BroadPhaseLayer(0));
    layers_.MapObjectToBroadPhaseLayer(kMoving, JPH::BroadPhaseLayer(1));
    system.Init(max_bodies, 0, 16 * max_bodies, 8 * max_bodies, layers_, any_tree_, any_layer_);
  }

  void update(float dt, int steps = 1) { system.Update(dt, steps, &scratch, &jobs_); }

 private:
  struct Globals {
    Globals() {
      if (JPH::Factory::sInstance != nullptr) return;
      JPH::RegisterDefaultAllocator();
      JPH::Factory::sInstance = new JPH::Factory();
      JPH::RegisterTypes();
    }
  } globals_;

  JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
  JPH::ObjectVsBroadPhaseLayerFilter any_tree_;
  JPH::ObjectLayerPairFilter any_layer_;

 public:
  JPH::TempAllocatorImpl scratch;
  JPH::PhysicsSystem system;

 private:
  JPH::JobSystemThreadPool jobs_;
};

}  // namespace thud::scenes
