#include "analysis/takes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>
#include <span>

namespace thud::cli {
namespace {

// The level is measured every 5 ms over 20 ms, above the rumble and hum of a room.
constexpr double kHopSeconds = 0.005;
constexpr int kHopsInWindow = 4;
constexpr double kRumbleHz = 150;

// The room's noise is the level under which the quietest tenth of the take lies. In a clean take it is taken
// to be at most this far under the loudest moment.
constexpr double kNoiseQuantile = 0.1;
constexpr float kDynamicRangeDb = 60;

// An event rises this far over the noise, and a sound has ended once it is this near to the noise.
constexpr float kOverNoiseDb = 6;
constexpr float kNearNoiseDb = 3;

// An event this far under the take's usual loud ones is a rustle, an echo or a bounce.
constexpr float kUnderUsualDb = 18;

// A sound starts where it comes within this of its peak, and has ended once it stays far under it for a
// while.
constexpr float kOnsetDb = 30;
constexpr float kDecayDb = 45;
constexpr double kQuietSeconds = 0.1;

// A peak this shortly before a footfall's loudest, and within this of its level, is the heel before the toe.
constexpr double kHeelSeconds = 0.2;
constexpr float kHeelDb = 18;

// A peak that is nearer to a louder one than this part of the take's usual stride, and this much softer, is
// its toe.
constexpr double kToeShareOfStride = 0.45;
constexpr double kLongestToeSeconds = 0.35;
constexpr float kToeDb = 2;

// A file may be one sound with several humps, such as a slosh or a bounce. It is a take only if its events
// are about equally loud and the level dips far between them. Steps need less of a dip in a file longer than
// the usual single one, and none in a file longer than any.
constexpr double kLongestSingleEvent = 3;
constexpr double kUsualSingleEvent = 1.2;
constexpr float kEquallyLoudDb = 10;
constexpr float kClearDipDb = 14;
constexpr float kVeryClearDipDb = 25;

// Two events are at least `gap` apart, and the level dips by `dip_db` between them.
struct Separation {
  double gap;
  float dip_db;
};
constexpr Separation kBetweenSteps{0.2, 7};
constexpr Separation kBetweenHits{0.3, 12};

int hops_in(double seconds) { return static_cast<int>(std::lround(seconds / kHopSeconds)); }

template <typename T>
T quantile_of(std::vector<T> values, double share) {
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

// The level of a file over time, in dB.
class Envelope {
 public:
  explicit Envelope(const thud_audio& audio)
      : frames_in_hop_(static_cast<std::size_t>(std::ceil(audio.sample_rate * kHopSeconds))),
        hop_seconds_(static_cast<double>(frames_in_hop_) / audio.sample_rate),
        seconds_(static_cast<double>(audio.frames) / audio.sample_rate) {
    // The channels' powers are added, since their samples might cancel.
    std::vector<double> powers(audio.frames / frames_in_hop_ + 1);
    const double smoothing = 1 - std::exp(-2 * std::numbers::pi * kRumbleHz / audio.sample_rate);
    for (std::size_t channel = 0; channel < audio.channels; ++channel) {
      std::array<double, 2> rumble{};
      for (std::size_t frame = 0; frame < audio.frames; ++frame) {
        double sample = audio.samples[frame * audio.channels + channel];
        for (double& low : rumble) sample -= low += smoothing * (sample - low);
        powers[frame / frames_in_hop_] += sample * sample;
      }
    }
    // The window ends at its hop, so the level never rises before the sound does.
    for (int hop = 0; hop < std::ssize(powers); ++hop) {
      double power = 1e-20;
      for (int i = std::max(0, hop + 1 - kHopsInWindow); i <= hop; ++i) power += powers[i];
      levels_.push_back(static_cast<float>(10 * std::log10(power)));
    }
    noise_ = std::max(quantile_of(levels_, kNoiseQuantile), loudest_in(0, size()) - kDynamicRangeDb);
  }

  int size() const { return static_cast<int>(levels_.size()); }
  float operator[](int hop) const { return levels_[hop]; }
  float noise() const { return noise_; }
  double time_of(int hop) const { return std::clamp(hop * hop_seconds_, 0.0, seconds_); }
  int hop_at(double time) const {
    return static_cast<int>(std::clamp(time / hop_seconds_, 0.0, size() - 1.0));
  }

  int peak_in(int from, int to) const {
    return static_cast<int>(std::max_element(levels_.begin() + from, levels_.begin() + to) - levels_.begin());
  }
  float loudest_in(int from, int to) const { return levels_[peak_in(from, to)]; }
  float quietest_in(int from, int to) const {
    return *std::min_element(levels_.begin() + from, levels_.begin() + to);
  }

  // Returns the hop at which the sound with that peak has died away, or `limit`.
  int end_of(int peak, int limit) const {
    const float quiet = std::max(noise_ + kNearNoiseDb, levels_[peak] - kDecayDb);
    int last_loud = peak;
    for (int hop = peak; hop < limit && hop - last_loud < hops_in(kQuietSeconds); ++hop) {
      if (levels_[hop] > quiet) last_loud = hop;
    }
    return std::min(last_loud + kHopsInWindow, limit);
  }

  // Returns the hop at which the sound with that peak begins, which is after the peak `earlier`.
  int start_of(int peak, int earlier) const {
    const float dip = earlier < peak ? quietest_in(earlier, peak) : noise_;
    const float quiet = std::max(std::max(noise_, dip) + kNearNoiseDb, levels_[peak] - kOnsetDb);
    int start = peak;
    for (int hop = peak; hop >= std::max((earlier + peak) / 2, peak - hops_in(kHeelSeconds)); --hop) {
      if (levels_[hop] > std::max(quiet + kNearNoiseDb, levels_[peak] - kHeelDb) &&
          levels_[hop] > levels_[std::max(hop - kHopsInWindow, 0)] + kNearNoiseDb)
        start = hop;
    }
    while (start > earlier && levels_[start] > quiet) --start;
    return start;
  }

 private:
  std::size_t frames_in_hop_;
  double hop_seconds_;
  double seconds_;
  std::vector<float> levels_;
  float noise_ = 0;
};

// Takes peaks from the loudest down, and keeps each that stands apart from those already kept.
std::vector<int> separate_peaks(const Envelope& level, Separation separation) {
  const int gap = hops_in(separation.gap);
  std::vector<int> candidates;
  for (int hop = 0; hop < level.size(); ++hop) {
    if (level[hop] < level.noise() + kOverNoiseDb) continue;
    if (level.peak_in(std::max(0, hop - gap / 2), std::min(level.size(), hop + gap / 2)) == hop)
      candidates.push_back(hop);
  }
  std::ranges::stable_sort(candidates, std::greater(), [&](int hop) { return level[hop]; });
  std::set<int> kept;
  for (const int hop : candidates) {
    const auto stands_apart = [&](int other) {
      const auto [first, last] = std::minmax(hop, other);
      return last - first >= gap && level.quietest_in(first, last) <= level[hop] - separation.dip_db;
    };
    const auto next = kept.upper_bound(hop);
    if ((next == kept.end() || stands_apart(*next)) &&
        (next == kept.begin() || stands_apart(*std::prev(next))))
      kept.insert(hop);
  }
  return {kept.begin(), kept.end()};
}

// Leaves out the peaks that belong to a louder one, or are too faint to be a step or a hit.
std::vector<int> main_peaks(const Envelope& level, const std::vector<int>& peaks) {
  if (peaks.size() < 2) return peaks;
  std::vector<float> levels;
  std::vector<int> strides;
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    levels.push_back(level[peaks[i]]);
    if (i > 0) strides.push_back(peaks[i] - peaks[i - 1]);
  }
  // With few peaks the loudest is the only guide. With many, one stamp must not outshine the rest.
  const float usual = peaks.size() < 6 ? std::ranges::max(levels) : quantile_of(levels, 0.8);
  const double toe =
      std::min<double>(kToeShareOfStride * quantile_of(strides, 0.75), hops_in(kLongestToeSeconds));
  std::vector<int> kept;
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    const auto belongs_to = [&](std::size_t other) {
      return other < peaks.size() && std::abs(peaks[other] - peaks[i]) < toe &&
             levels[other] > levels[i] + kToeDb;
    };
    if (levels[i] > usual - kUnderUsualDb && !belongs_to(i - 1) && !belongs_to(i + 1))
      kept.push_back(peaks[i]);
  }
  return kept;
}

bool is_a_take(const Envelope& level, const std::vector<int>& peaks, bool are_steps) {
  const double seconds = level.time_of(level.size());
  if (are_steps && seconds > kLongestSingleEvent) return true;
  const float dip = are_steps && seconds > kUsualSingleEvent ? kClearDipDb : kVeryClearDipDb;
  std::size_t clear_gaps = 0;
  for (std::size_t i = 1; i < peaks.size(); ++i) {
    const auto [softer, louder] = std::minmax({level[peaks[i - 1]], level[peaks[i]]});
    const float lowest = level.quietest_in(peaks[i - 1], peaks[i]);
    const bool reaches_noise = seconds > kLongestSingleEvent && lowest < level.noise() + kNearNoiseDb;
    if (reaches_noise || (louder - softer < kEquallyLoudDb && lowest < softer - dip)) ++clear_gaps;
  }
  return clear_gaps > 0 && 2 * clear_gaps >= peaks.size();
}

}  // namespace

