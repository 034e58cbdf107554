// Which hits are heard, so that a pile sounds like a pile and not a buzz.
#pragma once

#include <array>

#include "contact/meeting.hpp"
#include "contact/supports.hpp"

namespace thud::contact {

struct LastHit {
  double time = -1e9;
  std::uint64_t step = 0;
  float speed = 0;
};

// A touch that closed faster than its body's load explains.
struct Hit {
  const Touch* touch;
  std::size_t side;
  LastHit* last;  // that body's
  float speed;
  float excess;  // over the load
  bool held;     // the body was resting on something already
  voice::Rank rank;
};

class Impacts {
 public:
  // The hits of one step come loudest first.
  void sound(const Hit& hit, const Moment& now, double audio_time, const Surroundings& around);

 private:
  struct Recent {
    double time = -1e9;
    Pos point{};
    Name surface = kNoName;
    const Touch* touch = nullptr;  // only compared, within its step
    std::uint64_t step = 0;
    float gain = 0;
  };

  struct Group {
    Key key = THUD_NO_KEY;
    LastHit last;
  };

  const char* why_silent(const voice::Request& request, const Hit& hit, Key group, const Moment& now,
                         const Space& space);
  bool merges(const voice::Request& request, const Hit& hit, const Moment& now, const Space& space) const;
  Group& group_at(Key key);

  std::array<Recent, 96> recent_{};
  std::size_t next_recent_ = 0;
  std::array<Group, 64> groups_{};
};

}  // namespace thud::contact
