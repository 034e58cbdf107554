// Random calls with hostile numbers, stale ids and an allocator that fails.
#include <array>
#include <limits>

#include "base/random.hpp"
#include "support/busy_game.hpp"
#include "support/property.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

struct FailingHeap {
  thud_allocator hooks() {
    const auto allocate = [](void* self, std::size_t bytes, std::size_t alignment) -> void* {
      auto& heap = *static_cast<FailingHeap*>(self);
      if (heap.until_failure-- == 0) return nullptr;
      heap.held += bytes;
      return ::operator new(bytes, std::align_val_t{alignment});
    };
    const auto release = [](void* self, void* block, std::size_t bytes, std::size_t alignment) {
      static_cast<FailingHeap*>(self)->held -= bytes;
      ::operator delete(block, std::align_val_t{alignment});
    };
    return {allocate, release, this};
  }

  long until_failure = -1;
  std::size_t held = 0;
};

class Monkey {
 public:
  Monkey(thud_engine* engine, const std::array<Bank, 2>& banks, std::uint64_t seed)
      : engine_(engine), banks_(banks), random_(seed) {}

  void call() {
    constexpr std::array kCalls{&Monkey::walk, &Monkey::walk,     &Monkey::touch, &Monkey::touch,
                                &Monkey::play, &Monkey::describe, &Monkey::mix,   &Monkey::forget};
    (this->*kCalls[below(kCalls.size())])();
  }

  std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(random_.next() % count); }

  float number(float usual = 3) {
    constexpr float kMax = std::numeric_limits<float>::max();
    constexpr std::array kHostile{std::numeric_limits<float>::quiet_NaN(),
                                  std::numeric_limits<float>::infinity(),
                                  kMax,
                                  -kMax,
                                  1e19F,
                                  -1e9F,
                                  1e-42F,
                                  0.0F};
    return below(25) == 0 ? kHostile[below(kHostile.size())] : random_.between(-usual / 8, usual);
  }

 private:
  thud_key key() { return below(30) == 0 ? THUD_NO_KEY : below(5); }
  bool flag() { return below(2) == 0; }
  thud_pos pos() { return {number(0.5F), number(0.5F), number(0.5F)}; }
  thud_vec vec() { return {number(), -number(), number()}; }
  const char* name() {
    return std::array<const char*, 6>{"wood", "water", "metal", "nonsense", "", nullptr}[below(6)];
  }
  int choice() { return static_cast<int>(below(4)); }

  void walk() {
    const thud_walker walker{
        sizeof walker, key(),         pos(),          name(), choice(), choice() % 3, choice() % 2, number(),
        below(4) > 0,  below(9) == 0, below(20) == 0, flag(), pos(),    key(),        below(3),     vec()};
    thud_walker_report(engine_, &walker);
    const thud_foot foot{sizeof foot, key(),  below(4), flag(), number(1), number(1),
                         number(),    flag(), pos(),    key(),  0};
    thud_foot_report(engine_, &foot);
    if (flag()) thud_walker_jump(engine_, key());
    if (flag()) thud_walker_land(engine_, key(), number());
  }

  void touch() {
    const auto side = [&] {
      return thud_contact_side{key(), below(3), flag() ? number() : 0, pos(), vec(), vec()};
    };
    const thud_contact contact{sizeof contact, side(),  side(), pos(), flag() ? vec() : thud_vec{0, 1, 0},
                               number(0.01F),  number()};
    const auto body = [&] {
      const thud_vec size = flag() ? vec() : thud_vec{1, 1, 1};
      return thud_body_motion{key(), flag() ? number() : 0, size, pos(), vec(), vec(), vec(), flag(), vec(),
                              vec()};
    };
    const auto point = [&] {
      return thud_manifold_point{pos(), flag() ? vec() : thud_vec{0, 1, 0}, number(0.01F), below(3),
                                 below(3)};
    };
    const std::array bodies{body(), body(), body()};
    const std::array points{point(), point(), point()};
    const thud_manifold manifold{below(4), below(3), below(2), below(4), number(0.02F)};
    const thud_contact_batch batch{sizeof batch,
                                   number(0.05F),
                                   bodies.data(),
                                   3,
                                   sizeof bodies[0],
                                   &manifold,
                                   1,
                                   sizeof manifold,
                                   points.data(),
                                   3,
                                   sizeof points[0]};
    const thud_wheel wheel{sizeof wheel, key(),     below(4), below(4) > 0, pos(),    vec(),   key(),
                           below(3),     number(1), number(), number(),     number(), number()};
    for (std::uint32_t steps = below(8); steps > 0; --steps) {
      thud_contact_report(engine_, &contact);
      thud_contact_batch_report(engine_, &batch);
      thud_wheel_report(engine_, &wheel);
      if (flag()) thud_physics_step(engine_, number(0.05F));
    }
  }

  void play() {
    const char* kind = std::array{"step", "impact", "slide", "roll", "wade", "nonsense"}[below(6)];
    const thud_sound sound{sizeof sound, key(), name(),   kind,     name(),   name(),
                           pos(),        vec(), number(), number(), number(), flag()};
    (flag() ? thud_sound_play : thud_sound_set)(engine_, &sound);
  }

  void describe() {
    const thud_part part{below(3), name(), name()};
    const thud_object object{sizeof object, key(),    key(),  name(), name(),      name(), &part, 1,
                             choice(),      choice(), name(), key(),  number(0.2F)};
    thud_object_set(engine_, &object);
    const thud_volume volume{sizeof volume, key(), {{-1, -1, -number()}, pos()}, name(), choice(), flag()};
    thud_volume_set(engine_, &volume);
    const std::array layers{name(), name()};
    const std::array weights{number(), number(), number(), number()};
    const thud_terrain terrain{sizeof terrain, key(),         pos(), {number(), number()},
                               {2, 1},         layers.data(), 2,     weights.data(),
                               choice(),       false,         flag()};
    thud_terrain_set(engine_, &terrain);
    const thud_voxels voxels{sizeof voxels, key(), pos(), number(), {2, 1, 2}, weights.data(), choice()};
    thud_voxels_set(engine_, &voxels);
    thud_voxel_set(engine_, key(), below(3), 0, 0, below(300));
  }

  void mix() {
    const thud_listener listener{sizeof listener, below(9), pos(), vec(), vec(), vec(), below(4) > 0};
    thud_listener_set(engine_, &listener);
    const thud_bus bus{sizeof bus, flag() ? "sfx" : name(), number(), below(9) == 0, below(9) == 0, flag()};
    thud_bus_set(engine_, &bus);
    thud_occlusion_set(engine_, choice(), key(), number(1));
    thud_snapshot_set(engine_, "low_health", number(1), number());
    thud_set_paused(engine_, below(9) == 0);
    thud_set_suspended(engine_, below(9) == 0);
    thud_set_resimulating(engine_, below(9) == 0);
  }

  void forget() {
    constexpr std::array kByKey{thud_object_remove, thud_volume_remove, thud_walker_remove, thud_sound_stop,
                                thud_cache_invalidate_object};
    kByKey[below(kByKey.size())](engine_, key());
    thud_voice_finish(engine_, {below(60)});
    if (below(9) == 0) thud_engine_set_bank(engine_, banks_[below(2)].get());
    if (below(9) == 0) thud_set_sample_rate(engine_, 22050 + below(170000));
    if (below(30) == 0) thud_shift_origin(engine_, pos());
  }

  thud_engine* engine_;
  const std::array<Bank, 2>& banks_;
  Random random_;
};

