// All that the two threads share. A slot is the update thread's until it is in `started`, and then the audio
// thread's until it is in `finished`.
#pragma once

#include <atomic>

#include "base/ring.hpp"
#include "base/triple_buffer.hpp"
#include "mixer/orders.hpp"

namespace thud::mixer {

struct Update {
  double end_time = 0;
  std::uint32_t starts = 0;  // pushed so far, so that no slot starts before its order has come
  Vector<Order> orders;      // by slot
};

struct Link {
  Link(Memory& memory, std::uint32_t slots, std::uint32_t rate)
      : starts(slots, Start{}, memory),
        started(memory, slots),
        finished(memory, slots),
        updates({.orders = Vector<Order>(slots, Order{}, memory)}),
        sample_rate(rate) {}

  Vector<Start> starts;  // by slot
  Ring<std::uint32_t> started;
  Ring<std::uint32_t> finished;
  TripleBuffer<Update> updates;
  std::atomic<std::uint32_t> sample_rate;
  std::atomic<bool> suspended{false};

  // From the audio thread: how many starts it has taken, and how many slots will sound with no more orders.
  std::atomic<std::uint32_t> taken{0};
  std::atomic<std::uint32_t> sounding{0};
};

}  // namespace thud::mixer
