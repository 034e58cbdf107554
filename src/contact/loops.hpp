// Slides and rolls. Each update lists the loops that are wanted, and one that is not listed ends, so none
// can be left playing.
#pragma once

#include "base/keyed_pool.hpp"
#include "contact/meeting.hpp"
#include "contact/supports.hpp"

namespace thud::contact {

// The fastest slip or roll of one body in one step.
struct Sweep {
  const Touch* touch = nullptr;
  std::size_t side = 0;
  float speed = 0;
};

// How long a body has been sliding, or rolling. Every body has its own, since one that is out of earshot gets
// no loop and must still make noise for AI.
struct SweepProgress {
  float seconds = 0;
  float metres = 0;
  float until_noise = 0;        // seconds
  std::uint32_t last_step = 0;  // the low bits of its number
  bool was_refused = false;
};

class Loops {
 public:
  Loops(Memory& memory, std::uint32_t size)
      : capacity{"slides and rolls", "max_loops", size}, pool_(memory, size), weakest_(memory, size) {}

  void begin_step() { weakest_.invalidate(); }
  void feed(Label kind, const Sweep& sweep, SweepProgress& progress, const Moment& now,
            const Surroundings& around);
  void end(Key body);
  void end_all();

  // After a change of bank, each goes on as the new bank's sound.
  void rebind(const bank::Bank& bank);

  // Moves gains and pitches on by `dt` of game time.
  void advance(const Moment& now, float dt);

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Loop& loop : pool_) {
      if (loop.started) visit(loop.request);
    }
  }

  Capacity capacity;

 private:
  struct Loop {
    std::uint64_t key = 0;
    voice::Request request;  // as it now sounds; without a sound until its surfaces have been looked up
    float target_gain = 0;
    float target_pitch = 1;
    float target_speed = 0;
    voice::Rank rank;
    Moment fed;
    double looked_at = -1e9;
    Name changing_to = kNoName;  // a hash of other surfaces, seen at the last look
    bool started = false;
  };

  Loop* admit(Label kind, const Sweep& sweep, voice::Rank rank, SweepProgress& progress,
              const Surroundings& around);
  void look(Loop& loop, const Sweep& sweep, const Moment& now, const Surroundings& around);
  void restart(Loop& loop);

  KeyedPool<Loop> pool_;
  voice::EvictionQueue weakest_;
  std::uint64_t restarts_ = 0;
};

}  // namespace thud::contact
