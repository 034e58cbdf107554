// OpenAL Soft's side of the mixer's rows, on its loopback device.
#pragma once

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

#include "workload.hpp"

namespace thud::bench {

class OpenAlMixer {
 public:
  explicit OpenAlMixer(const Work& work)
      : work_(work), device_(alcLoopbackOpenDeviceSOFT(nullptr)), sources_(work.voices) {
    const int voices = work.voices;
    const char* const resampler = work.sinc ? "11th order Sinc" : nullptr;  // which is bsinc12
    const std::array format{ALC_FORMAT_CHANNELS_SOFT,
                            ALC_STEREO_SOFT,
                            ALC_FORMAT_TYPE_SOFT,
                            ALC_FLOAT_SOFT,
                            ALC_FREQUENCY,
                            kSampleRate,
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
    alGenFilters(1, &filter_);
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);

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
      const Change change = change_of(work_, voice++, number);
      alSourcef(source, AL_PITCH, change.pitch);
      alSourcef(source, AL_GAIN, change.gain);
      alSource3f(source, AL_POSITION, change.x, 0, change.z);
      if (!work_.muffled) continue;
      alFilterf(filter_, AL_LOWPASS_GAINHF, 1 - change.occlusion);
      alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
    }
    alProcessUpdatesSOFT();
  }

  void render(float* samples) { alcRenderSamplesSOFT(device_, samples, kBlock); }

 private:
  Work work_;
  ALCdevice* device_;
  ALCcontext* context_;
  ALuint filter_ = 0;
  std::vector<ALuint> sources_;
};

}  // namespace thud::bench
