#include "synth/voice.hpp"

#include "synth/hertz.hpp"

namespace thud::synth {
namespace {

constexpr std::uint32_t kNoiseStarts = 4096;
constexpr float kFadeOut = 0.02F;           // seconds at the end of a one-shot
constexpr float kUsualContactSpeed = 1.5F;  // m/s
constexpr float kContactPower = 5;          // ordinary hits a second that a fast slide is as loud as

// Of unit power. Each tick reads it from a random place, so it never repeats.
constexpr auto kNoise = [] {
  std::array<float, kNoiseStarts + dsp::kNoiseForATick> noise{};
  for (std::size_t i = 0; i < noise.size(); ++i) {
    noise[i] = (static_cast<float>(scramble(i + 1) >> 40) * 0x1p-23F - 1) * 1.732F;
  }
  return noise;
}();

// Metres between the bumps that a slide feels.
float grain_of(float roughness) { return 6e-5F + 2.4e-4F * roughness; }

}  // namespace

void Voice::start(const SynthRecipe& recipe, const Excitation& excitation, bool loop) {
  recipe_ = &recipe;
  random_ = Random(excitation.seed);
  bands_ = {};
  pushes_ = pushes_for(recipe, excitation, random_);
  body_.start(recipe, excitation, pushes_.count == 0, random_);
  layer_.start(recipe, excitation.depth);
  settling_.fill(1);
  samples_left_ = knocked_ = 0;
  frame_time_ = time_ = swell_place_ = 0;
  radius_ = std::max(excitation.radius > 0 ? excitation.radius : recipe.size / 2, 0.005F);
  turn_ = random_.unit();
  swell_ = swell_target_ = 1;
  loop_ = loop;
}

bool Voice::render(dsp::RingFn ring, Drive drive, float* out, std::uint32_t frames) {
  while (frames > 0) {
    if (samples_left_ == 0) {
      if (!loop_ && time_ >= recipe_->seconds) return false;
      tick(ring, drive);
    }
    const std::uint32_t count = std::min(frames, samples_left_);
    const float* const samples = samples_.data() + (samples_.size() - samples_left_);
    for (std::uint32_t i = 0; i < count; ++i) out[i] += samples[i];
    out += count;
    frames -= count;
    samples_left_ -= count;
  }
  return true;
}

void Voice::tick(dsp::RingFn ring, Drive drive) {
  // Tuning is costly, and a fifth of a percent cannot be heard.
  if (std::abs(drive.frame_time - frame_time_) > 0.002F * frame_time_) {
    frame_time_ = drive.frame_time;
    body_.tune(frame_time_, bands_);
    layer_.tune(frame_time_, bands_);
  }
  const float tick_time = frame_time_ * dsp::kTickFrames;
  const float share = pushes_.count > 0 ? follow_pushes(tick_time) : follow_contact(drive.speed, tick_time);
  const bool layered = recipe_->has_layer();
  if (layered) layer_.stir(share, bands_, random_);

  const Force& force = body_.gather_force();
  const float* const noise = kNoise.data() + random_.next() % kNoiseStarts;
  ring({&body_.modes(), body_.ringing(), force.data(), &bands_, layered ? 2 * kOctaves : kOctaves, noise,
        &layer_.droplets(), layer_.ringing()},
       samples_.data());
  body_.end_tick();
  samples_left_ = dsp::kTickFrames;

  const float left = recipe_->seconds - time_;
  time_ += tick_time;
  if (loop_ && left <= tick_time) {
    time_ = 0;
    knocked_ = 0;
    settling_.fill(1);
  } else if (!loop_ && left < kFadeOut + tick_time) {
    float fade = left / kFadeOut;
    for (float& sample : samples_) sample *= std::clamp(fade -= frame_time_ / kFadeOut, 0.0F, 1.0F);
  }
}

// Returns the share of a footfall that presses the layer in this tick.
float Voice::follow_pushes(float tick_time) {
  float share = 0;
  for (std::uint32_t i = 0; i < pushes_.count; ++i) {
    const Push& push = pushes_.list[i];
    const float since = time_ - push.time;
    if (since < 0) continue;
    if (i == knocked_) body_.knock(pushes_.list[knocked_++].knock, push.blow, bands_, random_);
    if (since < push.drag_time) {
      const float place = since / push.drag_time;
      const float power = push.drag / push.drag_time * 12 * place * (1 - place) * (1 - place);
      const float grit = random_.between(1 - recipe_->roughness, 1 + recipe_->roughness);
      body_.rub(power * grit * grit, 1.6F / grain_of(recipe_->roughness), bands_, random_);
    }

    // The press grows as the foot sinks in, and dies away as the layer settles.
    const float stretch = std::min(push.stretch, kMostStretch);
    const float rise = recipe_->crunch_rise * stretch;
    const float decay = 2 * recipe_->crunch_decay / stretch;
    const float sunk = std::min((since + tick_time) / rise, 1.0F);
    if (sunk == 1) settling_[i] /= 1 + decay * tick_time;
    share += push.press * sunk * sunk * settling_[i] * tick_time / (rise / 3 + 1 / decay);
  }
  return share;
}

float Voice::follow_contact(float speed, float tick_time) {
  if (speed < 0) speed = kUsualContactSpeed;
  if (speed < 1e-3F) return 0;
  const bool rolls = recipe_->gesture == Gesture::kRoll;
  const float roughness = recipe_->roughness;
  const float travel = speed * tick_time;

  // The surface is uneven over centimetres, too.
  swell_place_ += travel / (rolls ? 0.08F : 0.025F);
  if (swell_place_ >= 1) {
    swell_place_ = 0;
    swell_target_ = 1 + (0.35F + 0.45F * roughness) * random_.between(-1, 1);
  }
  swell_ += (swell_target_ - swell_) * std::min(travel / 0.012F, 1.0F);
  float power = kContactPower * speed / (speed + 0.8F) * swell_ * swell_;

  if (rolls) {
    // No body is round: it bears down once in each turn.
    turn_ += travel / (2 * std::numbers::pi_v<float> * radius_);
    turn_ -= std::floor(turn_);
    const float bulge = 4 * turn_ * (1 - turn_);
    power *= 0.35F + 1.6F * bulge * bulge * bulge * bulge;
  }
  // A rolling contact spans the finest bumps, and the more so the larger the body.
  const float grain = grain_of(roughness) * (rolls ? 4 + 12 * std::sqrt(std::min(radius_, 2.0F)) : 1);
  body_.rub(power, speed / grain, bands_, random_);

  const float grit_in_a_metre = (rolls ? 14.0F : 45.0F) * roughness;
  if (random_.unit() < travel * grit_in_a_metre) {
    const float luck = random_.unit();
    const float blow = recipe_->usual_blow * std::pow(speed / kUsualHitSpeed, -0.2F) * (rolls ? 1.5F : 0.8F);
    body_.knock(0.012F * power * luck * luck * luck, blow, bands_, random_);
  }
  return power * tick_time * (rolls ? 0.5F : 1);
}

}  // namespace thud::synth
