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
  const bool more = make_sound(order.controls, heard, first, quantum);
  if (heard) {
    if (order.controls.cutoff_hz > 0 || openness_ < 1) low_pass(order.controls.cutoff_hz, quantum);
    add_to_mix(to, quantum);
  }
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
    const double ratio = std::min<double>(frame_time * cursor_.clip.rate, dsp::kMaxStep);
    const auto step = static_cast<std::uint64_t>(std::llrint(ratio * dsp::kOneFrame));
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

// Two one-pole stages. Wide open they change nothing, so the filter comes and goes without a click.
void Playing::low_pass(float cutoff_hz, const Quantum& quantum) {
  constexpr float kStageOverWhole = 1.55F;  // so that the two together are 3 dB down at the cutoff
  const float angle = 2 * std::numbers::pi_v<float> * cutoff_hz * static_cast<float>(quantum.frame_time);
  const float wanted = cutoff_hz > 0 ? -std::expm1(-kStageOverWhole * angle) : 1;
  float openness = openness_ < 0 ? wanted : openness_;
  openness_ = approach(openness, wanted, 0.01F + openness / 3);
  const float slope = (openness_ - openness) / static_cast<float>(quantum.frames);
  auto [first, second] = poles_;
  for (std::uint32_t i = 0; i < quantum.frames; ++i, openness += slope) {
    first = first * (1 - openness) + quantum.mono[i] * openness;
    quantum.mono[i] = second = second * (1 - openness) + first * openness;
  }
  poles_ = {first, second};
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
