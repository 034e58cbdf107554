/* Playing a bank's sounds directly, for things that are neither walkers nor rigid bodies, such as a bullet's
 * impact. Each call takes effect at the next thud_update. Thread: any. */
#ifndef THUD_SOUNDS_H
#define THUD_SOUNDS_H

#include "thud/types.h"

typedef struct thud_sound {
  uint32_t struct_size;
  /* A key by which the sound can later be changed or stopped. It replaces any sound that has the same key.
   * Default: THUD_NO_KEY. */
  thud_key id;
  /* The name of a surface, or null for the bank's default surface. */
  const char* surface;
  /* "step", "impact", or any other kind that the bank has. thud_sound_play requires it. A loop, such as a
   * slide or a roll, plays until it is stopped. */
  const char* kind;
  /* The surface that it strikes or rubs against, or null. */
  const char* other;
  /* The walker type whose footwear and weight it should have, or null. */
  const char* walker;
  thud_pos position;
  /* The velocity of what carries the sound. A one-shot moves along at it while it rings, and it gives any
   * sound its Doppler effect. */
  thud_vec velocity;
  /* A factor on the sound's amplitude. Default: 1. */
  float gain;
  /* A factor on the sound's pitch, where 2 is an octave up. Default: 1. */
  float pitch;
  /* A speed in m/s, which the bank maps to gain and pitch as it does for a real step or contact. A negative
   * speed skips that mapping. Default: -1. */
  float speed;
  /* When false, the sound plays at the listener, whatever its position. Default: true. */
  bool panned;
  /* The mass in kg and the longest side of the thing that sounds. They set a synthesised sound's pitch and
   * timbre, and leave its level to `gain`. Zero is unknown. With `walker`, that type's weight is the mass. */
  double mass;
  double size;
} thud_sound;

THUD_API void thud_sound_init(thud_sound* sound, size_t size);

/* Starts a sound. The result is THUD_ERROR_NOT_FOUND if the bank has no such kind. Up to max_voices +
 * max_sounds may wait for the next update. Beyond that, the quietest is lost and counted. */
THUD_API thud_result thud_sound_play(thud_engine* engine, const thud_sound* sound);

/* Gives the sound whose key is `sound->id` a new position, velocity, gain, pitch and speed. The other fields
 * are ignored. It is harmless if the sound has ended. */
THUD_API thud_result thud_sound_set(thud_engine* engine, const thud_sound* sound);

/* Fades out the sound that has this key. It is harmless if the sound has ended. */
THUD_API thud_result thud_sound_stop(thud_engine* engine, thud_key id);

/* Fades out every loop that thud_sound_play started, whether it has a key or not. */
THUD_API thud_result thud_sound_stop_loops(thud_engine* engine);

#endif
