// All that the thread that submits cues shares with the audio thread. Neither ever waits for the other.
//
// Each voice has a slot. The slot's number goes to the audio thread through `offered`, and comes back through
// `returned` when the voice has ended. Until the audio thread claims the voice, the submitting thread may put
// a louder one in its slot, and whichever of them clears `unclaimed` first has it.
#pragma once

#include <atomic>

#include "base/ring.hpp"
#include "base/triple_buffer.hpp"
#include "mixer/orders.hpp"

namespace thud::mixer {

struct Update {
  double start_time = 0;
  double end_time = 0;
  std::uint64_t last_voice = 0;  // the highest id so far
  std::uint32_t offers = 0;      // pushed so far, so that no slot is looked at before its order has come
  Vector<Order> orders;          // by slot
};

struct Link {
  Link(Memory& memory, std::uint32_t slots, std::uint32_t rate)
      : starts(slots, Start{}, memory),
        unclaimed(slots, memory),
        offered(memory, slots),
        returned(memory, slots),
        updates({.orders = Vector<Order>(slots, Order{}, memory)}),
        sample_rate(rate) {}

  // The result is true for the one thread that gets the slot's `starts` entry.
  bool claim(std::uint32_t slot, std::uint64_t voice) {
    return unclaimed[slot].compare_exchange_strong(voice, 0, std::memory_order_acq_rel);
  }

  Vector<Start> starts;                          // by slot
  Vector<std::atomic<std::uint64_t>> unclaimed;  // by slot: its voice's id, or 0 once that is claimed
  Ring<std::uint32_t> offered;
  Ring<std::uint32_t> returned;
  TripleBuffer<Update> updates;
  std::atomic<std::uint32_t> sample_rate;
  std::atomic<bool> suspended{false};
  std::atomic<float> update_load{0};  // the share of a core that the engine's updates take from the budget

  // The audio thread writes the rest.
  std::atomic<std::uint32_t> offers_taken{0};
  std::atomic<std::uint32_t> sounding{0};  // voices that will sound with no more orders
  std::atomic<std::uint32_t> skipped{0};   // one-shots whose moment passed while nothing was rendered
  std::atomic<std::uint32_t> shed{0};      // voices that the CPU budget has silenced
  std::atomic<float> load{0};
  std::atomic<float> patience{0};  // seconds for which it may stay away between two callbacks
};

}  // namespace thud::mixer
