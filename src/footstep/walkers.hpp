// All the characters: which of them have room, and the routing of their reports.
#pragma once

#include <bitset>
#include <span>

#include "base/capacity.hpp"
#include "base/keyed_pool.hpp"
#include "footstep/walker.hpp"
#include "voice/ranking.hpp"
#include "voice/voices.hpp"

namespace thud::footstep {

class Walkers {
 public:
  Walkers(Memory& memory, std::uint32_t size);

  // The reports are sorted by walker. Each one's `step` is an index into `steps`, of which there is at least
  // one.
  void update(std::span<const Report> reports, std::span<const Step> steps, const Step& frame,
              const Surroundings& around, voice::Voices& voices);

  // Whether the game is still reporting that walker.
  bool is_present(Key walker);

  template <typename Visit>
  void for_each(Visit visit) const {
    for (const Member& member : pool_) visit(member.walker);
  }

  Capacity capacity;
  Feet feet;

 private:
  struct Member {
    Key key;
    Walker walker;
    float unreported_for = 0;  // These are seconds of game time.
    float still_for = 0;       // These are the seconds since it last moved or had an event.
    bool is_new = true;        // None of its reports has been followed yet.
  };

  struct Clocks {
    std::span<const Step> steps;
    const Step& frame;

    const Step& span_of(const Report& report, bool by_frame) const {
      return by_frame ? frame : steps[std::min<std::size_t>(report.step, steps.size() - 1)];
    }
  };

  static voice::Rank rank_of(const Member& member, const Surroundings& around);
  std::size_t place_of(Key walker, Pos position) const;
  voice::Rank rank_of_newcomer(std::span<const Report> reports, const Report& move,
                               const Surroundings& around);
  void admit(std::span<const Report> reports, const Clocks& clocks, const Surroundings& around);
  static Member member_for(const Report& move, const Clocks& clocks);
  void lose(Key walker, Pos position, voice::Rank rank, const Surroundings& around);
  void follow(Member& member, std::span<const Report> reports, const Clocks& clocks,
              const Surroundings& around);

  KeyedPool<Member> pool_;
  voice::EvictionQueue weakest_;

  // Hashes of the places where walkers without room were seen, in this update and in the last that had any.
  // One that is seen in the same place again is standing, and needs no room.
  std::bitset<8192> seen_now_;
  std::bitset<8192> seen_before_;
};

}  // namespace thud::footstep
