// The audio thread's mix. It works in quanta of its own, so the samples do not depend on the host's block
// size.
#pragma once

#include <cstdint>

#include "mixer/governor.hpp"
#include "mixer/limiter.hpp"
#include "mixer/players.hpp"
#include "mixer/timeline.hpp"

namespace thud::mixer {

class Renderer {
 public:
  Renderer(Memory& memory, const Settings& settings, Link& link);

  // The frames are interleaved. With `apart` there is a buffer for each stem, and otherwise one for their
  // sum.
  void render(float* const* buffers, bool apart, std::uint32_t frames);

 private:
  void mix_quantum(std::uint32_t callback_frames);
  float quietest_affordable();
  void govern(double cost, const Quantum& quantum);
  std::uint32_t mix_active(const Quantum& quantum);
  bool start_if_due(std::uint32_t slot, const Quantum& quantum);
  void copy_out(float* const* buffers, bool apart, std::size_t at, std::uint32_t frames) const;

  std::uint32_t channels_;
  float cpu_budget_;
  Link& link_;
  Players players_;
  Limiter limiter_;
  Timeline timeline_;
  Governor governor_;
  Vector<float> claims_;
  Vector<Plane> mix_;
  std::uint32_t mixed_ = 0;  // frames in `mix_`
  std::uint32_t sent_ = 0;   // of those, to the host
  bool was_sounding_ = false;
};

}  // namespace thud::mixer
