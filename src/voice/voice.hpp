#pragma once

#include <cstdint>

#include "voice/hearing.hpp"
#include "voice/request.hpp"

namespace thud::voice {

// All that lies between a sound and the listener's ears. A voice's cues repeat it whenever it changes.
struct Mix {
  Heard heard;
  float bus_gain = 1;
  float rate = 1;  // the pitch, with the Doppler effect and slow motion
  bool paused = false;

  bool operator==(const Mix&) const = default;
};

// One playing of a sound, or one that waits for a voice: a loop that is unheard, or a layer that is not yet
// due.
struct Voice {
  std::uint64_t key = 0;  // the request's, or one of its own
  Request request;
  const bank::Clip* clip = nullptr;
  std::uint64_t id = 0;           // 0 while it waits
  std::uint64_t finished_id = 0;  // the id that the game finished, until its stop has been cued
  std::uint64_t leader = 0;       // for a layer, the key of the voice that it belongs to
  std::uint32_t bank = 0;         // the generation of the bank that `request` points into
  float varied_gain = 1;          // with the sound's volume
  float varied_pitch = 1;
  Mix mix;

  double clock = 0;   // the audio time up to which it has been aged
  double played = 0;  // seconds of its clip or synthesis, at pitch 1
  double age = 0;     // seconds since it began, without pauses
  double length = 0;  // of a one-shot, measured as `played` is
  double next_noise = 0;
  float delay = 0;         // seconds from `clock` until a layer is due
  bool is_varied = false;  // Its clip and random variation have been drawn.
  bool is_new = true;      // It has not yet competed for a voice.
  bool changed = false;    // Its request has changed since its last cue.
  bool stopping = false;
  bool listed = true;  // False for a loop that nobody has asked for in this update.

  float gain() const { return request.gain * varied_gain; }
  float pitch() const { return request.pitch * varied_pitch; }
  bool loops() const { return request.sound->loop; }
  bool is_direct() const { return request.source_type == THUD_SOURCE_PLAY; }
  bool has_audio() const { return (clip != nullptr && clip->pcm.frames > 0) || request.sound->synth; }

  // Whether a one-shot is over by that audio time, which may lie ahead of its clock.
  bool has_ended(double time) const {
    if (loops() || id == 0) return false;
    const bank::Sound& sound = *request.sound;
    const double ahead = mix.paused ? 0 : time - clock;
    if (sound.fade_start >= 0 && age + ahead >= sound.fade_start + sound.fade_time) return true;
    return (has_audio() ? played + ahead * mix.rate : age + ahead) >= length;
  }
};

}  // namespace thud::voice
