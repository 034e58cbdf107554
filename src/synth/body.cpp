#include "synth/body.hpp"

#include "synth/hertz.hpp"

namespace thud::synth {
namespace {

constexpr float kAreaOfPulse = 0.589F;  // of pulse_shape
constexpr float kRoot3 = 1.732F;        // an even spread this wide has unit power

float pulse_shape(float place) {
  const float arch = std::max(0.0F, 4 * place * (1 - place));
  return arch * std::sqrt(arch);
}

float area_of_pulse(float frames) {
  if (frames > 16) return kAreaOfPulse * frames;
  float area = 0;
  for (int frame = 0; frame < 16; ++frame) area += pulse_shape((static_cast<float>(frame) + 0.5F) / frames);
  return area;
}

}  // namespace

void Body::start(const SynthRecipe& recipe, const Excitation& excitation, bool touching, Random& random) {
  *this = {};
  recipe_ = &recipe;
  const float softness =
      excitation.partner_hardness >= 0 ? std::max(0.0F, 0.6F - excitation.partner_hardness) : 0;
  damping_ = (touching || excitation.held ? 9.0F : 0) + 40 * softness;
  // Each playing finds another spot, which lies differently on each mode's waves.
  for (std::uint32_t i = 0; i < recipe.mode_count; ++i) {
    const float sign = random.unit() < 0.5F ? -1 : 1;
    amplitudes_[i] = sign * recipe.modes[i].amplitude * random.between(0.55F, 1.4F);
  }
  ringing_ = recipe.mode_count;
}

void Body::tune(float frame_time, dsp::NoiseBands& bands) {
  frame_time_ = frame_time;
  for (std::uint32_t i = 0; i < kMaxModes; ++i) {
    const Mode& mode = recipe_->modes[i];
    const float angle = angle_of(mode.hz, frame_time);
    if (i >= recipe_->mode_count || angle > kHighestAngle) {
      modes_.spring[i] = modes_.drag[i] = 0.25F;
      modes_.silence(i);
      continue;
    }
    // A float cannot hold a slower decay than this, and would ring for ever.
    modes_.tune(i, angle, std::max((mode.decay + damping_) * frame_time, 1e-6F));
    modes_.gain[i] = amplitudes_[i] * std::sin(angle);
  }
  for (std::uint32_t i = 0; i < kOctaves; ++i) {
    tune_band(bands, kBodyBands + i, recipe_->body[i].hz, recipe_->body[i].decay + damping_, frame_time);
  }
}

void Body::knock(float energy, float blow, dsp::NoiseBands& bands, Random& random) {
  if (energy <= 0) return;
  const float frames = std::max(blow / frame_time_, 1.0F);
  pulses_[1] = pulses_[0];
  pulses_[0] = {frames, 0, std::sqrt(energy) / area_of_pulse(frames)};
  for (std::uint32_t i = 0; i < kOctaves; ++i) {
    const NoiseBand& band = recipe_->body[i];
    // Grit in the contact keeps some noise in a slow blow, so this falls half as steeply as the modes do.
    const float tilt =
        std::sqrt(blow_energy_at(band.hz, blow) / blow_energy_at(band.hz, recipe_->usual_blow));
    bands.power[kBodyBands + i] +=
        2 * band.decay * band.energy * energy * std::min(tilt, 6.0F) * random.between(0.6F, 1.4F);
  }
}

void Body::rub(float power, float bumps, dsp::NoiseBands& bands, Random& random) {
  // The profile is a line through random heights. Read faster, it reaches higher modes.
  const float step = std::min(bumps * frame_time_, 1.0F);
  const float height = kRoot3 * std::sqrt(0.7F * power * frame_time_ * step);
  for (float& force : force_) {
    profile_place_ += step;
    if (profile_place_ >= 1) {
      profile_place_ -= 1;
      profile_from_ = profile_to_;
      profile_to_ = random.between(-1, 1);
    }
    force += height * (profile_from_ + (profile_to_ - profile_from_) * profile_place_);
  }
  const float energy = power * frame_time_ * dsp::kTickFrames;
  for (std::uint32_t i = 0; i < kOctaves; ++i) {
    const NoiseBand& band = recipe_->body[i];
    const float above = 3 * band.hz / bumps;
    const float hiss = std::min(band.hz / 900, 6.0F) / (1 + above * above);
    bands.power[kBodyBands + i] += 2 * (band.decay + damping_) * band.energy * energy * hiss;
  }
  since_force_ = 0;
}

const Force& Body::gather_force() {
  for (Pulse& pulse : pulses_) {
    if (pulse.done >= pulse.frames) continue;
    for (float& force : force_) force += pulse.height * pulse_shape((pulse.done++ + 0.5F) / pulse.frames);
    since_force_ = 0;
  }
  if (since_force_ == 0) ringing_ = recipe_->mode_count;
  return force_;
}

void Body::end_tick() {
  if (since_force_ == 0) force_ = {};
  since_force_ += frame_time_ * dsp::kTickFrames;
  while (ringing_ > 0 && recipe_->modes[ringing_ - 1].life < since_force_) {
    --ringing_;
    modes_.position[ringing_] = modes_.velocity[ringing_] = 0;
  }
}

}  // namespace thud::synth
