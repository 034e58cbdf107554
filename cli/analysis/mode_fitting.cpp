#include "analysis/mode_fitting.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace thud::cli {
namespace {

using Complex = std::complex<double>;
using Signal = std::vector<float>;

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kLongestSeconds = 2;
constexpr double kLeastShare = 2e-4;  // A mode must have this share of the energy to count.

// A body rings freely once the contact is over, which is taken to be when the clip nears its peak. The hit
// begins at a far lower share of the peak, though at most so many seconds earlier.
constexpr float kRingsFromShare = 0.7F;
constexpr float kBeginsAtShare = 0.02F;
constexpr double kLongestAttack = 0.015;

// The sines are taken out of the impact gradually over this many seconds, since they start with a step. The
// impact ends, with a fade, when this share of the hit's energy is left in it.
constexpr double kSinesFadeIn = 0.001;
constexpr double kImpactFadeOut = 0.01;
constexpr double kFaintImpactShare = 1e-5;

// Its value is Re(phasor · e^((i·angle - decay) · frame)).
struct Sine {
  double angle = 0;
  double decay = 0;
  Complex phasor;
  double energy = 0;
};

double energy_of(std::span<const float> signal) {
  return std::inner_product(signal.begin(), signal.end(), signal.begin(), 0.0);
}

std::size_t frames_of(const Sine& sine, const Signal& signal) {
  return static_cast<std::size_t>(std::min(static_cast<double>(signal.size()), 12 / sine.decay));
}

// Finds the least-squares phase and level at that angle and decay.
Sine projected(const Signal& signal, double angle, double decay) {
  Sine sine{angle, decay};
  const Complex step = std::exp(Complex(-decay, angle));
  const std::size_t frames = frames_of(sine, signal);
  Complex wave = 1;
  Complex sum;
  for (std::size_t i = 0; i < frames; ++i) {
    sum += wave * double{signal[i]};
    wave = {wave.real() * step.real() - wave.imag() * step.imag(),
            wave.real() * step.imag() + wave.imag() * step.real()};
  }
  const double size = (1 - std::norm(wave)) / (1 - std::norm(step));
  const Complex skew = (1.0 - wave * wave) / (1.0 - step * step);
  sine.phasor = 2.0 * (size * std::conj(sum) - std::conj(skew) * sum) / (size * size - std::norm(skew));
  sine.energy = (sine.phasor * sum).real();
  return sine;
}

void add(const Sine& sine, double sign, Signal& signal) {
  const Complex step = std::exp(Complex(-sine.decay, sine.angle));
  Complex wave = sign * sine.phasor;
  for (std::size_t i = 0; i < frames_of(sine, signal); ++i, wave *= step)
    signal[i] += static_cast<float>(wave.real());
}

// Improves a sine by a pattern search, whose stride in frequency follows the mode's own width.
Sine refined(const Signal& signal, Sine best, double rate) {
  best = projected(signal, best.angle, best.decay);
  double stride = 1;
  for (int tries = 0; stride > 0.004 && tries < 80; ++tries) {
    const Sine from = best;
    const double aside = stride * (from.decay + 1.0 / static_cast<double>(signal.size()));
    for (const auto& [angle, decay] : {std::pair(from.angle + aside, from.decay),
                                       {from.angle - aside, from.decay},
                                       {from.angle, from.decay * std::exp(stride)},
                                       {from.angle, from.decay / std::exp(stride)}}) {
      if (angle < kTurn * 25 / rate || angle > 0.49 * kTurn || decay * rate < 0.2 || decay > angle / 4)
        continue;
      if (const Sine tried = projected(signal, angle, decay); tried.energy > best.energy) best = tried;
    }
    if (best.energy == from.energy) stride /= 2;
  }
  return best;
}

// `rest` is what the sines leave of the clip.
void refit(Sine& sine, Signal& rest, double rate) {
  add(sine, 1, rest);
  add(sine = refined(rest, sine, rate), -1, rest);
}

Sine strongest_in(const Signal& signal, double rate) {
  const std::size_t size = 2 * std::bit_ceil(signal.size());
  const std::vector<float> powers = power_spectrum(signal, size);
  const auto bin_of = [&](double hz) {
    return powers.begin() +
           static_cast<std::ptrdiff_t>(std::min(hz / rate, 0.48) * static_cast<double>(size)) + 1;
  };
  const auto top = std::max_element(bin_of(30), bin_of(18000));
  return refined(signal,
                 {kTurn * static_cast<double>(top - powers.begin()) / static_cast<double>(size), 10 / rate},
                 rate);
}

void describe_noise(const Signal& rest, double total, double rate, FittedHit& hit) {
  const std::size_t size = 2 * std::bit_ceil(rest.size());
  const std::vector<float> powers = power_spectrum(rest, size);
  for (std::size_t bin = 1; bin < powers.size(); ++bin) {
    const double octave =
        std::round(std::log2(static_cast<double>(bin) * rate / static_cast<double>(size) / 125));
    if (octave >= 0 && octave < 8)
      hit.noise_shares[static_cast<std::size_t>(octave)] +=
          2 * powers[bin] / static_cast<double>(size) / total;
  }
  double left = energy_of(rest);
  const double tenth = left / 10;
  std::size_t frames = 0;
  for (; frames < rest.size() && left > tenth; ++frames) left -= rest[frames] * rest[frames];
  hit.noise_seconds = 6 * static_cast<double>(frames) / rate;
}

// `rest` is what the sines leave of the clip from `start` on, after it was divided by `peak`.
MonoClip impact_of(const MonoClip& clip, std::size_t start, float peak, Signal rest, double total) {
  const auto frames_in = [&](double seconds) { return static_cast<std::size_t>(seconds * clip.rate) + 1; };
  const std::size_t fade_in = std::min(frames_in(kSinesFadeIn), rest.size());
  for (std::size_t i = 0; i < fade_in; ++i)
    rest[i] = std::lerp(clip.samples[start + i] / peak, rest[i],
                        static_cast<float>(i) / static_cast<float>(fade_in));
  for (double cut = 0; rest.size() > 2 * frames_in(kImpactFadeOut) && cut < kFaintImpactShare * total;
       rest.pop_back())
    cut += rest.back() * rest.back();
  const std::size_t fade_out = std::min(frames_in(kImpactFadeOut), rest.size() / 2);
  for (std::size_t i = 0; i < fade_out; ++i)
    rest[rest.size() - 1 - i] *= static_cast<float>(i) / static_cast<float>(fade_out);

  std::size_t onset = start - std::min(start, frames_in(kLongestAttack));
  while (std::abs(clip.samples[onset]) < kBeginsAtShare * peak) ++onset;
  MonoClip impact{.rate = clip.rate};
  for (std::size_t i = onset; i < start; ++i) impact.samples.push_back(clip.samples[i] / peak);
  impact.samples.insert(impact.samples.end(), rest.begin(), rest.end());
  return impact;
}

}  // namespace

