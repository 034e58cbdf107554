/* Playing a bank's sounds directly. Each call takes effect at the next thud_update. Thread: any. */
#ifndef THUD_SOUNDS_H
#define THUD_SOUNDS_H

#include "thud/types.h"

typedef struct thud_sound {
  uint32_t struct_size;
  thud_key id;         /* THUD_NO_KEY, or a key to change or stop it by; it replaces a sound with that key */
  const char* surface; /* null: the default surface */
  const char* kind;    /* "step", "impact", or a kind of your own. Slides and rolls play until stopped */
  const char* other;   /* the surface that it strikes or rubs, or null */
  const char* walker;  /* the walker type whose footwear and weight it has, or null */
  thud_pos position;
  thud_vec velocity; /* for Doppler */
  float gain;        /* 1 */
  float pitch;       /* 1 */
  float speed;       /* negative: none; else m/s, which applies the sound's own mapping */
  bool panned;       /* true; false plays it at the listener, wherever that is */
} thud_sound;

THUD_API void thud_sound_init(thud_sound* sound, size_t size);

/* When more are waiting than max_voices + max_sounds, it is lost and counted. */
THUD_API thud_result thud_sound_play(thud_engine* engine, const thud_sound* sound);

/* Gives the sound `sound->id` this position, velocity, gain, pitch and speed. One that has ended is harmless.
 */
THUD_API thud_result thud_sound_set(thud_engine* engine, const thud_sound* sound);

/* Fades it out. One that has ended is harmless. */
THUD_API thud_result thud_sound_stop(thud_engine* engine, thud_key id);

/* Fades out every loop that thud_sound_play started, with a key or without. */
THUD_API thud_result thud_sound_stop_loops(thud_engine* engine);

#endif
