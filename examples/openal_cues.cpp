// Thud decides, and another audio engine sounds it. The bank names events and has no audio; FMOD and Wwise
// take the same three cues. This renders through OpenAL Soft's loopback device, so that it runs anywhere.
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <string>
#include <thud/thud.hpp>
#include <vector>

namespace {

constexpr std::string_view kBank = R"(
[surfaces.stone]
step = { event = "steps/stone", duration = 10 }
slide = { event = "slides/stone" }
)";

class OpenAlVoices {
 public:
  OpenAlVoices() : buffers_{{"steps/stone", make_buffer(40)}, {"slides/stone", make_buffer(0)}} {}

  void follow(const thud::Engine& engine) {
    for (const thud_cue& cue : engine.cues()) {
      if (cue.op == THUD_CUE_PLAY) play(cue);
      const auto found = sources_.find(cue.voice.value);
      if (found == sources_.end()) continue;
      const ALuint source = found->second;
      alSourcef(source, AL_GAIN, cue.gain * thud_bus_gain(engine, cue.bus));
      alSourcef(source, AL_PITCH, cue.pitch);
      alSource3f(source, AL_POSITION, static_cast<float>(cue.position.x), static_cast<float>(cue.position.y),
                 static_cast<float>(cue.position.z));
      if (cue.op == THUD_CUE_PLAY) alSourcePlay(source);
      if (cue.op == THUD_CUE_STOP) alSourceStop(source);
    }
    // Only OpenAL knows when a sound has really ended.
    std::erase_if(sources_, [&](const auto& playing) {
      ALint state = 0;
      alGetSourcei(playing.second, AL_SOURCE_STATE, &state);
      if (state != AL_STOPPED) return false;
      thud_voice_finish(engine, {playing.first});
      alDeleteSources(1, &playing.second);
      return true;
    });
  }

 private:
  static ALuint make_buffer(float decay) {
    std::vector<float> samples(9600);
    float time = 0;
    for (float& sample : samples) {
      sample = 0.3F * std::exp(-decay * time) * std::sin(1256.64F * time);
      time += 1.0F / 48000;
    }
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size() * sizeof(float)), 48000);
    return buffer;
  }

  void play(const thud_cue& cue) {
    ALuint& source = sources_[cue.voice.value];
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_.at(cue.event)));
    alSourcei(source, AL_LOOPING, cue.loop ? AL_TRUE : AL_FALSE);
  }

  std::map<std::string, ALuint> buffers_;
  std::map<std::uint64_t, ALuint> sources_;
};

// Two seconds of a walker who drags a crate, and then one of rest.
void report_world(thud_engine* engine, int frame) {
  thud::Walker walker;
  walker.position.x = std::min(frame, 120) / 30.0;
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
                           48000,
                           0};
  ALCcontext* context = alcCreateContext(device, format);
  alcMakeContextCurrent(context);
  OpenAlVoices voices;

  thud_bank_source source;
  thud_bank_source_init(&source, sizeof source);
  source.data = kBank.data();
  source.size = kBank.size();
  thud_bank* loaded = nullptr;
  if (thud_bank_load(&source, &loaded, nullptr) != THUD_OK) return 1;
  const thud::Bank bank(loaded);
  thud::Config config;
  config.bank = bank.get();
  config.mixer = false;
  const thud::Engine engine(config);

  std::vector<float> samples(2 * 800);
  float peak = 0;
  for (int frame = 0; frame < 180; ++frame) {
    report_world(engine, frame);
    thud_update(engine, 1.0 / 60);
    voices.follow(engine);
    alcRenderSamplesSOFT(device, samples.data(), 800);
    peak = std::max(peak, std::ranges::max(samples));
  }
  std::printf("OpenAL played %d sounds, %s, and %u are left\n", static_cast<int>(engine.stats().plays),
              peak > 0.01F ? "heard" : "silent", engine.stats().voices);
  alcMakeContextCurrent(nullptr);
  alcDestroyContext(context);
  alcCloseDevice(device);
}
