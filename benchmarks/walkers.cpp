// How the cost of walkers grows with their number: their reports and the update, on a server.
#include "measure.hpp"

namespace thud::bench {
namespace {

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

 private:
  Config config() const {
    Config config;
    config.mixer = false;
    config.max_walkers = config.max_sounds = walkers_;
    return config;
  }

  std::uint32_t walkers_;
  Engine engine_;
  int frame_ = 0;
};

void measure_walkers() {
  Crowd thousand(1000);
  Crowd ten_thousand(10000);
  const std::vector<double> costs = race(41, {[&] { thousand.turn(); }, [&] { ten_thousand.turn(); }});
  print_row("each of 10,000 walkers", "each of 1,000",
            fmt::format("{:.2f} times the cost", costs[1] / costs[0] / 10), "");
}

}  // namespace
}  // namespace thud::bench

int main() { thud::bench::measure_walkers(); }  // NOLINT(bugprone-exception-escape): a failure should end it
