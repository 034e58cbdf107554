#include "engine/playback.hpp"

namespace thud::engine {

Playback::Playback(Memory& memory, const thud_config& config)
    : target(dsp::best_target()),
      mixer(memory, {.sample_rate = config.sample_rate,
                     .channels = config.channels,
                     .stems = config.stem_count + 1,
                     .voices = config.max_voices,
                     .sinc = config.resampler == THUD_RESAMPLER_SINC,
                     .target = target}) {}

void Playback::sound(voice::Voice& voice, float bus_gain, std::uint32_t stem) {
  const mixer::Controls controls{.gain = std::min(voice.gain() * voice.heard.gain * bus_gain, 1000.0F),
                                 .pitch = voice.speed_up,
                                 .speed = voice.request.excitation.speed,
                                 .cutoff_hz = voice.heard.cutoff_hz,
                                 .right = voice.heard.right,
                                 .front = voice.heard.front,
                                 .paused = voice.paused};
  if (voice.handle != 0) return mixer.set(voice.handle, controls);

  // With the audio thread stalled there is no slot. A loop tries again, but a one-shot's moment has passed.
  const bank::Sound& sound = *voice.request.sound;
  const bool has_clip = voice.clip != nullptr && voice.clip->pcm.samples != nullptr;
  if ((!has_clip && !sound.synth) || (!sound.loop && voice.age > 0)) return;
  voice.handle = mixer.start({.time = voice.clock,
                              .clip = has_clip ? &voice.clip->pcm : nullptr,
                              .recipe = sound.synth ? &*sound.synth : nullptr,
                              .excitation = voice.request.excitation,
                              .loop = sound.loop,
                              .offset = voice.played,
                              .fade_in = sound.loop ? std::max(voice.request.fade_in, 0.005F) : 0,
                              .fade_start = sound.loop ? -1 : sound.fade_start,
                              .fade_time = sound.fade_time,
                              .stem = stem,
                              .bank = voice.bank},
                             controls);
}

void Playback::stop(const voice::Voice& voice, double time, float fade) {
  mixer.stop(voice.handle, time, fade);
}

}  // namespace thud::engine
