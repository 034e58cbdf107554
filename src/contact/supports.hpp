// What a body has been pressing on. Before the solver, a body at rest closes on its support at a steady speed
// that depends on gravity and the step, so a hit is a speed well above that one.
#pragma once

#include <array>
#include <cstdint>

#include "base/space.hpp"

namespace thud::contact {

// A physics step as the contact code sees it.
struct Moment {
  std::uint64_t number = 0;
  double time = 0;  // at its end
  float dt = 0;
};

struct Support {
  Pos point{};
  Vec normal{};  // into the body
  float closing = 0;
  float load = 0;            // the closing speed that has lasted
  std::uint32_t lasted = 0;  // steps; 0 for an unused one
  std::uint64_t step = 0;
  double time = 0;

  // Engines really do throw a body up at a seam. Until it is down again, as fast a contact is of that seam.
  float kick = 0;
  double kicked_until = 0;

  float expected(const Moment& now) const { return now.time < kicked_until ? std::max(load, kick) : load; }
};

class Supports {
 public:
  // The one that has held the body from about this direction, or null. A body that slept still has it.
  const Support* find(Vec normal, Pos point, const Moment& now, const Space& space) const;

  // The one whose plane the point is in, though the normal leans: an edge between two tiles.
  // `closing` is along that normal.
  const Support* find_seam(Vec normal, Pos point, float depth, float closing, const Moment& now,
                           const Space& space);

  // After every touch of the step has been judged.
  void note(Vec normal, Pos point, float closing, const Moment& now, const Space& space);

  bool any_in(std::uint64_t step) const;

 private:
  std::array<Support, 3> list_{};
};

}  // namespace thud::contact
