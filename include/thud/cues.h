/* What Thud decided: for FMOD, Wwise or your own mixer, for particles, and for AI hearing. */
#ifndef THUD_CUES_H
#define THUD_CUES_H

#include "thud/surfaces.h"
#include "thud/types.h"

/* Later versions may add others: skip those that you do not know. */
typedef int32_t thud_cue_op;
enum {
  THUD_CUE_PLAY = 0,
  THUD_CUE_SET = 1,   /* a loop changed, or thud_sound_set changed a sound */
  THUD_CUE_STOP = 2,  /* a loop ended, or any voice was stolen or stopped */
  THUD_CUE_NOISE = 3, /* sent even where no listener is near or no voice is free */
  THUD_CUE_DROP = 4   /* only with thud_config.explain */
};

/* One playing of a sound. Zero is null, and an id is never used twice. */
typedef struct thud_voice_id {
  uint64_t value;
} thud_voice_id;

/* Text is never null: what does not apply is "". */
typedef struct thud_cue {
  thud_cue_op op;
  thud_source_type source_type;
  thud_key source;
  double time;         /* audio time: the sum of earlier updates' real_dt, plus its place in this one */
  thud_voice_id voice; /* play, set, stop */
  thud_pos position;

  const char* kind;
  const char* surface;
  const char* other; /* contacts: the surface that it touched */
  thud_name kind_name;
  thud_name surface_name;
  thud_name other_name;

  const char* clip; /* play: its path in the bank; "" if only synthesised or an event */
  const char* event;
  const char* bus;
  const char* why; /* drop: one word, such as "too_far"; docs/cues.md lists them */

  thud_decider decided_by; /* why that surface */
  int32_t foot;            /* steps; else -1 */
  float speed;             /* m/s */
  float mass;              /* of the body or the walker */
  float gain;              /* linear, before buses and distance */
  float pitch;
  float loudness; /* the gain before random variation */
  float radius;   /* how far AI hears it */
  float offset;   /* play: seconds into a loop that comes back after being unheard */
  bool loop;
  bool panned; /* false for a first-person walker */
} thud_cue;

/* A later version's cues may be longer, so step through them with thud_cue_at. */
typedef struct thud_cue_list {
  const void* first;
  uint32_t count;
  uint32_t stride;
} thud_cue_list;

/* The last update's cues, in order of time. They and their text last until the next. Thread: update. */
THUD_API thud_cue_list thud_cues(const thud_engine* engine);

/* Null past the end. */
THUD_API const thud_cue* thud_cue_at(thud_cue_list list, uint32_t index);

/* How loud a cue is to a guard at `position`: its loudness at the source, falling evenly to 0 at its
 * radius. Any thread. */
THUD_API float thud_noise_level(const thud_cue* cue, thud_pos position);

/* Your own audio engine finished this voice before its length or `duration` ran out, so the voice is
 * free again. A stale id is harmless. Thread: any. */
THUD_API thud_result thud_voice_finish(thud_engine* engine, thud_voice_id voice);

#endif
