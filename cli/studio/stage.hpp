// A small game in which the page hears its bank. It makes the calls that a real game would make, so walks
// and drops pass through the engine's own decisions.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "studio/recorder.hpp"

namespace thud::cli {

// One thing that happens on the stage.
struct Act {
  // "walk" and "loop" last from `start` to `end`. "drop", "play", "snapshot" and "sounding" happen at
  // `start`.
  std::string type;
  std::uint32_t id = 0;  // Acts with the same number are made by the same walker, body or sound.
  double start = 0;
  double end = 0;
  std::string surface;  // It is the ground of a walk, and the body of a drop.
  std::string other;    // It is the layer on a walk's ground, and the ground of a drop.
  std::string kind;
  std::string name;  // It names the walker type, the snapshot or the bus.
  std::int32_t stance = THUD_STANCE_UPRIGHT;
  float speed = -1;  // A walk or a loop moves from this speed to `end_speed`.
  float end_speed = -1;
  float mass = 1;
};

class Stage {
 public:
  Stage(Bank bank, std::vector<std::string> metered_buses, std::uint64_t seed);

  // Goes on for `seconds`, and then until all is quiet if `rings_out` is set. The acts' times count from this
  // call, and a loop whose end lies beyond it goes on in the next. Returns the recorder's reply.
  std::string perform(const std::vector<Act>& acts, double seconds, bool rings_out);

 private:
  void begin(const Act& act);
  void drop(const Act& act);
  void walk(const Act& act, float speed);
  void keep_loop(const Act& act, float speed);
  void update();

  Bank bank_;
  Recorder recorder_;
  Engine engine_;
  std::set<std::uint32_t> loops_;  // the ids of those that are playing
};

}  // namespace thud::cli
