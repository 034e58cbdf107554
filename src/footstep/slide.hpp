// A walker that slides: noticing it on a steep slope, and the loop that it makes.
#pragma once

#include <optional>

#include "footstep/flight.hpp"
#include "footstep/footfall.hpp"

namespace thud::footstep {

class Slide {
 public:
  // Takes each move along the ground. `lose_slope` is for any other move.
  void watch_slope(const Move& move, const Physique& body);
  void lose_slope() { steep_seconds_ = 0; }
  bool is_on_steep_slope() const { return steep_seconds_ >= kSlideStartsAfter; }

  // Gives the loop for an update of `seconds`, for as long as it sounds. It fades out once `sliding` is
  // false.
  std::optional<voice::Request> loop(const Footfall& slide, bool sliding, float seconds,
                                     const Surroundings& around);
  bool is_sounding() const { return gain_ > 0; }

 private:
  // The surface is kept by name and the sound is only compared, so that a new bank leaves nothing dangling.
  Name surface_ = kNoName;
  const bank::Sound* sound_ = nullptr;
  float gain_ = 0;
  float pitch_ = 1;
  float until_lookup_ = 0;
  float steep_seconds_ = 0;
  float slope_ = 0;  // This is the drop over the run.
  std::uint16_t restarts_ = 0;
  std::uint8_t decided_by_ = THUD_DECIDED_BY_DEFAULT;
};

}  // namespace thud::footstep
