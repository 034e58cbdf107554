#include "bank/clips/mix_down.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/range.hpp"

namespace thud::bank {
namespace {

// Two unrelated channels have a correlation near 0, and are left alone. One that opposes the loudest channel
// by more than `low` is inverted. The level that the average still loses is given back, in full from `high`
// on, so that two similar takes on either side of `low` come out equally loud.
constexpr Range kOpposition{0.1F, 0.4F};

// The sum of the products of two channels' samples.
double product_of(const thud_audio& audio, std::size_t first, std::size_t second) {
  double sum = 0;
  for (std::size_t at = 0; at < std::size_t{audio.frames} * audio.channels; at += audio.channels) {
    sum += static_cast<double>(audio.samples[at + first]) * audio.samples[at + second];
  }
  return sum;
}

// What each channel is multiplied by before they are summed.
std::vector<double> channel_gains(const thud_audio& audio) {
  std::vector<double> gains(audio.channels, 1.0 / audio.channels);
  if (audio.channels == 1) return gains;
  std::vector<double> levels(audio.channels);
  for (std::size_t channel = 0; channel < levels.size(); ++channel) {
    levels[channel] = std::sqrt(product_of(audio, channel, channel));
  }
  const auto loudest = static_cast<std::size_t>(std::ranges::max_element(levels) - levels.begin());

  float most_opposed = 0;
  double level_in_phase = 0;
  for (std::size_t channel = 0; channel < levels.size(); ++channel) {
    if (levels[channel] == 0) continue;
    level_in_phase += levels[channel] / audio.channels;
    const auto opposition =
        static_cast<float>(-product_of(audio, channel, loudest) / levels[channel] / levels[loudest]);
    if (opposition > kOpposition.low) gains[channel] = -gains[channel];
    most_opposed = std::max(most_opposed, opposition);
  }
  if (most_opposed <= kOpposition.low) return gains;

  double energy = 0;
  for (const float* frame = audio.samples; frame < audio.samples + audio.frames * gains.size();
       frame += gains.size()) {
    const double mixed = std::inner_product(gains.begin(), gains.end(), frame, 0.0);
    energy += mixed * mixed;
  }
  const double make_up = std::pow(level_in_phase / std::sqrt(energy), kOpposition.fraction(most_opposed));
  for (double& gain : gains) gain *= make_up;
  return gains;
}

float within_limit(double sample) {
  return static_cast<float>(std::clamp<double>(sample, -kLargestSample, kLargestSample));
}

}  // namespace

void mix_down(const thud_audio& audio, Clip& clip) {
  const std::vector<double> gains = channel_gains(audio);
  clip.samples.resize(audio.frames);
  clip.side.resize(audio.channels == 2 ? audio.frames : 0);
  for (std::size_t index = 0; index < audio.frames; ++index) {
    const float* const frame = audio.samples + index * audio.channels;
    clip.samples[index] = within_limit(std::inner_product(gains.begin(), gains.end(), frame, 0.0));
    if (audio.channels == 2) clip.side[index] = within_limit(gains[0] * frame[0] - gains[1] * frame[1]);
  }
}

}  // namespace thud::bank
