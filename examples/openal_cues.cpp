// Thud decides what sounds and makes each voice's samples, and another audio engine places them in space.
// Steam Audio, FMOD and a game engine's 3D players take the same two things: the cues, and a dry mono stream
// for each voice. This renders through OpenAL Soft's loopback device, so that it runs anywhere.
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <thud/thud.hpp>
#include <vector>

namespace {

constexpr int kSampleRate = 48000;

// One of Thud's voices, as an OpenAL source that pulls its samples.
class Source {
 public:
  Source(thud_mixer* mixer, thud_voice_id voice) : mixer_(mixer), voice_(voice) {
    alGenBuffers(1, &buffer_);
    alBufferCallbackSOFT(buffer_, AL_FORMAT_MONO_FLOAT32, kSampleRate, pull, this);
    alGenSources(1, &source_);
    alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffer_));
  }
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() {
    alDeleteSources(1, &source_);
    alDeleteBuffers(1, &buffer_);
  }

  // The samples already have the voice's gain, pitch and fades. The bus and the place are left to OpenAL.
  void follow(const thud_cue& cue) const {
    alSourcef(source_, AL_GAIN, cue.bus_gain);
    alSource3f(source_, AL_POSITION, static_cast<float>(cue.position.x), static_cast<float>(cue.position.y),
               static_cast<float>(cue.position.z));
    if (cue.op == THUD_CUE_PLAY) alSourcePlay(source_);
  }

  bool has_ended() const {
    ALint state = 0;
    alGetSourcei(source_, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
  }

 private:
  // OpenAL calls this on its audio thread, and stops the source when it gets less than it asked for.
  static ALsizei AL_APIENTRY pull(void* user, void* samples, ALsizei bytes) noexcept {
    const Source& self = *static_cast<const Source*>(user);
    const auto frames = static_cast<std::uint32_t>(bytes / sizeof(float));
    const bool goes_on =
        thud_mixer_read_voice(self.mixer_, self.voice_, static_cast<float*>(samples), frames);
    return goes_on ? bytes : bytes - static_cast<ALsizei>(sizeof(float));
  }

  thud_mixer* mixer_;
  thud_voice_id voice_;
  ALuint buffer_ = 0;
  ALuint source_ = 0;
};

// Call this after each thud_update. The mixer gets the cues first, so that a new source finds its voice
// there.
void follow_cues(const thud::Engine& engine, thud_mixer* mixer, std::map<std::uint64_t, Source>& sources) {
  thud_mixer_submit(mixer, thud_cues(engine), thud_cues_end_time(engine), nullptr);
  for (const thud_cue& cue : engine.cues()) {
    if (cue.op == THUD_CUE_PLAY) sources.try_emplace(cue.voice.value, mixer, cue.voice);
    if (const auto found = sources.find(cue.voice.value); found != sources.end()) found->second.follow(cue);
  }
  std::erase_if(sources, [](const auto& entry) { return entry.second.has_ended(); });
}

// For two seconds a walker drags a crate away to the right.
void report_world(thud_engine* engine, int frame) {
  thud::Walker walker;
  walker.position.x = 1 + std::min(frame, 120) / 30.0;
  thud_walker_report(engine, &walker);
  thud::Contact crate;
  crate.a = {.object = 1, .mass = 10, .position = walker.position, .velocity = {2, 0, 0}};
  crate.point = walker.position;
  crate.normal = {0, 1, 0};
  if (frame < 120) thud_contact_report(engine, &crate);
}

}  // namespace

int main() {
  ALCdevice* device = alcLoopbackOpenDeviceSOFT(nullptr);
  const ALCint format[] = {ALC_FORMAT_CHANNELS_SOFT,
                           ALC_STEREO_SOFT,
                           ALC_FORMAT_TYPE_SOFT,
                           ALC_FLOAT_SOFT,
                           ALC_FREQUENCY,
                           kSampleRate,
                           0};
  ALCcontext* context = alcCreateContext(device, format);
  alcMakeContextCurrent(context);

  // Both use the built-in bank. The engine needs a listener too, to know which sounds deserve a voice.
  thud::Config config;
  config.mixer = false;
  const thud::Engine engine(config);
  const thud::Listener listener;
  thud_listener_set(engine, &listener);
  thud_mixer* mixer = nullptr;
  if (thud_mixer_create_dry(&config, &mixer, nullptr) != THUD_OK) return 1;

  std::map<std::uint64_t, Source> sources;
  std::vector<float> samples(2 * 800);
  float energy[2] = {};
  for (int frame = 0; frame < 240; ++frame) {
    report_world(engine, frame);
    thud_update(engine, 1.0 / 60);
    follow_cues(engine, mixer, sources);
    alcRenderSamplesSOFT(device, samples.data(), 800);
    for (std::size_t i = 0; i < samples.size(); ++i) energy[i % 2] += samples[i] * samples[i];
  }
  std::printf(
      "OpenAL played %d sounds, %s, and %d are left\n", static_cast<int>(engine.stats().plays),
      energy[1] > 0.01F && energy[1] > 2 * energy[0] ? "heard on the right" : "not where they should be",
      static_cast<int>(sources.size()));

  sources.clear();
  thud_mixer_destroy(mixer);
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(context);
  alcCloseDevice(device);
}
