// Boxes are poured into a bin in Jolt, on one thread and never sleeping.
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

using Clock = std::chrono::steady_clock;

// Stands in front of the adapter, and times one contact in so many, less the cost of reading the clock.
struct ContactTimer : JPH::ContactListener {
  static constexpr long kEvery = 7;

  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    OnContactPersisted(a, b, manifold, settings);
  }

  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& settings) override {
    if (++contacts % kEvery != 0) return adapter->OnContactPersisted(a, b, manifold, settings);
    const auto before = Clock::now();
    const auto start = Clock::now();
    adapter->OnContactPersisted(a, b, manifold, settings);
    const auto end = Clock::now();
    // A longer sample means that the thread lost the processor, which is no cost of the adapter's.
    if (end - before > std::chrono::microseconds(50)) return;
    seconds += kEvery * std::chrono::duration<double>((end - start) - (start - before)).count();
    overhead += 3 * std::chrono::duration<double>(start - before).count();
  }

  JPH::ContactListener* adapter = nullptr;
  long contacts = 0;
  double seconds = 0;
  double overhead = 0;
};

// Jolt calls its step listeners in order, so one of these on each side of the adapter's times it.
struct StepMark : JPH::PhysicsStepListener {
  void OnStep(const JPH::PhysicsStepListenerContext& /*context*/) override { time = cpu_seconds(); }

  double time = 0;
};

// In seconds of the processor.
struct Costs {
  double jolt = 0;
  double deciding = 0;  // the adapter and the update
  double rendering = 0;
  long contacts = 0;
};

Costs measure_bin(int boxes, int steps) {
  constexpr std::uint32_t kFramesInAStep = 800;
  CountingHeap heap;
  Config config;
  config.max_bodies = std::max<std::uint32_t>(config.max_bodies, boxes + 8);
  config.max_contacts = std::max<std::uint32_t>(config.max_contacts, 4 * boxes);
  config.allocator = heap.hooks();
  const Engine engine(config);
  Listener listener;
  listener.position = {0, 2, 6};
  thud_listener_set(engine, &listener);
  JoltWorld world(0, boxes + 8);
  fill_bin(world, boxes);
  StepMark before_adapter;
  StepMark after_adapter;
  world.system.AddStepListener(&before_adapter);
  adapters::Jolt adapter(engine, world.system);
  world.system.AddStepListener(&after_adapter);
  ContactTimer timer;
  timer.adapter = world.system.GetContactListener();
  world.system.SetContactListener(&timer);

  heap = {};
  Costs costs;
  std::vector<float> audio(2 * std::size_t{kFramesInAStep});
  for (int step = 0; step < steps; ++step) {
    costs.jolt += cost_of([&] { world.update(1.0F / 60); }) - (after_adapter.time - before_adapter.time);
    costs.deciding += after_adapter.time - before_adapter.time + cost_of([&] {
                        adapter.end_step();
                        thud_update(engine, 1.0 / 60);
                      });
    costs.rendering += cost_of([&] { thud_render(engine, audio.data(), kFramesInAStep); });
  }
  if (heap.allocations > 0) throw std::runtime_error("the engine allocated while the boxes fell");
  costs.jolt -= timer.seconds + timer.overhead;
  costs.deciding += timer.seconds;
  costs.contacts = timer.contacts;
  return costs;
}

}  // namespace
}  // namespace thud::bench

int main() {  // NOLINT(bugprone-exception-escape): a failure should end it
  using namespace thud::bench;
  constexpr int kStepsOfTheCrash = 180;
  const Costs small = measure_bin(1000, kStepsOfTheCrash);
  const Costs large = measure_bin(10000, kStepsOfTheCrash);
  const auto share = [&](double seconds) { return fmt::format("{:.1f}%", 100 * seconds / small.jolt); };
  const auto for_each_contact = [](const Costs& costs) {
    return costs.deciding / static_cast<double>(costs.contacts);
  };
  print_row("1,000 boxes during the 3 s of their crash: adapter and update", "Jolt's step",
            share(small.deciding), "7%");
  print_row("The same, with rendering the built-in bank", "Jolt's step",
            share(small.deciding + small.rendering), "12%");
  print_row("Each contact among 10,000 boxes", "each among 1,000",
            fmt::format("{:.2f} times", for_each_contact(large) / for_each_contact(small)), "1.5 times");
}
