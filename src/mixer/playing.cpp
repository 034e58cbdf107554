#include "mixer/playing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/vectors.hpp"

namespace thud::mixer {
namespace {

// Seconds over which a voice fades out when it is paused, and in when it resumes.
constexpr float kHoldFade = 0.03F;

}  // namespace

void Playing::begin(const Start& start, synth::Voice& voice) {
  *this = {};
  start_ = &start;
  stem_ = start.stem;
  until_fade_ = start.fade_start;
  cursor_.loop = start.loop;
  if (start.clip != nullptr) {
    cursor_.clip = *start.clip;
    cursor_.seek(start.offset);
  }
  if (start.recipe != nullptr) {
    voice_ = &voice;
    voice.start(*start.recipe, start.excitation, start.loop);
  }
}

Playing::State Playing::mix(const Order& order, const Quantum& quantum) {
  const bool held = order.controls.paused || quantum.suspended || (quantum.abandoned && cursor_.loop);
  const bool stopping = order.stop_time < quantum.time + quantum.seconds();
  const std::uint32_t first = begun_ ? 0 : enter(order, held, quantum);
  if (quantum.new_orders || ramp_left_ > 0) follow(order.controls, quantum);
  if (held && presence_ == 0) return stopping ? State::kEnded : State::kHeld;

  const float fade = next_fade(order, held, quantum);
  ChannelGains to;
  for (std::uint32_t channel = 0; channel < kMaxChannels; ++channel) to[channel] = gains_[channel] * fade;
  const bool heard = to != ChannelGains{} || applied_ != ChannelGains{};
  const float openness = heard ? next_openness(order.controls.cutoff_hz, quantum) : openness_;
  if (heard && start_->stereo) add_side(to, openness, first, quantum);
  const bool more = make_sound(order.controls, heard, first, quantum);
  if (heard) {
    low_pass(openness, poles_, quantum);
    add_to_mix(to, quantum);
  }
  openness_ = openness;
  return more && exit_ > 0 ? State::kSounding : State::kEnded;
}

// The result is the frame of this quantum on which it starts. One that is late starts on the first.
std::uint32_t Playing::enter(const Order& order, bool held, const Quantum& quantum) {
  begun_ = true;
  pan(order.controls, quantum.channels, targets_);
  gains_ = targets_;
  pitch_ = order.controls.pitch;
  openness_ = order.controls.cutoff_hz > 0 ? -1 : 1;
  entry_ = start_->fade_in > 0 ? 0 : 1;
  presence_ = held ? 0 : 1;
  if (entry_ > 0 && !held) applied_ = gains_;
  return static_cast<std::uint32_t>(std::max(quantum.frame_at(order.start_time), 0.0));
}

void Playing::follow(const Controls& controls, const Quantum& quantum) {
  if (quantum.new_orders) {
    pan(controls, quantum.channels, targets_);
    ramp_left_ = quantum.ramp_quanta;
  }
  if (--ramp_left_ == 0) {
    gains_ = targets_;
    pitch_ = controls.pitch;
    return;
  }
  const float share = 1 / static_cast<float>(ramp_left_ + 1);
  for (std::uint32_t channel = 0; channel < kMaxChannels; ++channel) {
    gains_[channel] += (targets_[channel] - gains_[channel]) * share;
  }
  pitch_ += (controls.pitch - pitch_) * share;
}

// All the fades together, as they stand at the end of this quantum. None is shorter than a quantum.
float Playing::next_fade(const Order& order, bool held, const Quantum& quantum) {
  const auto seconds = static_cast<float>(quantum.seconds());
  const auto share_of = [&](float fade_time) { return seconds / std::max(fade_time, seconds); };
  if (entry_ < 1) entry_ = std::min(entry_ + share_of(start_->fade_in), 1.0F);
  if (held || presence_ < 1) presence_ = approach(presence_, held ? 0 : 1, share_of(kHoldFade));
  if (order.stop_time < quantum.time + seconds) exit_ -= share_of(order.stop_fade);
  if (until_fade_ == 0) exit_ -= share_of(start_->fade_time);
  if (until_fade_ > 0) until_fade_ = std::max(until_fade_ - seconds, 0.0F);
  exit_ = std::max(exit_, 0.0F);
  return entry_ * presence_ * exit_;
}

// Fills quantum.mono if it is heard, and otherwise only moves on. The result is false once all has been
// played.
bool Playing::make_sound(const Controls& controls, bool heard, std::uint32_t first, const Quantum& quantum) {
  const std::uint32_t frames = quantum.frames - first;
  const double frame_time = pitch_ * quantum.frame_time;
  const bool has_clip = cursor_.clip.samples != nullptr;
  if (first > 0 || !has_clip) std::fill_n(quantum.mono, has_clip ? first : quantum.frames, 0.0F);
  if (has_clip) {
    const std::uint64_t step = clip_step(quantum);
    if (heard) quantum.reader.read(cursor_, step, quantum.mono + first, frames);
    cursor_.advance(step * frames);
    if (cursor_.ended()) cursor_.clip.samples = nullptr;
  }
  if (voice_ != nullptr && (heard || !cursor_.loop)) {
    const synth::Drive drive{static_cast<float>(frame_time), controls.speed};
    if (!voice_->render(quantum.ring, drive, quantum.mono + first, frames)) voice_ = nullptr;
  }
  return cursor_.clip.samples != nullptr || voice_ != nullptr;
}

std::uint64_t Playing::clip_step(const Quantum& quantum) const {
  const double ratio = std::min<double>(pitch_ * quantum.frame_time * cursor_.clip.rate, dsp::kMaxStep);
  return static_cast<std::uint64_t>(std::llrint(ratio * dsp::kOneFrame));
}

// A stereo clip is kept as its middle, which plays like any mono clip, and the difference of its channels.
// This adds the difference to the left and takes it from the right.
void Playing::add_side(const ChannelGains& to, float openness, std::uint32_t first, const Quantum& quantum) {
  if (quantum.channels < 2 || cursor_.clip.samples == nullptr) return;
  Cursor side = cursor_;
  side.clip.samples = cursor_.clip.side;
  std::fill_n(quantum.mono, first, 0.0F);
  quantum.reader.read(side, clip_step(quantum), quantum.mono + first, quantum.frames - first);
  low_pass(openness, side_poles_, quantum);
  Plane* const planes = quantum.mix + stem_ * quantum.channels;
  quantum.kernels.add_to_pair(quantum.mono, quantum.frames, {applied_[0], to[0]}, {-applied_[1], -to[1]},
                              planes[0].frames.data(), planes[1].frames.data());
}

// The low-pass's coefficient at the end of this quantum. It moves gradually, so that a change does not click.
float Playing::next_openness(float cutoff_hz, const Quantum& quantum) {
  constexpr float kStageOverWhole = 1.55F;  // so that the two stages together are 3 dB down at the cutoff
  if (cutoff_hz == 0 && openness_ == 1) return 1;
  const float angle = 2 * std::numbers::pi_v<float> * cutoff_hz * static_cast<float>(quantum.frame_time);
  const float wanted = cutoff_hz > 0 ? -std::expm1(-kStageOverWhole * angle) : 1;
  if (openness_ < 0) openness_ = wanted;
  return approach(openness_, wanted, 0.01F + openness_ / 3);
}

// The filter has two one-pole stages. Wide open they change nothing, so it comes and goes without a click.
void Playing::low_pass(float openness, std::array<float, 2>& poles, const Quantum& quantum) const {
  if (openness == 1 && openness_ == 1) return;
  const float slope = (openness - openness_) / static_cast<float>(quantum.frames);
  auto [first, second] = poles;
  float now = openness_;
  for (std::uint32_t i = 0; i < quantum.frames; ++i, now += slope) {
    first = first * (1 - now) + quantum.mono[i] * now;
    quantum.mono[i] = second = second * (1 - now) + first * now;
  }
  poles = {first, second};
}

void Playing::add_to_mix(const ChannelGains& to, const Quantum& quantum) {
  Plane* const planes = quantum.mix + stem_ * quantum.channels;
  const auto ramp = [&](std::uint32_t channel) { return dsp::Ramp{applied_[channel], to[channel]}; };
  if (quantum.channels == 2) {
    quantum.kernels.add_to_pair(quantum.mono, quantum.frames, ramp(0), ramp(1), planes[0].frames.data(),
                                planes[1].frames.data());
  } else {
    for (std::uint32_t channel = 0; channel < quantum.channels; ++channel) {
      if (applied_[channel] + to[channel] == 0) continue;
      quantum.kernels.add(quantum.mono, quantum.frames, ramp(channel), planes[channel].frames.data());
    }
  }
  applied_ = to;
}

}  // namespace thud::mixer
