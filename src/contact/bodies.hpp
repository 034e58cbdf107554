// Follows each moving body through the physics steps, and tells its hits, slides and rolls apart.
#pragma once

#include <span>

#include "base/keyed_pool.hpp"
#include "base/step.hpp"
#include "contact/impacts.hpp"
#include "contact/loops.hpp"

namespace thud::contact {

class Bodies {
 public:
  Bodies(Memory& memory, std::uint32_t max_bodies, std::uint32_t max_contacts, std::uint32_t max_loops);

  // Each touch's `step` is an index into `steps`.
  void update(std::span<const Touch> touches, std::span<const Step> steps, const Step& frame, bool paused,
              const Surroundings& around);

  Capacity capacity;
  Loops loops;

 private:
  struct Body {
    Key key = 0;
    surface::Epoch epoch = 0;
    Moment seen;
    Pos centre{};
    float fall = 0;  // m/s that gravity adds in a step, as its floor last showed
    Supports supports;
    LastHit last_hit;
    SweepProgress slide, roll;
    voice::Rank rank;         // of its loudest contact when it was last ranked; only kept while room is short
    std::uint32_t place = 0;  // in `stirred_`, if it was seen in this step
  };

  // What one step did to one body.
  struct Stirred {
    Body* body;
    Hit hit;
    Sweep slide, roll;
  };

  // One side's view of a touch.
  struct Reading {
    Stirred* stirred = nullptr;
    Vec normal{};
    float closing = 0;
    const Support* support = nullptr;
    bool seam = false;
  };

  // To be noted once the whole step has been judged.
  struct Press {
    Body* body;
    const Touch* touch;
    Vec normal;
    float closing;
  };

  void follow_step(std::span<const Touch* const> touches, const Step& step, const Surroundings& around);
  void admit_newcomers(std::span<const Touch* const> touches, const Surroundings& around);
  void admit(Key key, const Touch& touch, voice::Rank rank);
  Stirred* stir(const Touch& touch, std::size_t side, const Surroundings& around);
  Reading read(const Touch& touch, std::size_t side, const Surroundings& around);
  void judge(const Touch& touch, const Surroundings& around);
  void judge_hit(const Touch& touch, std::span<const Reading, 2> sides, float least) const;
  void judge_sweeps(const Touch& touch, std::size_t side, const Reading& reading, float least,
                    const Space& space) const;

  KeyedPool<Body> pool_;
  Vector<Stirred> stirred_;
  Vector<const Touch*> order_;
  Vector<Press> presses_;
  voice::EvictionQueue weakest_;

  // Each remembers only so many recent hits, so hits out of earshot have their own, and cannot change what is
  // heard.
  Impacts audible_impacts_;
  Impacts distant_impacts_;
  Moment now_;
  double game_time_ = 0;
  double frozen_for_ = 0;
};

}  // namespace thud::contact
