// Measuring what was rendered.
#pragma once

#include <span>
#include <vector>

namespace thud::test {

using Samples = std::vector<float>;
using View = std::span<const float>;

Samples tone(double hz, double seconds, double rate = 48000, float level = 0.25F);

double rms(View samples);
double peak(View samples);
double db(double ratio);

// Of a single tone, from its rising zero crossings.
double frequency(View samples, double rate = 48000);

// The amplitude of one frequency, and everything else against it in dB.
double amplitude_at(View samples, double hz, double rate = 48000);
double signal_to_noise(View samples, double hz, double rate = 48000);

// The root mean square frequency, which rises with brightness.
double brightness(View samples, double rate = 48000);

// The largest jump between neighbours, as a share of the peak.
double click(View samples);

}  // namespace thud::test
