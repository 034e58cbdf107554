#include "mixer/renderer.hpp"

#include <algorithm>

#include "dsp/flush_denormals.hpp"

namespace thud::mixer {
namespace {

constexpr double kRampSeconds = 1.0 / 60;

// With the look-ahead, a sound starts within 10 ms at any rate.
std::uint32_t quantum_at(std::uint32_t rate) { return rate >= 32000 ? kMaxQuantum : kMaxQuantum / 2; }

}  // namespace

Renderer::Renderer(Memory& memory, const Settings& settings, Link& link)
    : settings_(settings),
      link_(link),
      kernels_(dsp::mix_kernels_for(settings.target)),
      ring_(dsp::ring_for(settings.target)),
      reader_(memory, settings),
      limiter_(memory, settings),
      timeline_(static_cast<double>(quantum_at(settings.sample_rate)) / settings.sample_rate),
      playings_(link.starts.size(), memory),
      voices_(link.starts.size(), memory),
      active_(memory),
      mix_(settings.channels * settings.stems, memory),
      mono_(1, memory) {
  active_.reserve(link.starts.size());
}

void Renderer::render(float* const* buffers, bool apart, std::uint32_t frames) {
  const dsp::FlushDenormals flush;
  for (std::uint32_t done = 0; done < frames;) {
    if (sent_ == mixed_) mix_quantum();
    const std::uint32_t count = std::min(frames - done, mixed_ - sent_);
    copy_out(buffers, apart, std::size_t{done} * settings_.channels, count);
    sent_ += count;
    done += count;
  }
}

bool Renderer::take_update(double quantum_seconds) {
  if (!link_.updates.refresh()) return false;
  const Update& update = link_.updates.value();
  timeline_.meet_update(update.end_time, quantum_seconds);
  link_.started.pop_until(update.starts, [&](std::uint32_t slot) {
    playings_[slot].begin(link_.starts[slot], voices_[slot]);
    active_.push_back(slot);
  });
  return true;
}

void Renderer::mix_quantum() {
  const std::uint32_t rate = link_.sample_rate.load(std::memory_order_relaxed);
  mixed_ = quantum_at(rate);
  sent_ = 0;
  const double seconds = static_cast<double>(mixed_) / rate;
  const bool new_orders = take_update(seconds);
  const Quantum quantum{.time = timeline_.now(),
                        .rate = static_cast<double>(rate),
                        .frame_time = 1.0 / rate,
                        .frames = mixed_,
                        .channels = settings_.channels,
                        .ramp_quanta = std::max(static_cast<std::uint32_t>(kRampSeconds / seconds), 1U),
                        .new_orders = new_orders,
                        .suspended = link_.suspended.load(std::memory_order_relaxed),
                        .abandoned = timeline_.abandoned(),
                        .mix = mix_.data(),
                        .mono = mono_.front().frames.data(),
                        .reader = reader_,
                        .kernels = kernels_,
                        .ring = ring_};

  std::ranges::fill(mix_, Plane{});
  const Update& update = link_.updates.value();
  std::uint32_t sounding = 0;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < active_.size(); ++index) {
    const std::uint32_t slot = active_[index];
    if (index + 1 < active_.size()) playings_[active_[index + 1]].prefetch();
    const Playing::State state = playings_[slot].mix(update.orders[slot], quantum);
    sounding += state != Playing::State::kHeld ? 1 : 0;
    if (state == Playing::State::kEnded) {
      link_.finished.push(slot);
    } else {
      active_[kept++] = slot;
    }
  }
  active_.resize(kept);
  limiter_.apply(mix_.data(), mixed_, rate);
  timeline_.advance(mixed_, rate);

  // The last of a sound is still in the limiter for one more quantum.
  link_.sounding.store(std::max(sounding, was_sounding_ ? 1U : 0U), std::memory_order_relaxed);
  link_.taken.store(update.starts, std::memory_order_release);
  was_sounding_ = sounding > 0;
}

void Renderer::copy_out(float* const* buffers, bool apart, std::size_t at, std::uint32_t frames) const {
  const std::uint32_t channels = settings_.channels;
  for (std::uint32_t plane = 0; plane < mix_.size(); ++plane) {
    const std::uint32_t stem = plane / channels;
    const float* const from = mix_[plane].frames.data() + sent_;
    float* const to = buffers[apart ? stem : 0] + at + plane % channels;
    if (apart || stem == 0) {
      for (std::size_t i = 0; i < frames; ++i) to[i * channels] = from[i];
    } else {
      for (std::size_t i = 0; i < frames; ++i) to[i * channels] += from[i];
    }
  }
}

}  // namespace thud::mixer
