/* What Thud decided: for FMOD, Wwise or your own mixer, for particles, and for AI hearing. */
#ifndef THUD_CUES_H
#define THUD_CUES_H

#include "thud/surfaces.h"
#include "thud/types.h"
#include "thud/walkers.h"

/* Later versions may add others: skip those that you do not know. */
typedef int32_t thud_cue_op;
enum {
  THUD_CUE_PLAY = 0,
  THUD_CUE_SET = 1,   /* a voice's speed, gain, pitch or position changed */
  THUD_CUE_STOP = 2,  /* a loop ended, or any voice was stolen or stopped */
  THUD_CUE_NOISE = 3, /* for AI hearing; sent even where no listener is near or no voice is free */
  THUD_CUE_DROP = 4,  /* a sound was not played; sent only with thud_config.explain */
  THUD_CUE_MIX = 5 /* only how a voice is heard changed, as when the listener moves or a bus is turned down */
};

/* One playing of a sound. Zero is null, and an id is never used twice. */
typedef struct thud_voice_id {
  uint64_t value;
} thud_voice_id;

#define THUD_NO_INDEX UINT32_MAX

/* Text is never null: what does not apply is "". */
typedef struct thud_cue {
  thud_cue_op op;
  thud_source_type source_type;
  thud_key source;
  double time;         /* audio time: the sum of earlier updates' real_dt, plus its place in this one */
  thud_voice_id voice; /* play, set, mix, stop */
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

  /* What happened, as synthesis needs to know it. A length of 0 is unknown. */
  thud_name footwear_name; /* of the walker's type */
  thud_vec velocity;       /* of the source, for the Doppler effect */
  float body_radius;       /* m from the body's centre to the contact */
  float body_size;         /* m along the body's longest side */
  float depth;             /* m of water or snow above the foot or the contact */
  thud_stance stance;      /* of the walker */
  bool has_speed;          /* false for a sound that the game played with no speed */
  bool held;               /* the body was already resting on something, which damps it */
  bool other_sounds;       /* the other side of the contact has a cue of its own */
  bool is_ground;          /* this is the static side, and the mass and size are of what struck it */
  bool submerged;          /* a swimming stroke is made under the surface */

  /* How a voice is heard, in each of its cues. Thud's mixer plays it at gain * bus_gain * distance_gain. */
  bool paused;         /* it fades out and holds its place */
  float bus_gain;      /* with the bus's parents, snapshots and ducking */
  float distance_gain; /* with occlusion, for the nearest listener */
  float rate;          /* how fast it plays: the pitch, with the Doppler effect and slow motion */
  float cutoff_hz;     /* of the low-pass for distance, occlusion and water; 0: none */
  float right;         /* -1 to 1: how far it is to the listener's right */
  float front;         /* -1 to 1: how far it is ahead. Both fall toward 0 close by or overhead */
  float fade;          /* seconds over which a play fades in or a stop fades out */

  /* Where a play's sound is in the bank. These hold for any copy of the bank, in any process. */
  uint32_t bank_id;     /* differs between banks */
  uint32_t sound_index; /* into THUD_BANK_SOUNDS; THUD_NO_INDEX in other cues */
  uint32_t clip_index;  /* into THUD_BANK_CLIPS; THUD_NO_INDEX if it has no clip */
  uint32_t bus_index;   /* into THUD_BANK_BUSES */
  uint32_t seed;        /* of its synthesis */
} thud_cue;

/* A later version's cues may be longer, so step through them with thud_cue_at. */
typedef struct thud_cue_list {
  const void* first;
  uint32_t count;
  uint32_t stride;
} thud_cue_list;

/* The last update's cues, in order of time. They and their text last until the next. Thread: update. */
THUD_API thud_cue_list thud_cues(const thud_engine* engine);

/* The audio time at which the last update ended, for thud_mixer_submit. Thread: update. */
THUD_API double thud_cues_end_time(const thud_engine* engine);

/* Null past the end. */
THUD_API const thud_cue* thud_cue_at(thud_cue_list list, uint32_t index);

/* How loud a cue is to a guard at `position`: its loudness at the source, falling evenly to 0 at its
 * radius. Any thread. */
THUD_API float thud_noise_level(const thud_cue* cue, thud_pos position);

/* Your own audio engine finished this voice before its length or `duration` ran out, so the voice is
 * free again. A stale id is harmless. Thread: any. */
THUD_API thud_result thud_voice_finish(thud_engine* engine, thud_voice_id voice);

#endif
