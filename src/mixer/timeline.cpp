#include "mixer/timeline.hpp"

#include <algorithm>

namespace thud::mixer {
namespace {

// All of these are in seconds.
constexpr double kRounding = 1e-4;     // A host renders whole frames, so it is never exactly on time.
constexpr double kJitter = 0.01;       // Updates this much longer than twice the usual are a hitch.
constexpr double kLongestLead = 0.12;  // With more than this waiting to be mixed, the mixer skips ahead.
constexpr double kJustMissed = 0.03;   // Sounds this recent are still played when the device starts.
constexpr double kWatchTime = 0.5;     // If every update comes early for this long, the delay shrinks.
constexpr int kLeastMeetingsWatched = 8;

}  // namespace

void Timeline::advance(double frames, double rate) {
  if (rate != rate_) move_to(now());
  rate_ = rate;
  frames_ += frames;
  watched_ += frames / rate;
}

double Timeline::usual_span() const {
  const auto [a, b, c] = spans_;
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

void Timeline::meet_updates(double newest_start, double newest_end, double quantum_seconds, double callback) {
  const double start = end_time_;
  const double span = newest_end - start;
  const double lead = start - now();
  const double usual = std::max(usual_span(), callback);
  const bool knows_usual = spans_[1] > 0;
  end_time_ = newest_end;
  if (span > 0) spans_ = {span, spans_[0], spans_[1]};
  least_lead_ = meetings_watched_++ > 0 ? std::min(least_lead_, lead) : lead;

  if (newest_start - start > 2 * usual + kLongestLead && lead > -kLongestLead) {
    // The game went on while the device did not: it started late, or it stalled.
    move_to(std::min(newest_start, newest_end - callback) - quantum_seconds);
    stale_before_ = now() - kJustMissed;
  } else if (lead < -kRounding) {
    // The mixer has run past the game. After a hitch it goes back only as far as ordinary updates need, since
    // the rest would stay on as latency. The hitch's own sounds are late already, and start at once.
    const bool hitch = knows_usual && span > 2 * usual + kJitter;
    move_to(hitch ? std::min(newest_end - usual, now()) : start);
  } else if (lead > kLongestLead + quantum_seconds + usual) {
    move_to(start - quantum_seconds);
    stale_before_ = now() - kLongestDelay;
  } else if (watched_ >= kWatchTime && meetings_watched_ >= kLeastMeetingsWatched) {
    if (least_lead_ > quantum_seconds + kRounding) move_to(now() + least_lead_ - quantum_seconds);
    watch_again();
  }
}

void Timeline::move_to(double time) {
  now_ = time;
  frames_ = 0;
  watch_again();
}

void Timeline::watch_again() {
  watched_ = 0;
  meetings_watched_ = 0;
}

}  // namespace thud::mixer
