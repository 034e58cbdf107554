#include "support/signal.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

namespace thud::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

std::complex<double> phasor_at(View samples, double step) {
  std::complex<double> sum;
  double weights = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto place = static_cast<double>(i);
    const double weight = std::pow(std::sin(kTurn / 2 * place / static_cast<double>(samples.size())), 4);
    sum += std::polar(weight, -step * place) * double{samples[i]};
    weights += weight;
  }
  return 2.0 * sum / weights;
}

Samples differences(View samples) {
  Samples result;
  for (std::size_t i = 1; i < samples.size(); ++i) result.push_back(samples[i] - samples[i - 1]);
  return result;
}

}  // namespace

Samples tone(double hz, double seconds, double rate, float level) {
  Samples samples(static_cast<std::size_t>(std::lround(seconds * rate)));
  double place = 0;
  for (float& sample : samples) sample = level * static_cast<float>(std::sin(kTurn * hz * place++ / rate));
  return samples;
}

double rms(View samples) {
  double sum = 0;
  for (const double sample : samples) sum += sample * sample;
  return std::sqrt(sum / static_cast<double>(samples.size()));
}

double peak(View samples) {
  double most = 0;
  for (const double sample : samples)
    most = std::isfinite(sample) ? std::max(most, std::abs(sample)) : HUGE_VAL;
  return most;
}

double db(double ratio) { return 20 * std::log10(std::max(ratio, 1e-12)); }

double frequency(View samples, double rate) {
  std::vector<double> rises;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] < 0 && samples[i] >= 0)
      rises.push_back(static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]));
  }
  return rises.size() < 2 ? 0 : static_cast<double>(rises.size() - 1) * rate / (rises.back() - rises.front());
}

double amplitude_at(View samples, double hz, double rate) {
  return std::abs(phasor_at(samples, kTurn * hz / rate));
}

double signal_to_noise(View samples, double hz, double rate) {
  const double step = kTurn * hz / rate;
  const std::complex<double> phasor = phasor_at(samples, step);
  Samples rest;
  double place = 0;
  for (const float sample : samples)
    rest.push_back(static_cast<float>(sample - (phasor * std::polar(1.0, step * place++)).real()));
  return db(rms(samples) / std::max(rms(rest), 1e-12));
}

double brightness(View samples, double rate) {
  return rms(differences(samples)) / rms(samples) * rate / kTurn;
}

double click(View samples) { return peak(differences(samples)) / peak(samples); }

}  // namespace thud::test
