// Throws one body over real ground, reads its motion from the physics engine, and compares Thud's cues with
// what the body felt. It uses nothing of Thud but those cues.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace thud::test {

struct Score {
  int borne_steps = 0;  // in which the ground had borne the body for a while, and it slid or rolled
  int loops_heard = 0;  // of those, the steps with a slide or a roll playing
  int kicks = 0;        // hard changes of motion that stood alone
  int hits_heard = 0;   // of those, the ones with an impact within two steps
  int impacts = 0;
  int phantoms = 0;    // of those, the ones that never happened
  std::string faults;  // a line for each miss and phantom

  Score& operator+=(const Score& more);
  double loop_share() const { return static_cast<double>(loops_heard) / borne_steps; }
  double hit_share() const { return static_cast<double>(hits_heard) / kicks; }
  double phantom_share() const { return static_cast<double>(phantoms) / impacts; }
  std::string summary() const;
};

struct Trial {
  std::string_view physics;
  std::string_view course;
  int hz = 60;
  std::uint32_t seed = 0;  // chooses the ground's shape and cells, and the body and its throw
};

// The kinds of ground.
std::span<const std::string_view> courses();

Score run_trial(const Trial& trial);

}  // namespace thud::test
