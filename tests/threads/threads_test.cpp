// These prove most under ThreadSanitizer.
#include <array>
#include <atomic>
#include <chrono>
#include <thread>

#include "support/busy_game.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

enum class Stalled { kNeither, kAudio, kGame };

class Threads : public testing::TestWithParam<Stalled> {
 protected:
  static constexpr long kFrames = 300;

  bool stalls(Stalled which) const { return GetParam() == which && frame_ > 100 && frame_ < 200; }

  void report(thud_key first) const {
    for (long done = -1; frame_ < kFrames; std::this_thread::yield()) {
      if (done == frame_) continue;
      done = frame_;
      for (thud_key actor = first; actor < 24; actor += 4) report_actor(engine_, actor, done);
      thud_object_remove(engine_, 5000 + first);
    }
  }

  void render() {
    Samples samples(512);
    while (frame_ < kFrames) {
      if (!stalls(Stalled::kAudio)) thud_render(engine_, samples.data(), 256);
      loudest_ = std::max(loudest_, peak(samples));
      ++blocks_;
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

  void update() {
    for (; frame_ < kFrames; ++frame_) {
      // It waits for the audio thread's blocks, and not for time.
      const bool long_stall = stalls(Stalled::kGame) && frame_ % 50 == 1;
      for (const long until = blocks_ + (long_stall ? 120 : 3); blocks_ < until;) std::this_thread::yield();
      if (frame_ % 30 == 29) thud_engine_set_bank(engine_, bank_of(busy_bank()).get());
      thud_update(engine_, kFrame);
    }
  }

  Engine engine_;
  std::atomic<long> frame_ = 0;
  std::atomic<long> blocks_ = 0;
  double loudest_ = 0;
};

TEST_P(Threads, ReportUpdateReloadAndRenderAtOnce) {
  provide_wood_and_gravel(engine_);
  std::vector<std::thread> threads;
  threads.emplace_back([&] { render(); });
  for (thud_key first = 0; first < 4; ++first) threads.emplace_back([&, first] { report(first); });
  update();
  for (std::thread& thread : threads) thread.join();

  Samples samples(2 * 4800);
  for (int frame = 0; frame < 40; ++frame) {
    thud_update(engine_, 0.1);
    thud_render(engine_, samples.data(), 4800);
  }
  EXPECT_GT(loudest_, 0.001);
  EXPECT_LE(loudest_, 1);
  EXPECT_EQ(engine_.stats().voices + engine_.stats().mixer_voices, 0U);
}

std::string name_of_case(const testing::TestParamInfo<Stalled>& stalled) {
  return std::array{"Neither", "Audio", "Game"}.at(stalled.index);
}

INSTANTIATE_TEST_SUITE_P(Stalling, Threads,
                         testing::Values(Stalled::kNeither, Stalled::kAudio, Stalled::kGame), name_of_case);

}  // namespace
}  // namespace thud::test
