/* What an update decided. Thud's mixer plays from these cues alone, and a game can read them too: for its own
 * audio engine, for particles, and for AI hearing. */
#ifndef THUD_CUES_H
#define THUD_CUES_H

#include "thud/surfaces.h"
#include "thud/types.h"
#include "thud/walkers.h"

/* Later versions may add others, so skip any that you do not know. */
typedef int32_t thud_cue_op;
enum {
  THUD_CUE_PLAY = 0,  /* A voice starts. */
  THUD_CUE_SET = 1,   /* A voice's speed, gain, pitch or position changed. */
  THUD_CUE_STOP = 2,  /* A loop ended, or any voice was stolen or stopped. */
  THUD_CUE_NOISE = 3, /* AI could hear something, whether or not a listener is near. */
  THUD_CUE_DROP = 4,  /* A sound was not played. It is sent only with thud_config.explain. */
  THUD_CUE_MIX = 5    /* Only the way that a voice is heard changed, as when the listener moves. */
};

/* One playing of a sound. Zero is null, and an id is never used twice. */
typedef struct thud_voice_id {
  uint64_t value;
} thud_voice_id;

#define THUD_NO_INDEX UINT32_MAX

/* A cue's text is never null. Text that does not apply is "". */
typedef struct thud_cue {
  thud_cue_op op;
  thud_source_type source_type;
  thud_key source;
  /* The audio time, which is the sum of all earlier updates' real_dt, plus the cue's place in this update. */
  double time;
  /* The voice that a play, set, mix or stop is about. */
  thud_voice_id voice;
  thud_pos position;

  const char* kind;
  const char* surface;
  /* For a contact, the surface that it touched. */
  const char* other;
  /* The same three names as numbers, which are quick to compare. See thud_name_from_string. */
  thud_name kind_name;
  thud_name surface_name;
  thud_name other_name;

  /* The clip's path in the bank, or "" for a sound that is only synthesised or is an event. */
  const char* clip;
  const char* event;
  const char* bus;
  /* For a drop, the reason in one word, such as "too_far". docs/cues.md lists them. */
  const char* why;

  /* What chose the surface. */
  thud_decider decided_by;
  /* Which foot made a step, or -1 for any other sound. */
  int32_t foot;
  /* The speed of the gait, the landing, the hit, the slip or the roll, in m/s. */
  float speed;
  /* The mass of the body or the walker. */
  float mass;
  /* The linear gain, before buses and distance. */
  float gain;
  float pitch;
  /* The gain before random variation. */
  float loudness;
  /* How far away AI can hear it. */
  float radius;
  /* For the play of a loop that comes back after being unheard, the seconds into it at which to start. */
  float offset;
  bool loop;
  /* False for a sound that plays at the listener, such as a first-person walker's. */
  bool panned;

  /* The footwear of the walker's type. This and the fields down to `submerged` are what synthesis needs to
   * know of what happened. */
  thud_name footwear_name;
  /* The distance in m from the body's centre to the contact, or 0 if it is unknown. */
  float body_radius;
  /* The length in m of the body's longest side, or 0 if it is unknown. */
  float body_size;
  /* The depth in m of the water or snow above the foot or the contact. */
  float depth;
  thud_stance stance;
  /* False for a sound that the game played with no speed. */
  bool has_speed;
  /* Whether the body was already resting on something, which damps it. */
  bool held;
  /* Whether the other side of the contact has a cue of its own. */
  bool other_sounds;
  /* Whether this is the static side of a contact. The mass and size are then those of what struck it. */
  bool is_ground;
  /* Whether a swimming stroke is made under the surface. */
  bool submerged;

  /* While this is true, the voice fades out and holds its place. This and the fields down to `fade` say how a
   * voice is heard, and each of its cues has them. */
  bool paused;
  /* The gain of its bus, with the bus's parents, snapshots and ducking. */
  float bus_gain;
  /* The gain of distance and occlusion, for the nearest listener. Thud's mixer plays the voice at gain *
   * bus_gain * distance_gain. */
  float distance_gain;
  /* How fast it plays, which is its pitch with the Doppler effect and slow motion. */
  float rate;
  /* The cutoff of its low-pass for speed, distance, occlusion and water, or 0 for none. */
  float cutoff_hz;
  /* How far it is to the listener's right, from -1 to 1. */
  float right;
  /* How far it is ahead, from -1 to 1. This and `right` both fall toward 0 close by or overhead. */
  float front;
  /* The seconds over which a play fades in or a stop fades out. */
  float fade;

  /* For a play, a number that tells its bank from others. It and the indices below are the same for any copy
   * of the bank, in any process. */
  uint32_t bank_id;
  /* For a play, an index into THUD_BANK_SOUNDS. Other cues have THUD_NO_INDEX. */
  uint32_t sound_index;
  /* For a play that has a clip, an index into THUD_BANK_CLIPS. Other cues have THUD_NO_INDEX. */
  uint32_t clip_index;
  /* An index into THUD_BANK_BUSES. */
  uint32_t bus_index;
  /* For a play, the seed of its synthesis. */
  uint32_t seed;
} thud_cue;

/* A later version's cues may be longer, so step through them with thud_cue_at. */
typedef struct thud_cue_list {
  const void* first;
  uint32_t count;
  uint32_t stride;
} thud_cue_list;

/* The last update's cues, in order of time. They and their text last until the next update. Thread: update.
 */
THUD_API thud_cue_list thud_cues(const thud_engine* engine);

/* The audio time at which the last update ended, for thud_mixer_submit. Thread: update. */
THUD_API double thud_cues_end_time(const thud_engine* engine);

/* The cue at `index`, or null past the end of the list. Any thread. */
THUD_API const thud_cue* thud_cue_at(thud_cue_list list, uint32_t index);

/* How loud a cue is to a guard at `position`. That is its loudness at the source, and falls evenly to 0 at
 * its radius. Any thread. */
THUD_API float thud_noise_level(const thud_cue* cue, thud_pos position);

/* Tells Thud that your own audio engine finished this voice before its length or `duration` ran out, so that
 * the voice is free again. A stale id is harmless. Thread: any. */
THUD_API thud_result thud_voice_finish(thud_engine* engine, thud_voice_id voice);

#endif
