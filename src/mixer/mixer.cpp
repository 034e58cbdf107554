#include "mixer/mixer.hpp"

#include <algorithm>
#include <numeric>

namespace thud::mixer {
namespace {

// Enough for every voice to be stolen at once, and to fade beside its thief.
std::uint32_t slots_for(const Settings& settings) {
  return std::max(2 * settings.voices, settings.voices + 32);
}

}  // namespace

Mixer::Mixer(Memory& memory, const Settings& settings)
    : leases_(slots_for(settings), Lease{}, memory),
      orders_(leases_.size(), Order{}, memory),
      free_(leases_.size(), 0, memory),
      link_(memory, slots_for(settings), settings.sample_rate),
      renderer_(memory, settings, link_) {
  std::iota(free_.rbegin(), free_.rend(), 0);
}

void Mixer::begin_update() {
  link_.finished.pop_until(link_.finished.pushed(), [&](std::uint32_t slot) {
    leases_[slot] = {.generation = std::max(leases_[slot].generation + 1, 1U)};
    free_.push_back(slot);
  });
}

void Mixer::end_update(double end_time) {
  Update& update = link_.updates.draft();
  update.end_time = end_time;
  update.starts = link_.started.pushed();
  std::copy_n(orders_.begin(), slots_touched_, update.orders.begin());
  link_.updates.publish();
}

Handle Mixer::start(const Start& start, const Controls& controls) {
  if (free_.empty()) return 0;
  const std::uint32_t slot = free_.back();
  free_.pop_back();
  slots_touched_ = std::max(slots_touched_, slot + 1);
  leases_[slot].in_use = true;
  leases_[slot].bank = start.bank;
  orders_[slot] = {controls};
  link_.starts[slot] = start;
  link_.started.push(slot);
  return Handle{leases_[slot].generation} << 32 | slot;
}

Order* Mixer::order_of(Handle handle) {
  const auto slot = static_cast<std::uint32_t>(handle);
  return leases_[slot].generation == handle >> 32 ? &orders_[slot] : nullptr;
}

void Mixer::set(Handle handle, const Controls& controls) {
  if (Order* order = order_of(handle)) order->controls = controls;
}

void Mixer::stop(Handle handle, double time, float fade_seconds) {
  if (Order* order = order_of(handle)) *order = {order->controls, fade_seconds, time};
}

bool Mixer::reads(std::uint32_t bank) const {
  return std::ranges::any_of(leases_, [&](const Lease& lease) { return lease.in_use && lease.bank == bank; });
}

std::uint32_t Mixer::sounding() const {
  const std::uint32_t untaken = link_.started.pushed() - link_.taken.load(std::memory_order_acquire);
  return untaken + link_.sounding.load(std::memory_order_relaxed);
}

}  // namespace thud::mixer
