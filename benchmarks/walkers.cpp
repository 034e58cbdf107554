// The providers' cache on the factory walk, and the cost of a crowd.
#include "measure.hpp"
#include "scenes.hpp"

namespace thud::bench {
namespace {

constexpr int kLaps = 10;

struct Walked {
  std::uint64_t provider_calls;
  double lookup_ns;
};

Walked walk_the_factory(std::uint32_t cache_entries) {
  Config config;
  config.mixer = false;
  config.cache_entries = cache_entries;
  const Engine engine(config);
  const auto scene = scenes::make_scene("factory", scenes::kDefaultPhysics, engine);
  std::vector<thud_hit> steps;
  while (engine.stats().time < kLaps * 24) {
    scene->advance();
    thud_update(engine, scenes::kFrameTime);
    for (const thud_cue& cue : engine.cues()) {
      if (cue.op == THUD_CUE_NOISE && cue.position.x < 32)
        steps.push_back({sizeof(thud_hit), 1000, 0, cue.position});
    }
  }
  const std::uint64_t calls = engine.stats().provider_calls;
  const auto look_up = [&] {
    thud_surface_info info{.struct_size = sizeof info};
    for (const thud_hit& step : steps) thud_surface_query(engine, &step, &info);
  };
  return {calls, race(101, {look_up})[0] * 1e9 / static_cast<double>(steps.size())};
}

class Crowd {
 public:
  explicit Crowd(std::uint32_t walkers) : walkers_(walkers), engine_(config()) {}

  void turn() {
    Walker walker;
    for (const int last = frame_ + 30; frame_ < last; ++frame_) {
      for (walker.id = 0; walker.id < walkers_; ++walker.id) {
        const auto lane = static_cast<double>(walker.id % 97);
        walker.position = {(1 + lane / 20) * (frame_ % 600) / 60, 0, lane};
        thud_walker_report(engine_, &walker);
      }
      thud_update(engine_, 1.0 / 60);
    }
  }

  CountingHeap heap;

 private:
  Config config() {
    Config config;
    config.mixer = false;
    config.max_walkers = config.max_sounds = walkers_;
    config.allocator = heap.hooks();
    return config;
  }

  std::uint32_t walkers_;
  Engine engine_;
  int frame_ = 0;
};

void measure_walkers() {
  const Walked without = walk_the_factory(0);
  const Walked with = walk_the_factory(50);
  fmt::print(
      "Factory, {} laps\n  provider calls: {} without the cache, {} with it, {:.1f}% fewer\n", kLaps,
      without.provider_calls, with.provider_calls,
      100 - 100.0 * static_cast<double>(with.provider_calls) / static_cast<double>(without.provider_calls));
  fmt::print("  a lookup: {:.0f} ns without, {:.0f} ns with\n", without.lookup_ns, with.lookup_ns);

  Crowd thousand(1000);
  Crowd ten_thousand(10000);
  thousand.heap = ten_thousand.heap = {};
  const std::vector<double> costs = race(41, {[&] { thousand.turn(); }, [&] { ten_thousand.turn(); }});
  fmt::print(
      "Walkers, reports and update for a frame\n  1,000: {:.0f} us; 10,000: {:.0f} us, {:.1f} times as long; "
      "{} allocations\n",
      costs[0] / 30 * 1e6, costs[1] / 30 * 1e6, costs[1] / costs[0],
      thousand.heap.allocations + ten_thousand.heap.allocations);
}

}  // namespace
}  // namespace thud::bench

int main() { thud::bench::measure_walkers(); }  // NOLINT(bugprone-exception-escape): a failure should end it
