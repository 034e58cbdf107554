// The re-contacts after a hit. Nothing lands square: one corner strikes first, and others follow at
// irregular times.
#pragma once

#include "synth/instrument.hpp"

namespace thud::synth {

class Chatter {
 public:
  // No re-contact comes later after its hit than this many times the gap.
  static constexpr float kMostGaps = 7;

  // `amount` is from 0 for none to 1 for a loose grating, and `gap` is the usual time between two
  // re-contacts.
  void start(float time, float energy, Touch touch, float amount, float gap, Random& random);

  void tick(float time, Instrument& instrument) {
    if (energy_ > 0 && time >= next_) strike(instrument);
  }

 private:
  void strike(Instrument& instrument);
  void plan_next(Random& random);

  Touch touch_;
  float energy_ = 0;
  float kept_ = 0;
  float gap_ = 0;
  float next_ = 0;
  float last_ = 0;
};

}  // namespace thud::synth
