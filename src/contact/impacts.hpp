// Decides which confirmed hits are heard, so that a pile sounds like a pile and not like a buzz.
#pragma once

#include <array>

#include "base/step.hpp"
#include "contact/body.hpp"
#include "contact/sounds.hpp"

namespace thud::contact {

// The hardest confirmed hit of one body in one step.
struct Hit {
  const Contact* contact;
  std::size_t side;
  Body* body;
  float speed;
};

class Impacts {
 public:
  // Call it for the hits of a step with the loudest first, because a hit can hide only those after it.
  void play(const Hit& hit, const StepClock& now, const Step& step, const Surroundings& around);

 private:
  struct RecentHit {
    double time = kNever;
    Pos point{};
    Name surface = kNoName;
    const Contact* contact = nullptr;  // It is only compared, and only within its own step.
    std::uint32_t step = 0;
    float gain = 0;
  };

  struct Group {
    Key key = THUD_NO_KEY;
    LastHit last_hit;
  };

  const char* why_silent(const voice::Request& request, const Hit& hit, Key group, const StepClock& now,
                         const Space& space);
  bool merges(const voice::Request& request, const Hit& hit, const StepClock& now, const Space& space) const;
  Group& group_at(Key key);

  std::array<RecentHit, 96> recent_{};  // a ring
  std::size_t next_recent_ = 0;
  std::array<Group, 64> groups_{};  // A new group takes the place of the one that has been silent longest.
};

}  // namespace thud::contact
