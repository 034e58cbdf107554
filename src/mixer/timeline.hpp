// Places the game's audio time on the device's. The two clocks drift, and either thread may stall.
//
// The mixer stays just far enough behind the game for each update to arrive before its sounds are due, which
// keeps their spacing. It learns how far that is from the updates that it usually finds together.
#pragma once

#include <array>

namespace thud::mixer {

// Seconds after which a one-shot that the audio thread has not reached is better left out than played.
inline constexpr double kLongestDelay = 0.25;

class Timeline {
 public:
  // A quantum is mixed ahead of the host's need, so the timeline starts one quantum behind, and no sound is
  // late whatever the host's block size.
  explicit Timeline(double quantum_seconds) : now_(-quantum_seconds) {}

  // The audio time of the next frame to mix.
  double now() const { return now_ + frames_ / rate_; }

  void advance(double frames, double rate);

  // One or more updates have come, of which the newest covers that span. `callback` is the seconds of audio
  // that the host is asking for.
  void meet_updates(double newest_start, double newest_end, double quantum_seconds, double callback);

  // One-shots that were due before this time are not played.
  double stale_before() const { return stale_before_; }

  // The seconds of game time that usually pass between two of its meetings with the updates.
  double usual_span() const;

  // Whether updates have stopped coming.
  bool abandoned() const { return now() > end_time_ + kLongestDelay; }

 private:
  void move_to(double time);
  void watch_again();

  double now_;
  double frames_ = 0;  // Frames since `now_` are counted, because adding their seconds would drift.
  double rate_ = 1;
  double end_time_ = 0;
  double stale_before_ = -1;
  std::array<double, 3> spans_{};  // of the last meetings, the newest first
  double watched_ = 0;             // seconds for which `least_lead_` has been gathered
  double least_lead_ = 0;
  int meetings_watched_ = 0;
};

}  // namespace thud::mixer
