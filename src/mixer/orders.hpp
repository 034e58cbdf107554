// What the thread that submits cues tells the audio thread about each voice.
#pragma once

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
  std::uint32_t voices = 64;  // The mixer adds room for fades, and for sounds that wait for their time.
  bool sinc = false;
  bool dry = false;      // The host reads each voice apart, in mono, and nothing is mixed.
  float cpu_budget = 0;  // a share of one core; 0 for no limit
  dsp::Target target = dsp::Target::kBaseline;
};

// What never changes while a voice plays. With both a clip and a recipe, the two sound together.
struct Start {
  const Pcm* clip = nullptr;
  const SynthRecipe* recipe = nullptr;
  Excitation excitation;
  float offset = 0;       // seconds into the clip at pitch 1, which may be many laps of a loop
  float fade_in = 0;      // seconds; 0 keeps the attack
  float fade_start = -1;  // seconds after the start at which it fades out; negative for never
  float fade_time = 0;
  std::uint32_t stem = 0;
  bool loop = false;
  bool stereo = false;  // The clip's two channels go to the front pair, where there is one.
};

// What may change at each update. The newest values win, and the mixer ramps to them.
struct Controls {
  float gain = 1;       // With buses and distance. At 0 the voice moves on at almost no cost.
  float pitch = 1;      // from 1/16 to 16
  float speed = -1;     // for synthesis
  float cutoff_hz = 0;  // of the low-pass; 0 for none
  float right = 0;      // With `front`, the level direction from the listener. As it grows shorter than 1 the
  float front = 0;      // sound spreads, until at zero it is in the middle.
  bool paused = false;  // It fades out, and then holds its place.
  std::uint8_t detail = 255;  // of synthesis, in 255ths
};

// The newest state of a slot. Times are audio time.
struct Order {
  Controls controls;
  float stop_fade = 0;
  std::uint64_t voice = 0;
  double start_time = 0;
  double stop_time = kNever;
};

}  // namespace thud::mixer
