#include "synth/voice.hpp"

#include <algorithm>
#include <cmath>

namespace thud::synth {
namespace {

// Tuning is costly, and a change of pitch by less than this share cannot be heard.
constexpr float kRetuneStep = 0.002F;

// One take in a few has a spike far above the rest, which would use up the mix's headroom and add no
// loudness. Peaks are therefore held to the level of an ordinary hit's whole energy in this many seconds. The
// gain comes back by the rate that follows, per second.
constexpr float kShortestBurst = 1.3e-3F;
constexpr float kLimiterRelease = 150;
constexpr float kLayerPeakShare = 0.3F;  // A layer spreads its energy over time, so only this share counts.

// A loop never falls quiet enough to uncover a layer with less than this share of its solid's energy.
constexpr float kMaskedLayerShare = 0.01F;

Setup start_model(Models::Any& model, const SynthRecipe& recipe, const Excitation& excitation) {
  Random random(excitation.seed);
  model = Models::make(recipe.gesture->model);
  return std::visit([&](auto& chosen) { return chosen.start(recipe, excitation, random); }, model);
}

}  // namespace

float length_of(const SynthRecipe& recipe, const Excitation& excitation) {
  Models::Any model;
  return length_of(start_model(model, recipe, excitation));
}

void Voice::start(const SynthRecipe& recipe, const Excitation& excitation, bool loop) {
  Setup setup = start_model(model_, recipe, excitation);
  length_ = length_of(setup);
  const bool layer_is_masked =
      loop && setup.layer != nullptr &&
      setup.layer_share * setup.layer->energy < kMaskedLayerShare * setup.body->energy;
  if (layer_is_masked) setup.layer = nullptr;
  instrument_.start(setup, scramble(excitation.seed));
  usual_speed_ = recipe.gesture->usual_speed;
  time_ = 0;
  const float energy = setup.energy * (setup.body->energy + kLayerPeakShare * setup.body->layer.energy);
  ceiling_ = std::sqrt(energy / kShortestBurst);
  limiter_gain_ = 1;
  samples_left_ = 0;
  loop_ = loop;
}

bool Voice::render(dsp::RingFn ring, Drive drive, float* out, std::uint32_t frames) {
  while (frames > 0) {
    if (samples_left_ == 0) {
      if (!loop_ && time_ >= length_) return false;
      tick(ring, drive);
    }
    const std::uint32_t count = std::min<std::uint32_t>(frames, samples_left_);
    if (count == dsp::kTickFrames) {
      // The compiler vectorises a loop of a known length over a copy, which cannot overlap `out`.
      const std::array<float, dsp::kTickFrames> samples = samples_;
      for (std::uint32_t i = 0; i < dsp::kTickFrames; ++i) out[i] += samples[i];
    } else {
      const float* const samples = samples_.data() + (dsp::kTickFrames - samples_left_);
      for (std::uint32_t i = 0; i < count; ++i) out[i] += samples[i];
    }
    out += count;
    frames -= count;
    samples_left_ = static_cast<std::uint8_t>(samples_left_ - count);
  }
  return true;
}

void Voice::tick(dsp::RingFn ring, Drive drive) {
  if (std::abs(drive.frame_time - instrument_.frame_time()) > kRetuneStep * instrument_.frame_time()) {
    instrument_.tune(drive.frame_time);
  }
  instrument_.set_detail(drive.detail);
  samples_ = {};
  samples_left_ = dsp::kTickFrames;
  const float speed = drive.speed >= 0 ? drive.speed : usual_speed_;
  std::visit([&](auto& model) { model.tick({instrument_, time_, speed, samples_}); }, model_);
  limit(instrument_.render(ring, samples_.data()));

  const float left = length_ - time_;
  time_ += instrument_.tick_time();
  if (!loop_ && left < kFadeOut + instrument_.tick_time()) {
    float fade = left / kFadeOut;
    for (float& sample : samples_)
      sample *= std::clamp(fade -= instrument_.frame_time() / kFadeOut, 0.0F, 1.0F);
  } else if (loop_ && time_ >= length_) {
    time_ = 0;
  }
}

void Voice::limit(float peak) {
  if (peak <= ceiling_ && limiter_gain_ == 1) return;
  const float allowed = peak > ceiling_ ? ceiling_ / peak : 1;
  float gain = std::min(limiter_gain_, allowed);
  limiter_gain_ = std::min(limiter_gain_ + kLimiterRelease * instrument_.tick_time(), allowed);
  const float slope = (limiter_gain_ - gain) / dsp::kTickFrames;
  for (float& sample : samples_) sample *= gain += slope;
}

}  // namespace thud::synth
