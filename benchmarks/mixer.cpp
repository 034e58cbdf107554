// The mixer beside OpenAL Soft, each through its public API: looping mono voices from 64 clips, 44.1 to 48
// kHz, pitch 0.8 to 1.25, panned, all changed at 60 Hz, in 256-frame blocks.
#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

#include <array>

#include "measure.hpp"

namespace thud::bench {
namespace {

constexpr int kClips = 64;
constexpr int kBlock = 256;
constexpr int kUpdateFrames = 800;
constexpr int kBlocksInATurn = 25;  // and eight updates

struct Change {
  float pitch, gain, x, z;
};

Change change_of(int voice, int update) {
  const float wave = std::abs(static_cast<float>((voice * 37 + update) % 200) / 100 - 1);
  return {0.8F + 0.45F * wave, 0.001F + 0.001F * wave, 2 * wave - 1, -1};
}

template <typename Mixer>
class Workload {
 public:
  template <typename... Arguments>
  explicit Workload(Arguments... arguments) : mixer_(arguments...) {
    turn();
  }

  void turn() {
    for (int block = 0; block < kBlocksInATurn; ++block) {
      catch_up();
      render();
    }
  }

  void catch_up() {
    for (frames_ahead_ -= kBlock; frames_ahead_ < 0; frames_ahead_ += kUpdateFrames)
      mixer_.update(++updates_);
  }

  void render() { mixer_.render(samples_.data()); }

  const Mixer& mixer() const { return mixer_; }

 private:
  Mixer mixer_;
  std::array<float, 2 * kBlock> samples_{};
  int frames_ahead_ = 0;
  int updates_ = 0;
};

class ThudMixer {
 public:
  ThudMixer(int voices, thud_resampler resampler)
      : voices_(voices), engine_(config_for(voices, resampler, bank().get())) {
    Sound sound;
    for (int voice = 0; voice < voices; ++voice) {
      const std::string kind = fmt::format("loop{}", voice % kClips);
      sound.id = voice;
      sound.kind = kind.c_str();
      thud_sound_play(engine_, &sound);
    }
  }

  void update(int number) {
    Sound sound;
    for (int voice = 0; voice < voices_; ++voice) {
      const Change change = change_of(voice, number);
      sound.id = voice;
      sound.pitch = change.pitch;
      sound.gain = change.gain;
      sound.position = {change.x, 0, change.z};
      thud_sound_set(engine_, &sound);
    }
    thud_update(engine_, 1.0 / 60);
  }

  void render(float* samples) { thud_render(engine_, samples, kBlock); }
  thud_stats stats() const { return engine_.stats(); }

 private:
  static Bank bank() {
    std::string text = "defaults = { loop = true, random_cents = [0, 0] }\n[surfaces.any]\n";
    for (int clip = 0; clip < kClips; ++clip) text += fmt::format("loop{0}.clips = '{0}'\n", clip);
    return bank_of(text);
  }

  static Config config_for(int voices, thud_resampler resampler, const thud_bank* bank) {
    Config config;
    config.bank = bank;
    config.max_voices = voices;
    config.resampler = resampler;
    return config;
  }

  int voices_;
  Engine engine_;
};

class OpenAlMixer {
 public:
  // A null name is its default resampler.
  OpenAlMixer(int voices, const char* resampler)
      : device_(alcLoopbackOpenDeviceSOFT(nullptr)), sources_(voices) {
    const std::array format{ALC_FORMAT_CHANNELS_SOFT,
                            ALC_STEREO_SOFT,
                            ALC_FORMAT_TYPE_SOFT,
                            ALC_FLOAT_SOFT,
                            ALC_FREQUENCY,
                            48000,
                            ALC_MONO_SOURCES,
                            voices,
                            ALC_HRTF_SOFT,
                            ALC_FALSE,
                            0};
    context_ = alcCreateContext(device_, format.data());
    alcMakeContextCurrent(context_);
    ALint chosen = resampler == nullptr ? alGetInteger(AL_DEFAULT_RESAMPLER_SOFT) : 0;
    while (resampler != nullptr && std::string(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, chosen)) != resampler)
      ++chosen;
    name = fmt::format("{}, {}", alGetString(AL_VERSION), alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, chosen));

