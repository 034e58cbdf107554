#include "mixer/players.hpp"

#include <algorithm>
#include <numeric>

namespace thud::mixer {
namespace {

// A change of gain or pitch is spread over about one frame of the game, so that a series of them is smooth.
constexpr double kRampSeconds = 1.0 / 60;

// Voices that were stolen or stopped fade out beside those that replaced them.
std::uint32_t players_for(const Settings& settings) {
  return settings.voices + std::max(settings.voices / 4, 16U);
}

}  // namespace

Players::Players(Memory& memory, const Settings& settings, Link& link)
    : waiting(reserved<std::uint32_t>(memory, link.starts.size())),
      active(reserved<Active>(memory, players_for(settings))),
      link_(link),
      channels_(settings.channels),
      kernels_(dsp::mix_kernels_for(settings.target)),
      ring_(dsp::ring_for(settings.target)),
      reader_(memory, settings),
      playings_(players_for(settings), memory),
      synth_voices_(playings_.size(), memory),
      free_(playings_.size(), 0, memory),
      mono_(1, memory) {
  std::iota(free_.rbegin(), free_.rend(), 0);
}

bool Players::take_update() {
  if (!link_.updates.refresh()) return false;
  link_.offered.pop_until(update().offers, [&](std::uint32_t slot) { waiting.push_back(slot); });
  return true;
}

std::size_t Players::least_missed() const {
  const auto worth = [&](Active voice) {
    const Order& newest = order(voice.slot);
    const bool stopping = newest.stop_time != kNever;
    // A loop that still plays comes last, since nothing would start it again.
    const int class_of_voice = stopping ? 0 : start(voice.slot).loop ? 2 : 1;
    return std::pair(class_of_voice, newest.controls.gain * playings_[voice.player].fade_left());
  };
  return static_cast<std::size_t>(std::ranges::min_element(active, {}, worth) - active.begin());
}

Players::Active Players::begin(std::uint32_t slot) {
  const Active voice{slot, free_.back()};
  free_.pop_back();
  playings_[voice.player].begin(start(slot), synth_voices_[voice.player]);
  return active.emplace_back(voice);
}

void Players::end(Active voice) {
  free_.push_back(voice.player);
  link_.returned.push(voice.slot);
}

Quantum Players::next_quantum() {
  const std::uint32_t rate = link_.sample_rate.load(std::memory_order_relaxed);
  const std::uint32_t frames = quantum_at(rate);
  return {.rate = static_cast<double>(rate),
          .frame_time = 1.0 / rate,
          .frames = frames,
          .channels = channels_,
          .ramp_quanta = std::max(static_cast<std::uint32_t>(kRampSeconds * rate / frames), 1U),
          .suspended = link_.suspended.load(std::memory_order_relaxed),
          .mono = mono_.front().frames.data(),
          .reader = reader_,
          .kernels = kernels_,
          .ring = ring_,
          .has_detail = has_detail_};
}

void Players::publish(std::uint32_t sounding) {
  link_.sounding.store(sounding, std::memory_order_relaxed);
  link_.offers_taken.store(update().offers, std::memory_order_release);
}

}  // namespace thud::mixer
