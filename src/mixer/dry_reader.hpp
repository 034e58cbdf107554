// Gives a host each voice apart, as dry mono samples. A voice has a clock of its own, which starts at the
// first read and runs only while it is read, so the host's sources need not keep step with one another.
#pragma once

#include <cstdint>

#include "base/keyed_pool.hpp"
#include "mixer/players.hpp"

namespace thud::mixer {

class DryReader {
 public:
  DryReader(Memory& memory, const Settings& settings, Link& link);

  // Writes all of the frames, with silence past the voice's end. The result is false once it has ended.
  bool read(std::uint64_t voice, float* samples, std::uint32_t frames);

 private:
  struct Stream {
    std::uint64_t key;  // the voice's id
    Players::Active voice;
    double time;                 // the voice's own audio time, at its next quantum
    std::uint64_t updates_seen;  // at its last quantum
    std::uint32_t made = 0;      // frames in its buffer
    std::uint32_t sent = 0;      // of those, to the host
    bool has_ended = false;
  };

  void take_update();
  Stream* open(std::uint64_t voice);
  void make_quantum(Stream& stream);
  void close(Stream& stream);

  Link& link_;
  Players players_;
  KeyedPool<Stream> streams_;
  Vector<Plane> buffers_;  // by player
  std::uint64_t updates_ = 0;
};

}  // namespace thud::mixer