    std::array<ALuint, kClips> buffers{};
    alGenBuffers(kClips, buffers.data());
    for (int clip = 0; clip < kClips; ++clip)
      alBufferData(buffers[clip], AL_FORMAT_MONO_FLOAT32, clip_number(clip).data(), 4 * 44100, 44100);
    alGenSources(voices, sources_.data());
    for (int voice = 0; voice < voices; ++voice) {
      alSourcei(sources_[voice], AL_BUFFER, static_cast<ALint>(buffers[voice % kClips]));
      alSourcei(sources_[voice], AL_LOOPING, AL_TRUE);
      alSourcei(sources_[voice], AL_SOURCE_RESAMPLER_SOFT, chosen);
    }
    alSourcePlayv(voices, sources_.data());
    if (alGetError() != AL_NO_ERROR) throw std::runtime_error("OpenAL refused the workload");
  }

  OpenAlMixer(const OpenAlMixer&) = delete;
  OpenAlMixer& operator=(const OpenAlMixer&) = delete;

  ~OpenAlMixer() {
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
    alcCloseDevice(device_);
  }

  void update(int number) {
    alcMakeContextCurrent(context_);
    alDeferUpdatesSOFT();
    int voice = 0;
    for (const ALuint source : sources_) {
      const Change change = change_of(voice++, number);
      alSourcef(source, AL_PITCH, change.pitch);
      alSourcef(source, AL_GAIN, change.gain);
      alSource3f(source, AL_POSITION, change.x, 0, change.z);
    }
    alProcessUpdatesSOFT();
  }

  void render(float* samples) { alcRenderSamplesSOFT(device_, samples, kBlock); }

  std::string name;

 private:
  ALCdevice* device_;
  ALCcontext* context_;
  std::vector<ALuint> sources_;
};

void measure_mixers() {
  Workload<ThudMixer> cubic(1024, THUD_RESAMPLER_CUBIC);
  Workload<ThudMixer> sinc(1024, THUD_RESAMPLER_SINC);
  Workload<ThudMixer> crowd(10240, THUD_RESAMPLER_CUBIC);
  Workload<OpenAlMixer> peer(1024, nullptr);
  Workload<OpenAlMixer> peer_sinc(1024, "11th order Sinc");
  const std::vector<double> costs =
      race(41, {[&] { cubic.turn(); }, [&] { peer.turn(); }, [&] { sinc.turn(); }, [&] { peer_sinc.turn(); },
                [&] { crowd.turn(); }});
  const auto ns = [&](std::size_t index) { return costs[index] * 1e9 / (1024.0 * kBlock * kBlocksInATurn); };
  const thud_stats stats = crowd.mixer().stats();
  fmt::print("Mixer on {}, in ns for each voice and frame\n", stats.simd);
  fmt::print("  cubic {:.2f}; OpenAL {}: {:.2f}; {:.1f} times as fast\n", ns(0), peer.mixer().name, ns(1),
             ns(1) / ns(0));
  fmt::print("  sinc  {:.2f}; OpenAL {}: {:.2f}; {:.1f} times as fast\n", ns(2), peer_sinc.mixer().name,
             ns(3), ns(3) / ns(2));
  fmt::print("  {} voices: {:.2f} times the cost for each\n", stats.mixer_voices, ns(4) / 10 / ns(0));

  std::vector<double> blocks(20000);
  for (double& cost : blocks) {
    cubic.catch_up();
    cost = cost_of([&] { cubic.render(); });
  }
  fmt::print("  99.9th percentile block: {:.2f} times the median of {:.0f} us\n",
             percentile(blocks, 0.999) / percentile(blocks, 0.5), percentile(blocks, 0.5) * 1e6);
  fmt::print("  an idle engine with 64 voices: {} kB\n", Engine().stats().memory_bytes / 1000);
}

}  // namespace
}  // namespace thud::bench

int main() { thud::bench::measure_mixers(); }  // NOLINT(bugprone-exception-escape): a failure should end it
