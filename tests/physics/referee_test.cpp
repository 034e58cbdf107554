// Thud against the referee, with each engine's stock settings.
#include "referee.hpp"

#include <iostream>

#include "scenes.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

class Referee : public testing::TestWithParam<std::string_view> {
 protected:
  void SetUp() override {
    if (!scenes::has_physics(GetParam())) GTEST_SKIP() << "not in this build";
  }

  static Score run_seeds(int hz, std::uint32_t first_seed, std::uint32_t seeds) {
    Score score;
    for (const std::string_view course : courses()) {
      for (std::uint32_t seed = first_seed; seed < first_seed + seeds; ++seed)
        score += run_trial({GetParam(), course, hz, seed});
    }
    return score;
  }

  static void expect_a_pass(const Score& score) {
    std::cout << GetParam() << ": " << score.summary() << '\n';
    EXPECT_GT(score.kicks, 100);
    EXPECT_GE(score.loop_share(), 0.98) << score.faults;
    EXPECT_GE(score.hit_share(), 0.98) << score.faults;
    EXPECT_LE(score.phantom_share(), 0.02) << score.faults;
  }
};

TEST_P(Referee, FindsThatWhatIsFeltIsHeardAndNothingElse) {
  Score score = run_seeds(60, 0, 10);
  expect_a_pass(score += run_seeds(120, 10, 10));
}

// Run it with --gtest_also_run_disabled_tests, and choose its seeds with --gtest_random_seed.
TEST_P(Referee, DISABLED_FindsTheSameOverManySeeds) {
  const auto first_seed = static_cast<std::uint32_t>(1000 * GTEST_FLAG_GET(random_seed));
  for (const int hz : {60, 120}) expect_a_pass(run_seeds(hz, first_seed, 50));
}

INSTANTIATE_TEST_SUITE_P(On, Referee,
                         testing::ValuesIn(scenes::physics_list().begin(), scenes::physics_list().end()),
                         [](const auto& engine) { return std::string(engine.param); });

}  // namespace
}  // namespace thud::test
