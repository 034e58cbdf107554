#pragma once

#include <chrono>

namespace thud {

// Times a piece of work for the CPU budget. One that is not running reads no clock, so an engine with no
// budget depends on nothing but its calls.
class Stopwatch {
 public:
  explicit Stopwatch(bool running) : start_(running ? Clock::now() : Clock::time_point()) {}

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_;
};

}  // namespace thud
