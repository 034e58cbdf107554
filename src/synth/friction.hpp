// The texture of one surface dragged over another. It is read by the distance travelled, so a faster slide
// passes the same features sooner.
#pragma once

#include "base/random.hpp"

namespace thud::synth {

// The slow unevenness of a surface, as a ratio with a mean near 1.
class Unevenness {
 public:
  // Moves on by `travel`, in lengths of a feature. `octaves` is the deviation of the features' heights.
  float advance(float travel, float octaves, Random& random);

 private:
  float value_ = 1;
  float target_ = 1;
  float left_ = 0;
};

class Friction {
 public:
  // The energy of one tick at `speed`, as a ratio with a mean near 1.
  float advance(float speed, float tick_time, float roughness, Random& random);

 private:
  Unevenness unevenness_;
  float until_slip_ = 0;  // In metres.
  float slipping_ = 0;
};

}  // namespace thud::synth