FittedHit fit_modes(const MonoClip& clip, std::size_t most_modes) {
  const float peak = peak_of(clip.samples);
  const auto start = std::ranges::find_if(
      clip.samples, [&](float sample) { return std::abs(sample) >= kRingsFromShare * peak; });
  Signal rest(start, start + std::min(clip.samples.end() - start,
                                      static_cast<std::ptrdiff_t>(kLongestSeconds * clip.rate)));
  if (peak == 0 || rest.size() < 64) return {};
  for (float& sample : rest) sample /= peak;
  const double total = energy_of(rest);

  std::vector<Sine> sines;
  while (sines.size() < most_modes) {
    const Sine sine = strongest_in(rest, clip.rate);
    if (!(sine.energy > kLeastShare * total)) break;
    add(sines.emplace_back(sine), -1, rest);
    // A neighbour was fitted with this one still there, and its error would pass for further modes.
    for (int pass = 0; pass < 2; ++pass) {
      for (Sine& other : sines) {
        if (std::abs(other.angle - sine.angle) < 12 * (other.decay + sine.decay))
          refit(other, rest, clip.rate);
      }
    }
  }
  for (Sine& sine : sines) refit(sine, rest, clip.rate);

  FittedHit hit{.ringing_share = 1 - energy_of(rest) / total};
  for (const Sine& sine : sines) {
    if (sine.energy > kLeastShare * total)
      hit.modes.push_back({sine.angle * clip.rate / kTurn, sine.decay * clip.rate, std::abs(sine.phasor)});
  }
  std::ranges::sort(hit.modes, {}, &FittedMode::hz);
  describe_noise(rest, total, clip.rate, hit);
  hit.impact =
      impact_of(clip, static_cast<std::size_t>(start - clip.samples.begin()), peak, std::move(rest), total);
  return hit;
}

}  // namespace thud::cli
