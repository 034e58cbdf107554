// The work that Thud's mixer and its peer are both given.
#pragma once

#include <array>

#include "measure.hpp"

namespace thud::bench {

inline constexpr int kVoices = 256;
inline constexpr int kClips = 64;
inline constexpr int kSampleRate = 48000;
inline constexpr int kBlock = 256;
inline constexpr int kUpdateFrames = 800;
inline constexpr int kBlocksInATurn = 25;  // which is eight updates

struct Work {
  int voices = kVoices;
  std::array<float, 2> pitch{0.8F, 1.25F};
  bool muffled = false;
  bool sinc = false;
  const char* kind =
      nullptr;  // When it is set, Thud plays the built-in bank's sound. The peer still plays clips.
};

struct Change {
  float pitch, gain, x, z, occlusion, speed;
};

inline Change change_of(const Work& work, int voice, int update) {
  const float wave = std::abs(static_cast<float>((voice * 37 + update) % 200) / 100 - 1);
  return {work.pitch[0] + (work.pitch[1] - work.pitch[0]) * wave,
          0.02F + 0.02F * wave,
          2 * wave - 1,
          -1,
          0.2F + 0.6F * wave,
          1 + 2 * wave};
}

template <typename Mixer>
class Workload {
 public:
  template <typename... Arguments>
  explicit Workload(Arguments... arguments) : mixer(arguments...) {
    turn();
  }

  void turn() {
    for (int block = 0; block < kBlocksInATurn; ++block) {
      catch_up();
      render();
    }
  }

  void catch_up() {
    for (frames_ahead_ -= kBlock; frames_ahead_ < 0; frames_ahead_ += kUpdateFrames) mixer.update(++updates_);
  }

  void render() { mixer.render(samples_.data()); }

  Mixer mixer;

 private:
  std::array<float, 2 * kBlock> samples_{};
  int frames_ahead_ = 0;
  int updates_ = 0;
};

}  // namespace thud::bench