void unpause(thud_engine* engine) {
  thud_set_paused(engine, false);
  thud_set_suspended(engine, false);
  for (const char* path : {"", "sfx"}) {
    Bus bus;
    bus.path = path;
    thud_bus_set(engine, &bus);
  }
}

bool cues_are_finite(const Engine& engine) {
  bool finite = true;
  for (const thud_cue& cue : engine.cues())
    finite &= std::isfinite(cue.time + cue.gain + cue.pitch + cue.speed + cue.radius + cue.position.x);
  return finite;
}

TEST(RandomCalls, KeepTheOutputFiniteAndGiveEveryVoiceBack) {
  const std::array banks{
      bank_of(busy_bank()),
      bank_of(plain_bank("[buses.sfx]\nmax_voices = 2\n[kinds.step]\nrestart = true\nbus = 'sfx'"))};
  std::uint64_t plays = 0;
  expect_property(40, [&] {
    FailingHeap heap;
    Config config;
    config.bank = banks[0].get();
    config.allocator = heap.hooks();
    config.max_voices = any_int(1, 8);
    config.max_loops = config.max_bodies = config.max_walkers = any_int(0, 6);
    config.max_contacts = config.max_sounds = config.cache_entries = any_int(0, 20);
    config.resampler = any_int(0, 1);
    config.doppler = config.time_pitch = static_cast<float>(any_int(0, 1));
    config.explain = true;
    {
      const Engine engine(config);
      provide_wood_and_gravel(engine);
      Monkey monkey(engine, banks, any_int(0, 1000000));
      Samples samples(2 * 24000);
      for (int frame = 0; frame < 150; ++frame) {
        heap.until_failure = monkey.below(12);
        for (std::uint32_t calls = monkey.below(12); calls > 0; --calls) monkey.call();
        heap.until_failure = -1;
        thud_update_scaled(engine, monkey.number(0.04F), monkey.number(0.04F));
        const std::uint32_t frames = monkey.below(700);
        thud_render(engine, samples.data(), frames);
        RC_ASSERT(peak(View(samples).first(2 * frames)) <= 1);
        RC_ASSERT(cues_are_finite(engine));
        RC_ASSERT(engine.stats().voices <= config.max_voices);
      }
      unpause(engine);
      thud_set_sample_rate(engine, 24000);
      thud_sound_stop_loops(engine);
      const auto busy = [&] {
        return engine.stats().voices + engine.stats().waiting_loops + engine.stats().mixer_voices;
      };
      for (int second = 0; second < 60 && (second < 2 || busy() > 0); ++second) {
        thud_update(engine, 1);
        thud_render(engine, samples.data(), 24000);
      }
      RC_ASSERT(busy() == 0U);
      plays += engine.stats().plays;
    }
    RC_ASSERT(heap.held == 0U);
  });
  EXPECT_GT(plays, 1000U);
}

TEST(Creation, FailsCleanlyAtEachAllocation) {
  const Bank bank = bank_of(plain_bank());
  FailingHeap heap;
  Config config;
  config.bank = bank.get();
  config.allocator = heap.hooks();
  thud_engine* engine = nullptr;
  long failures = 0;
  for (; heap.until_failure = failures, thud_engine_create(&config, &engine, nullptr) == THUD_ERROR_MEMORY;
       ++failures) {
    ASSERT_EQ(heap.held, 0U);
  }
  EXPECT_GT(failures, 20);
  ASSERT_NE(engine, nullptr);
  thud_engine_destroy(engine);
  EXPECT_EQ(heap.held, 0U);
}

}  // namespace
}  // namespace thud::test
