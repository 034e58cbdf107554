// Ten seconds of boxes poured into a bin in Jolt, on one thread and never sleeping.
#include "jolt_world.hpp"

#include <chrono>

#include "measure.hpp"
#include "thud/adapters/jolt.hpp"

namespace thud::bench {
namespace {

using scenes::JoltWorld;

void fill_bin(JoltWorld& world, int boxes) {
  JPH::BodyInterface& bodies = world.system.GetBodyInterface();
  const int side = static_cast<int>(std::ceil(std::sqrt(boxes / 10)));
  const float half = 0.31F * static_cast<float>(side) + 0.1F;
  const auto add_fixed = [&](JPH::Vec3Arg at, JPH::Vec3Arg size) {
    bodies.CreateAndAddBody(
        {new JPH::BoxShape(size), at, JPH::Quat::sIdentity(), JPH::EMotionType::Static, JoltWorld::kFixed},
        JPH::EActivation::DontActivate);
  };
  add_fixed({0, -0.5F, 0}, {half + 1, 0.5F, half + 1});
  for (const float sign : {-1.0F, 1.0F}) {
    add_fixed({sign * (half + 0.5F), 5, 0}, {0.5F, 5, half + 1});
    add_fixed({0, 5, sign * (half + 0.5F)}, {half, 5, 0.5F});
  }
  const JPH::Ref<JPH::Shape> box = new JPH::BoxShape(JPH::Vec3::sReplicate(0.19F), 0.02F);
  for (int i = 0; i < boxes; ++i) {
    const float wobble = std::sin(12.9898F * static_cast<float>(i));
    const auto along = [&](int place) {
      return 0.62F * (static_cast<float>(place % side) + 0.5F) + 0.1F - half + 0.03F * wobble;
    };
    const int layer = i / (side * side);
    JPH::BodyCreationSettings body(box, {along(i), 0.7F + 0.75F * static_cast<float>(layer), along(i / side)},
                                   JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), wobble),
                                   JPH::EMotionType::Dynamic, JoltWorld::kMoving);
    body.mFriction = 0.5F;
    body.mAllowSleeping = false;
    bodies.CreateAndAddBody(body, JPH::EActivation::Activate);
  }
  world.system.OptimizeBroadPhase();
}

// Stands in front of the adapter, and times one call in so many, less the cost of reading the clock.
struct Stopwatch : JPH::ContactListener {
  static constexpr long kEvery = 7;

  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    OnContactPersisted(a, b, manifold, settings);
  }

  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    if (++contacts % kEvery != 0) return adapter->OnContactPersisted(a, b, manifold, settings);
    const auto before = std::chrono::steady_clock::now();
    const auto start = std::chrono::steady_clock::now();
    adapter->OnContactPersisted(a, b, manifold, settings);
    const auto end = std::chrono::steady_clock::now();
    seconds += kEvery * std::chrono::duration<double>((end - start) - (start - before)).count();
    watching += 3 * std::chrono::duration<double>(start - before).count();
  }

  JPH::ContactListener* adapter = nullptr;
  long contacts = 0;
  double seconds = 0;
  double watching = 0;
};

// Returns the seconds for each contact.
double measure_bin(int boxes) {
  constexpr int kSteps = 600;
  CountingHeap heap;
  Config config;
  config.max_bodies = boxes + 8;
  config.max_contacts = 4 * boxes;
  config.max_loops = config.max_sounds = 2 * boxes;
  config.allocator = heap.hooks();
  const Engine engine(config);
  JoltWorld world(0, boxes + 8);
  fill_bin(world, boxes);
  adapters::Jolt adapter(engine, world.system);
  Stopwatch stopwatch;
  stopwatch.adapter = world.system.GetContactListener();
  world.system.SetContactListener(&stopwatch);

  heap = {};
  double stepping = 0;
  double updating = 0;
  double worst = 0;
  for (int step = 0; step < kSteps; ++step) {
    const double adapter_before = stopwatch.seconds;
    const double stepped = cost_of([&] { world.update(1.0F / 60); });
    const double updated = cost_of([&] {
      adapter.end_step();
      thud_update(engine, 1.0 / 60);
    });
    stepping += stepped;
    updating += updated;
    const double in_adapter = stopwatch.seconds - adapter_before;
    if (step > 30) worst = std::max(worst, (updated + in_adapter) / (stepped - in_adapter));
  }
  const double jolt = stepping - stopwatch.seconds - stopwatch.watching;
  const double thud = stopwatch.seconds + updating;
  fmt::print(
      "  {} boxes, {} contacts a step: Jolt {:.0f} us, adapter {:.0f} us, update {:.0f} us: {:.1f}% ({:.0f}% "
      "in the worst step); {} allocations\n",
      boxes, stopwatch.contacts / kSteps, jolt / kSteps * 1e6, stopwatch.seconds / kSteps * 1e6,
      updating / kSteps * 1e6, 100 * thud / jolt, 100 * worst, heap.allocations);
  return thud / static_cast<double>(stopwatch.contacts);
}

}  // namespace
}  // namespace thud::bench

int main() {  // NOLINT(bugprone-exception-escape): a failure should end it
  fmt::print("Contacts, for a step\n");
  const double small = thud::bench::measure_bin(1000);
  const double large = thud::bench::measure_bin(10000);
  fmt::print("  each contact: {:.0f} ns and {:.0f} ns, {:.2f} times as much\n", small * 1e9, large * 1e9,
             large / small);
}
