#include "synth/resonance.hpp"

#include <algorithm>
#include <cmath>

#include "synth/spectrum.hpp"

namespace thud::synth {
namespace {

constexpr float kBandQ = 1.7F;             // Octave bands of this sharpness add up to an even spectrum.
constexpr float kParticleNepers = 5.5F;    // A particle has died away after this much decay, which is 48 dB.
constexpr float kHighestRisingSpring = 2;  // A bubble stops rising at a quarter of the sample rate.
constexpr std::uint32_t kNoiseStarts = 4096;

// Each tick reads this from a random place, so the noise never repeats.
constexpr auto kNoise = [] {
  std::array<float, kNoiseStarts + dsp::kNoiseForATick> noise{};
  for (std::size_t i = 0; i < noise.size(); ++i) {
    noise[i] = (static_cast<float>(scramble(i + 1) >> 40) * 0x1p-23F - 1) * 1.732F;
  }
  return noise;
}();

// A bubble's pitch grows by this share for each neper that it decays (van den Doel, 2005). It takes whichever
// lane is free, so the lane is as good as chance for choosing within the range.
constexpr Range kBubbleRise{0.02F, 0.12F};

std::uint8_t group_of(std::uint32_t lane) {
  return static_cast<std::uint8_t>(lane / dsp::kLaneGroup * dsp::kLaneGroup);
}

// This is 1 - exp(-x) to within a percent, and never more than 1.
float share_lost(float x) {
  const float grown = x * (1 + x * (0.5F + x * (1.0F / 5)));
  return grown / (1 + grown);
}

}  // namespace

void Resonance::start(std::uint64_t seed, float band_pitch) {
  *this = {};
  random_ = Random(seed);
  band_pitch_ = band_pitch;
  first_lane_ = kFirstModeLane;
}

void Resonance::tune(float frame_time) {
  frame_time_ = frame_time;
  for (std::uint32_t band = 0; band < kOctaves; ++band) {
    const float angle = angle_of(kOctaveHz[band] * band_pitch_);
    if (angle > kHighestAngle) {
      bands_.silence(band);
      bands_.gain[band] = 0;
      continue;
    }
    bands_.tune(band, angle, std::sin(angle) / (2 * kBandQ) + angle * angle / 60);
    // This gain makes the band give out as much energy as its stores release.
    const float spring = bands_.spring[band];
    const float kept = bands_.drag[band] + spring;
    bands_.gain[band] = std::sqrt((1 - kept) * spring * (2 * (1 + kept) - spring) / (1 + kept) / tick_time());
  }
}

void Resonance::set_decay(Store store, std::uint32_t band, float decay) {
  bands_.release[store][band] = share_lost(2 * decay * tick_time());
}

void Resonance::add_particle(float hz, float decay, float energy, bool rises) {
  const float angle = angle_of(hz);
  if (angle > kHighestAngle) return;
  std::uint32_t lane = kFirstModeLane - 1;
  for (std::uint32_t other = lane; other-- > lowest_lane_ && ticks_left_[lane] > 0;) {
    if (ticks_left_[other] < ticks_left_[lane]) lane = other;
  }
  lanes_.tune(lane, angle, std::min(decay * frame_time_, 1.0F));
  // Whatever still rings in the lane is left to go on at the new pitch, since cutting it would click.
  const float kick = std::sqrt(4 * decay * energy * lanes_.unit_kick_squared(lane));
  lanes_.velocity[lane] = random_.unit() < 0.5F ? -kick : kick;
  rising_ = static_cast<std::uint16_t>((rising_ & ~(1U << lane)) | static_cast<unsigned>(rises) << lane);
  ticks_left_[lane] =
      static_cast<std::uint16_t>(std::min(2 + kParticleNepers / (decay * tick_time()), 65535.0F));
  first_lane_ = std::min(first_lane_, group_of(lane));
}

void Resonance::age_particles() {
  std::uint32_t lowest = kFirstModeLane;
  for (std::uint32_t lane = kFirstModeLane; lane-- > first_lane_;) {
    if (ticks_left_[lane] == 0) continue;
    if (--ticks_left_[lane] > 0) lowest = lane;
    const float spring = lanes_.spring[lane];
    if ((rising_ >> lane & 1U) == 0 || spring > kHighestRisingSpring) continue;
    // What `drag` and `spring` leave of 1 is twice the decay in a frame. Moving an amount from one of them to
    // the other therefore raises the pitch and keeps the decay.
    const float nepers = (1 - lanes_.drag[lane] - spring) / 2 * dsp::kTickFrames;
    const float rise = spring * 2 * std::min(nepers, 1.0F) * kBubbleRise.at(static_cast<float>(lane % 4) / 3);
    lanes_.spring[lane] += rise;
    lanes_.drag[lane] -= rise;
  }
  first_lane_ = group_of(lowest);
}

float Resonance::render(dsp::RingFn ring, std::uint32_t mode_count, float* out) {
  const float peak = ring({&lanes_, first_lane_, kFirstModeLane + mode_count, &bands_, noise()}, out);
  if (first_lane_ < kFirstModeLane) age_particles();
  return peak;
}

const float* Resonance::noise() { return kNoise.data() + random_.next() % kNoiseStarts; }

}  // namespace thud::synth
