#include "synth/layer.hpp"

#include <tuple>

namespace thud::synth {
namespace {

constexpr float kBedShare = 0.3F;

// Calls `happen` with the energy of each event in a tick that holds `share` of a footfall of `count` events.
// A weaker push makes both fewer and quieter ones, and a few are far louder than the rest.
template <typename Happen>
void scatter(float count, float share, float tick_time, Random& random, Happen happen) {
  constexpr float kUsualShareASecond = 6;
  constexpr float kMostInATick = 3;
  if (count <= 0 || share <= 0) return;
  const float expected =
      std::min(count * std::sqrt(share * kUsualShareASecond * tick_time) * 0.7F, kMostInATick);
  for (auto left = static_cast<int>(expected + random.unit()); left > 0; --left) {
    const float luck = random.unit();
    happen(share / expected * 5 * luck * luck * luck * luck);
  }
}

float between_pitches(Range hz, float place) { return hz.low * std::pow(hz.high / hz.low, place); }

}  // namespace

void Layer::start(const SynthRecipe& recipe, float depth) {
  *this = {};
  recipe_ = &recipe;
  bubble_scale_ = 1 / (1 + std::min(depth, 1.0F));
}

void Layer::tune(float frame_time, dsp::NoiseBands& bands) {
  frame_time_ = frame_time;
  for (std::uint32_t i = 0; i < kOctaves; ++i) {
    const NoiseBand& band = recipe_->crunch[i];
    tune_band(bands, kLayerBands + i, band.hz, band.decay, frame_time);
  }
}

void Layer::stir(float share, dsp::NoiseBands& bands, Random& random) {
  const float tick_time = frame_time_ * dsp::kTickFrames;
  // Under the collisions that stand out lies a bed of those too small to, which dies away more slowly.
  bed_ += (kBedShare * share - bed_) *
          std::min(recipe_->crunch_decay * tick_time * (bed_ < kBedShare * share ? 16 : 2.4F), 1.0F);
  if (recipe_->grains > 0) crunch(bed_, bands, random);
  scatter(recipe_->grains, (1 - kBedShare) * share, tick_time, random,
          [&](float energy) { crunch(energy, bands, random); });
  scatter(recipe_->pebbles.count, share, tick_time, random,
          [&](float energy) { add_pebble(energy, random); });
  scatter(recipe_->bubbles.count, share, tick_time, random,
          [&](float energy) { add_bubble(energy, random); });
  for (std::uint32_t i = 0; i < ringing_; ++i) {
    // Moving as much from `drag` keeps the decay.
    const float rise = droplets_.spring[i] < 2 ? rises_[i] : 0;
    droplets_.spring[i] += rise;
    droplets_.drag[i] -= rise;
  }
}

// Each collision has a colour of its own.
void Layer::crunch(float energy, dsp::NoiseBands& bands, Random& random) const {
  std::uint64_t luck = random.next();
  for (std::uint32_t i = 0; i < kOctaves; ++i, luck >>= 8) {
    const NoiseBand& band = recipe_->crunch[i];
    const float colour = static_cast<float>(luck & 255) / 255;
    bands.power[kLayerBands + i] += 2 * band.decay * band.energy * energy * (0.25F + 2.25F * colour * colour);
  }
}

void Layer::add_pebble(float energy, Random& random) {
  const float hz = between_pitches(recipe_->pebbles.hz, random.unit());
  ring(hz, hz * random.between(0.12F, 0.4F), energy * recipe_->pebbles.energy, 0, random);
}

// After van den Doel: a bubble rings at 3 / radius, and rises in pitch as it nears the top.
void Layer::add_bubble(float energy, Random& random) {
  const float smallness = std::sqrt(random.unit());
  const float hz = between_pitches(recipe_->bubbles.hz, smallness) * bubble_scale_;
  const float radius = 3 / hz;
  const float decay = 0.13F / radius + 0.0072F / (radius * std::sqrt(radius));
  const float share = 2.5F - 2.25F * smallness;
  ring(hz, decay, energy * recipe_->bubbles.energy * share, random.between(0.02F, 0.12F) * decay, random);
}

// `rise` is the share by which its pitch grows in a second. It takes the place of the faintest.
void Layer::ring(float hz, float decay, float energy, float rise, Random& random) {
  const float angle = angle_of(hz, frame_time_);
  if (angle > kHighestAngle) return;
  const auto strength = [&](std::uint32_t i) {
    const float position = droplets_.position[i];
    const float velocity = droplets_.velocity[i];
    return droplets_.gain[i] * droplets_.gain[i] *
           (position * position + velocity * velocity / droplets_.spring[i]);
  };
  std::uint32_t index = 0;
  if (ringing_ < rises_.size()) {
    index = ringing_++;
  } else {
    float faintest = strength(0);
    for (std::uint32_t i = 1; i < ringing_; ++i) {
      if (const float found = strength(i); found < faintest) std::tie(index, faintest) = std::pair(i, found);
    }
  }
  droplets_.tune(index, angle, decay * frame_time_);
  droplets_.position[index] = 0;
  droplets_.velocity[index] = random.unit() < 0.5F ? -1 : 1;
  droplets_.gain[index] = std::sqrt(4 * decay * energy) * std::sin(angle);
  rises_[index] = droplets_.spring[index] * 2 * rise * frame_time_ * dsp::kTickFrames;
}

}  // namespace thud::synth
