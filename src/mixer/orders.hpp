// What the update thread tells the audio thread.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "dsp/pcm.hpp"
#include "dsp/target.hpp"
#include "synth/excitation.hpp"
#include "synth/recipe.hpp"

namespace thud::mixer {

inline constexpr std::uint32_t kMaxChannels = 8;
inline constexpr std::uint32_t kMaxQuantum = 256;  // frames mixed at a time, whatever the host asks for
inline constexpr double kNever = std::numeric_limits<double>::infinity();

struct Settings {
  std::uint32_t sample_rate = 48000;
  std::uint32_t channels = 2;
  std::uint32_t stems = 1;    // outputs of `channels` each
  std::uint32_t voices = 64;  // the mixer adds spare slots for fades and lateness
  bool sinc = false;
  dsp::Target target = dsp::Target::kBaseline;
};

// What never changes in a playing. With both a clip and a recipe, the two sound together.
struct Start {
  double time = 0;  // audio time, within the present update
  const Pcm* clip = nullptr;
  const SynthRecipe* recipe = nullptr;
  Excitation excitation;
  bool loop = false;
  double offset = 0;      // seconds into the clip at pitch 1; may be many laps of a loop
  float fade_in = 0;      // seconds; 0 keeps the attack
  float fade_start = -1;  // seconds after the start at which it fades out; negative: never
  float fade_time = 0;
  std::uint32_t stem = 0;
  std::uint32_t bank = 0;  // which bank `clip` and `recipe` point into, for reads()
};

// What may change at each update. The newest wins, and the mixer ramps to it.
struct Controls {
  float gain = 1;       // with buses and distance; 0 to 1000. At 0 the playing moves on at almost no cost
  float pitch = 1;      // 1/16 to 16
  float speed = -1;     // for synthesis
  float cutoff_hz = 0;  // of the low-pass; 0: none
  float right = 0;      // the level direction from the listener. Shorter than 1, it spreads...
  float front = 0;      // ...until at zero the sound is in the middle
  bool paused = false;  // fades out, then holds its place
};

// A slot's newest state.
struct Order {
  Controls controls;
  float stop_fade = 0;
  double stop_time = kNever;
};

}  // namespace thud::mixer
