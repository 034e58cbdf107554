// Sounds the voices on Thud's own mixer.
#pragma once

#include "mixer/mixer.hpp"
#include "thud/engine.h"
#include "voice/voice.hpp"

namespace thud::engine {

class Playback final : public voice::Output {
 public:
  Playback(Memory& memory, const thud_config& config);

  void sound(voice::Voice& voice, float bus_gain, std::uint32_t stem) override;
  void stop(const voice::Voice& voice, double time, float fade) override;

  const dsp::Target target;
  mixer::Mixer mixer;
};

}  // namespace thud::engine
