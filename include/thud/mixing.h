/* Listeners, buses, pauses and the audio itself. */
#ifndef THUD_MIXING_H
#define THUD_MIXING_H

#include "thud/types.h"

#define THUD_MAX_LISTENERS 8

/* A sound is heard by the nearest listener. In an engine with a mixer, listener 0 starts at the origin. With
 * no listener at all, as on a server, every sound is as loud as at its source. */
typedef struct thud_listener {
  uint32_t struct_size;
  /* Which listener this is. Those above 0 are for split screen. */
  uint32_t index;
  thud_pos position;
  /* The way that it faces. With no direction, it faces ahead in the engine's axes, which is -Z, or +Z if they
   * are left-handed, or +Y if Z is up. */
  thud_vec forward;
  /* Where the top of its head points. With no direction, that is the engine's up. */
  thud_vec up;
  /* It is used only for the Doppler effect. */
  thud_vec velocity;
  /* When false, the listener is taken away. Default: true. */
  bool enabled;

  /* Where distances are measured from. In a third-person, top-down or strategy game, put the listener at the
   * camera and this at the character. Directions then match the screen, and loudness follows the character.
   */
  thud_pos attenuation_position;
  /* When false, distances are measured from `position`. */
  bool has_attenuation_position;
} thud_listener;

THUD_API void thud_listener_init(thud_listener* listener, size_t size);

/* All calls from here to thud_set_suspended take effect at the next thud_update. Thread: any. */
THUD_API thud_result thud_listener_set(thud_engine* engine, const thud_listener* listener);

/* How far walls hide a source's sounds, from 0 (clear) to 1 (dull and quiet). It lasts until it is set
 * to 0 or the source goes: an object or a walker is removed, a walker's reports cease, or a played sound
 * ends. */
THUD_API thud_result thud_occlusion_set(thud_engine* engine, thud_source_type type, thud_key source,
                                        float amount);

/* The game's own settings for a bus, on top of the bank's. They outlast a change of bank. */
typedef struct thud_bus {
  uint32_t struct_size;
  /* A path such as "sfx/footsteps". Null or "" is the master bus. */
  const char* path;
  float volume_db;
  bool muted;
  bool paused;
  /* When true, it ducks other buses as if a voice played on it. This is for sound that Thud does not mix. */
  bool sounding;
} thud_bus;

THUD_API void thud_bus_init(thud_bus* bus, size_t size);
THUD_API thud_result thud_bus_set(thud_engine* engine, const thud_bus* bus);

/* Moves one of the bank's snapshots to `amount` (0 to 1) over `fade` seconds of real time. */
THUD_API thud_result thud_snapshot_set(thud_engine* engine, const char* name, float amount, float fade);

/* Everything fades out, and later resumes in place. */
THUD_API thud_result thud_set_paused(thud_engine* engine, bool paused);

/* The same for a phone's suspend, apart from the game's pause. The audio fades with no update needed. */
THUD_API thud_result thud_set_suspended(thud_engine* engine, bool suspended);

/* Tells the mixer that the device has changed its rate. Sounds go on in place from the next thud_render.
 * Thread: any. */
THUD_API thud_result thud_set_sample_rate(thud_engine* engine, uint32_t sample_rate);

/* A bus's whole gain at the last update, with its parents, snapshots and ducking: for a game that
 * sounds the cues itself. 1 for an unknown bus. Thread: any. */
THUD_API float thud_bus_gain(const thud_engine* engine, const char* path);

/* Writes `frames` interleaved frames of thud_config.channels floats, all within -1 to 1. Any count gives
 * the same samples. Never allocates, frees, locks, logs or calls the game, so a failure leaves no
 * message. With no mixer it writes silence. Thread: audio. */
THUD_API thud_result thud_render(thud_engine* engine, float* samples, uint32_t frames);

/* The same into 1 + thud_config.stem_count buffers: first all that belongs to no stem, then each stem.
 * They sum to what thud_render would have written. Thread: audio. */
THUD_API thud_result thud_render_stems(thud_engine* engine, float* const* buffers, uint32_t frames);

#endif
