#pragma once

#include <algorithm>

namespace thud {

// A span of the game's time: a physics step, or a whole update.
struct Step {
  double end = 0;  // the sum of dt over this span and all earlier ones of its sort
  double dt = 0;
  double audio_start = 0;  // with audio_dt, the stretch of audio time that it covers
  double audio_dt = 0;

  double start() const { return end - dt; }

  // Converts a game time within the span to audio time. The result stays just short of the span's end,
  // because that moment belongs to the next span.
  double audio_time_of(double time) const {
    const double place = dt > 0 ? (time - start()) / dt : 0;
    return audio_start + audio_dt * std::clamp(place, 0.0, 0.999);
  }
};

}  // namespace thud
