// Places the game's audio time on the device's. The two clocks drift, and either thread may stall.
#pragma once

#include <algorithm>

namespace thud::mixer {

class Timeline {
 public:
  // The audio time of the next frame to mix. A quantum is mixed ahead of the host's need, so this starts one
  // behind, and no sound is late whatever the host's block size.
  explicit Timeline(double quantum_seconds) : now_(-quantum_seconds) {}

  double now() const { return now_ + frames_ / rate_; }

  // Frames are counted, since adding their seconds would drift.
  void advance(double frames, double rate) {
    if (rate != rate_) move_by(0);
    rate_ = rate;
    frames_ += frames;
    watched_ += frames / rate;
  }

  // Updates have come that cover audio time from where the last ended, up to `end_time`.
  void meet_update(double end_time, double quantum_seconds) {
    const double lead = end_time_ - now();
    end_time_ = end_time;
    least_lead_ = std::min(least_lead_, lead);
    if (lead < -kRounding) {
      move_by(lead);
    } else if (lead > kLongestLead + quantum_seconds) {
      move_by(lead - quantum_seconds);
    } else if (watched_ >= kWatch) {
      // Every update came early, so the delay can shrink.
      if (least_lead_ > quantum_seconds + kRounding) move_by(least_lead_ - quantum_seconds);
      watch_again();
    }
  }

  bool abandoned() const { return now() > end_time_ + kLongestWait; }

 private:
  static constexpr double kRounding = 1e-4;  // a host renders whole frames
  static constexpr double kLongestLead = 0.12;
  static constexpr double kWatch = 1;
  static constexpr double kLongestWait = 0.25;

  void move_by(double seconds) {
    now_ = now() + seconds;
    frames_ = 0;
    watch_again();
  }

  void watch_again() {
    watched_ = 0;
    least_lead_ = kLongestLead;
  }

  double now_;
  double frames_ = 0;  // since `now_`
  double rate_ = 1;
  double end_time_ = 0;
  double watched_ = 0;
  double least_lead_ = kLongestLead;
};

}  // namespace thud::mixer
