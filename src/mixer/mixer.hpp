// The mixer as the engine sees it. It knows nothing of banks, buses or the world.
#pragma once

#include <cstdint>

#include "base/excitation.hpp"
#include "base/memory.hpp"
#include "base/pcm.hpp"
#include "base/synth_recipe.hpp"

namespace thud::mixer {

struct Settings {
  std::uint32_t sample_rate = 48000;
  std::uint32_t channels = 2;
  std::uint32_t stems = 1;    // outputs of `channels` each
  std::uint32_t voices = 64;  // the mixer adds spare slots for fades and lateness
  bool sinc = false;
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

// Zero is null. One whose playing has ended is harmless.
struct Handle {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
};

class Mixer {
 public:
  Mixer(Memory& memory, const Settings& settings);

  // The update thread. Between these two calls come the starts and changes of one update, which covers
  // audio time from `time` for `seconds`.
  void begin_update(double time, double seconds);
  void end_update();

  Handle start(const Start& start, const Controls& controls);  // null when no slot is free
  void set(Handle handle, const Controls& controls);
  void stop(Handle handle, double time, float fade_seconds);

  // Whether a slot may still read that bank's memory.
  bool reads(std::uint32_t bank) const;
  std::uint32_t slots_in_use() const;
  std::uint32_t slot_count() const;

  // Any thread.
  void set_paused(bool paused);
  void set_sample_rate(std::uint32_t sample_rate);
  const char* instruction_set() const;

  // The audio thread. `render` sums the stems.
  void render(float* samples, std::uint32_t frames);
  void render_stems(float* const* buffers, std::uint32_t frames);
};

}  // namespace thud::mixer
