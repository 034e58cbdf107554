// Reduces a physics engine's manifold to at most one hit and one rub. It keeps no state, so it runs on the
// thread that reports, and what cannot sound never reaches the inbox.
#pragma once

#include <cstddef>

#include "contact/contact.hpp"

namespace thud::contact {

// The game's array, whose items may be longer than this version's.
template <typename T>
struct Strided {
  const T* first;
  std::uint32_t count;
  std::uint32_t stride;

  const T& operator[](std::uint32_t index) const {
    return *reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(first) +
                                       std::size_t{index} * stride);
  }
};

struct Manifold {
  const thud_body_motion& a;
  const thud_body_motion& b;
  Strided<thud_manifold_point> points;
  float margin;
};

class ManifoldReducer {
 public:
  // `quiet` is in the game's units, and `dt` is the length of the step.
  ManifoldReducer(const Space& space, thud_quiet_speeds quiet, float dt);

  // Writes up to two contacts and returns how many. The result is nothing if a number that it needed was not
  // finite, or was absurd.
  std::optional<std::size_t> reduce(const Manifold& manifold, Contact* contacts) const;

 private:
  struct Pair;
  struct Survey;

  bool is_quiet(const Pair& pair) const;
  float kick_of(const Pair& pair, float reach) const;
  bool survey(const Pair& pair, Survey& found) const;
  Contact contact_at(const Pair& pair, std::uint32_t index, Vec arm, bool after_solver) const;
  Contact hit_of(const Pair& pair, const Survey& found) const;
  std::optional<Contact> rub_of(const Pair& pair, const Survey& found) const;

  Space space_;
  float scale_;  // metres in a unit; the members below are in the game's units
  float dt_;
  float least_closing_;
  float least_rubbing_;
  float touching_gap_;
};

}  // namespace thud::contact
