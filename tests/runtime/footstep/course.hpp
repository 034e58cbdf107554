// A simple character controller and a simple procedural animation, for the tests of footsteps.
#pragma once

#include <functional>
#include <numbers>

#include "support/testing.hpp"

namespace thud::test {

using Floor = std::function<double(double x)>;

struct Frame {
  thud_pos position{};
  bool grounded = true;
  bool jumps = false;
  bool sliding = false;
  std::vector<thud_pos> feet;
};
using Frames = std::vector<Frame>;

// It moves along X, and does not snap to the ground, so it leaves every stair and slope on the way down.
struct Controller {
  Floor floor = [](double) { return 0.0; };
  double gravity = 9.81;
  double x = 0;
  double y = 0;
  double rise = 0;
  Frames frames;

  // With a `jump_speed`, it jumps whenever it is on the ground.
  void run(double speed, double seconds, double jump_speed = 0, bool sliding = false) {
    for (int frame = 0; frame < seconds / kFrame - 0.5; ++frame) {
      const bool jumps = jump_speed > 0 && y <= floor(x);
      rise = (jumps ? jump_speed : rise) - gravity * kFrame;
      x += speed * kFrame;
      y += rise * kFrame;
      const bool grounded = y <= floor(x) || sliding;
      if (grounded) {
        y = floor(x);
        rise = 0;
      }
      frames.push_back({{x, y, 0}, grounded, jumps, sliding});
    }
  }
};

// Each foot stays where it was put for `kStance` of a cycle, and then swings in an arc to its next place.
struct Legs {
  static constexpr double kStance = 0.6;
  int count = 2;
  double cycle_length = 1.5;
  double lift = 0.1;
  double skate = 0;  // A planted foot still moves at this share of the walker's speed.

  double phase_of(int foot, double x) const { return x / cycle_length - static_cast<double>(foot) / count; }

  thud_pos position(int foot, double x, const Floor& floor) const {
    const double phase = phase_of(foot, x);
    const double swing = std::max(phase - std::floor(phase) - kStance, 0.0) / (1 - kStance);
    const double eased = swing * swing * (3 - 2 * swing);
    const double from = x + cycle_length * (std::floor(phase) - phase + kStance / 2);
    const double exact = from + cycle_length * eased;
    const double ground = floor(from) + (floor(from + cycle_length) - floor(from)) * eased;
    return {exact + (x - exact) * skate, ground + 0.08 + lift * std::sin(std::numbers::pi * swing),
            foot % 2 == 0 ? -0.1 : 0.1};
  }

  void animate(Frames& frames, const Floor& floor) const {
    for (Frame& frame : frames) {
      const double above = frame.position.y - floor(frame.position.x);
      for (int foot = 0; foot < count; ++foot) {
        frame.feet.push_back(position(foot, frame.position.x, floor));
        frame.feet.back().y += above;
      }
    }
  }
};

inline void report_feet(Rig& rig, const std::vector<thud_pos>& feet) {
  Foot foot;
  foot.walker = rig.walker.id;
  foot.has_position = true;
  for (foot.foot = 0; foot.foot < feet.size(); ++foot.foot) {
    foot.position = feet[foot.foot];
    thud_foot_report(rig, &foot);
  }
}

// The game reports once in `ticks` frames, but sends every jump.
inline void play(Rig& rig, const Frames& frames, std::size_t ticks = 1) {
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Frame& frame = frames[index];
    if (frame.jumps) thud_walker_jump(rig, rig.walker.id);
    if ((index + 1) % ticks != 0) continue;
    rig.walker.sliding = frame.sliding;
    rig.report(frame.position, frame.grounded);
    report_feet(rig, frame.feet);
    rig.update(static_cast<double>(ticks) * kFrame);
  }
}

inline std::vector<double> gaps_of(const Cues& cues) {
  std::vector<double> gaps;
  for (std::size_t index = 1; index < cues.size(); ++index)
    gaps.push_back(cues[index].time - cues[index - 1].time);
  return gaps;
}

inline std::vector<int> feet_of(const Cues& cues) {
  std::vector<int> feet;
  for (const Cue& cue : cues) feet.push_back(cue.foot);
  return feet;
}

inline Floor stairs(double riser, double tread, double from = 1) {
  return [=](double x) { return riser * std::max(std::ceil((x - from) / tread), 0.0); };
}

inline Floor hill(double slope, double from = 1) {
  return [=](double x) { return slope * std::max(x - from, 0.0); };
}

}  // namespace thud::test
