#pragma once

#include <cstdint>

#include "voice/hearing.hpp"
#include "voice/request.hpp"

namespace thud::voice {

// One playing of a sound, or a loop that waits unheard for a voice.
struct Voice {
  std::uint64_t key = 0;  // the request's, or one of its own
  voice::Request request;
  const bank::Clip* clip = nullptr;
  std::uint64_t id = 0;      // 0 while it waits
  std::uint64_t handle = 0;  // the output's own
  std::uint32_t bank = 0;    // the generation that `request` points into
  float varied_gain = 1;     // with the sound's volume
  float varied_pitch = 1;
  Heard heard;

  double clock = 0;   // the audio time up to which it has been aged
  double played = 0;  // seconds of its clip or synthesis, at pitch 1
  double age = 0;     // seconds heard, pauses apart
  double length = 0;  // of a one-shot, as `played` is measured
  double next_noise = 0;
  float speed_up = 1;  // all that bends its pitch, as of the last update
  bool paused = false;
  bool changed = false;
  bool stopping = false;
  bool listed = false;  // a contact's loop was asked for in this update

  float gain() const { return request.gain * varied_gain; }
  float pitch() const { return request.pitch * varied_pitch; }
  bool loops() const { return request.sound->loop; }
};

// Whoever sounds the voices inside the engine.
class Output {
 public:
  // Starts it if it has no handle, and otherwise brings it up to date.
  virtual void sound(Voice& voice, float bus_gain, std::uint32_t stem) = 0;
  virtual void stop(const Voice& voice, double time, float fade) = 0;

 protected:
  ~Output() = default;
};

}  // namespace thud::voice
