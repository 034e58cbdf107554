// The mixer as the engine sees it. It knows nothing of banks, buses or the world.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "mixer/link.hpp"
#include "mixer/renderer.hpp"

namespace thud::mixer {

// Zero is null. One whose playing has ended is harmless.
using Handle = std::uint64_t;

class Mixer {
 public:
  Mixer(Memory& memory, const Settings& settings);

  // The update thread. Between these two calls come the starts and changes of one update, which covers
  // audio time up to `end_time`.
  void begin_update();
  void end_update(double end_time);

  Handle start(const Start& start, const Controls& controls);  // null when no slot is free
  void set(Handle handle, const Controls& controls);
  void stop(Handle handle, double time, float fade_seconds);

  bool reads(std::uint32_t bank) const;  // whether a slot may still read that bank's memory
  std::uint32_t sounding() const;        // playings that have yet to end or to be held

  // Any thread.
  void set_suspended(bool suspended) { link_.suspended.store(suspended, std::memory_order_relaxed); }
  void set_sample_rate(std::uint32_t rate) { link_.sample_rate.store(rate, std::memory_order_relaxed); }

  // The audio thread's.
  Renderer& renderer() { return renderer_; }

 private:
  struct Lease {
    std::uint32_t generation = 1;
    std::uint32_t bank = 0;
    bool in_use = false;
  };

  Order* order_of(Handle handle);

  Vector<Lease> leases_;
  Vector<Order> orders_;
  Vector<std::uint32_t> free_;
  std::uint32_t slots_touched_ = 0;
  Link link_;
  Renderer renderer_;
};

}  // namespace thud::mixer