std::vector<Cut> find_events(const thud_audio& audio, bool are_steps) {
  const Envelope level(audio);
  const std::vector<int> peaks =
      main_peaks(level, separate_peaks(level, are_steps ? kBetweenSteps : kBetweenHits));
  if (!is_a_take(level, peaks, are_steps)) {
    const float audible = level.loudest_in(0, level.size()) - kOnsetDb;
    int first = 0;
    while (level[first] < audible) ++first;
    return {{level.time_of(first - kHopsInWindow), level.time_of(level.size())}};
  }
  std::vector<Cut> cuts(peaks.size());
  int next_start = level.size();
  for (std::size_t i = peaks.size(); i-- > 0;) {
    const int start = level.start_of(peaks[i], i > 0 ? peaks[i - 1] : 0);
    cuts[i] = {level.time_of(start), level.time_of(level.end_of(peaks[i], next_start))};
    next_start = start;
  }
  std::erase_if(cuts, [](const Cut& cut) { return cut.end <= cut.start; });
  return cuts;
}

std::vector<Cut> cuts_at_markers(const thud_audio& audio, const std::vector<Cut>& markers) {
  const Envelope level(audio);
  const float audible = std::max(level.noise() + kOverNoiseDb, level.loudest_in(0, level.size()) - kOnsetDb);
  std::vector<Cut> cuts;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const Cut& marker = markers[i];
    const bool is_region = marker.end > marker.start;
    const double limit = i + 1 < markers.size() ? markers[i + 1].start : level.time_of(level.size());
    // The window lags, so the first hops after a marker still hold what came before it.
    const int from = level.hop_at(marker.start) + kHopsInWindow;
    const int to = level.hop_at(is_region ? marker.end : limit);
    if (from >= to) continue;
    const int peak = level.peak_in(from, to);
    if (is_region) {
      cuts.push_back(marker);
    } else if (level[peak] >= audible) {
      int last_loud = to - 1;
      while (level[last_loud] < audible) --last_loud;
      cuts.push_back({marker.start, std::min(limit, level.time_of(std::max(level.end_of(peak, to),
                                                                           level.end_of(last_loud, to))))});
    }
  }
  return cuts;
}

}  // namespace thud::cli
