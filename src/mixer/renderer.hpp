// The audio thread. It mixes in quanta of its own, so the samples do not depend on the host's block size.
#pragma once

#include <cstdint>

#include "mixer/limiter.hpp"
#include "mixer/link.hpp"
#include "mixer/playing.hpp"
#include "mixer/timeline.hpp"

namespace thud::mixer {

class Renderer {
 public:
  Renderer(Memory& memory, const Settings& settings, Link& link);

  // Interleaved. With one buffer the stems are summed; otherwise there is one for each.
  void render(float* const* buffers, bool apart, std::uint32_t frames);

 private:
  struct alignas(64) Mono {
    std::array<float, kMaxQuantum + dsp::kOverrun> frames;
  };

  bool take_update(double quantum_seconds);
  void mix_quantum();
  void copy_out(float* const* buffers, bool apart, std::size_t at, std::uint32_t frames) const;

  Settings settings_;
  Link& link_;
  const dsp::MixKernels& kernels_;
  dsp::RingFn ring_;
  ClipReader reader_;
  Limiter limiter_;
  Timeline timeline_;

  Vector<Playing> playings_;  // by slot
  Vector<synth::Voice> voices_;
  Vector<std::uint32_t> active_;
  Vector<Plane> mix_;
  Vector<Mono> mono_;  // one, on the heap for its alignment
  std::uint32_t mixed_ = 0;
  std::uint32_t sent_ = 0;
  bool was_sounding_ = false;
};

}  // namespace thud::mixer
