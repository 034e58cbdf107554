#include "output/device.hpp"

#ifdef THUD_HAS_SDL

#define SDL_MAIN_HANDLED
#include <SDL.h>

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

#include "messages.hpp"

namespace thud::cli {
namespace {

// ALSA prints a screen of complaints on a machine with no sound card.
struct QuietStderr {
#ifdef __linux__
  QuietStderr() {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  ~QuietStderr() {
    dup2(kept, STDERR_FILENO);
    close(kept);
  }
  int kept = dup(STDERR_FILENO);
#endif
};

// Audio is queued from the updating thread, so a live run renders exactly what a written one does.
class Device : public Sink {
 public:
  Device(SDL_AudioDeviceID id, const RunInfo& info)
      : id_(id), most_queued_(info.rate / 10 * info.channels * static_cast<std::uint32_t>(sizeof(float))) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() override {
    SDL_CloseAudioDevice(id_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }

  void audio(std::span<const float> samples) override {
    SDL_QueueAudio(id_, samples.data(), static_cast<Uint32>(samples.size_bytes()));
    wait_until(most_queued_);
  }

  void finish() override { wait_until(0); }

 private:
  void wait_until(std::uint32_t queued) const {
    constexpr int kMostWaits = 1500;
    for (int waits = 0; SDL_GetQueuedAudioSize(id_) > queued; ++waits) {
      if (waits == kMostWaits)
        throw BadInput("thud: the audio device has stopped; give -o OUT.wav to write a file");
      SDL_PauseAudioDevice(id_, 0);  // it starts once the queue is full
      SDL_Delay(2);
    }
  }

  SDL_AudioDeviceID id_;
  std::uint32_t most_queued_;
};

}  // namespace

std::unique_ptr<Sink> open_device(const RunInfo& info, std::string& reason) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_AudioSpec wanted{};
  wanted.freq = static_cast<int>(info.rate);
  wanted.format = AUDIO_F32SYS;
  wanted.channels = static_cast<Uint8>(info.channels);
  wanted.samples = 1024;
  [[maybe_unused]] const QuietStderr quiet{};
  const bool ready = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  const SDL_AudioDeviceID id = ready ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0) : 0;
  if (id != 0) return std::make_unique<Device>(id, info);
  reason = SDL_GetError();
  if (ready) SDL_QuitSubSystem(SDL_INIT_AUDIO);
  return nullptr;
}

}  // namespace thud::cli

#else

std::unique_ptr<thud::cli::Sink> thud::cli::open_device(const RunInfo& /*info*/, std::string& reason) {
  reason = "this build has no SDL2";
  return nullptr;
}

#endif
