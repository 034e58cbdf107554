#pragma once

#include <algorithm>

namespace thud {

// A span of the game's time: a physics step, or a whole update.
struct Step {
  double end = 0;  // on its clock, which is the sum of all such spans
  double dt = 0;
  double audio_start = 0;  // where it lies in audio time
  double audio_dt = 0;

  double start() const { return end - dt; }

  // Never as late as the end, which belongs to the next.
  double audio_time_of(double time) const {
    const double place = dt > 0 ? (time - start()) / dt : 0;
    return audio_start + audio_dt * std::clamp(place, 0.0, 0.999);
  }
};

}  // namespace thud
