/* Creating an engine and moving it through time. */
#ifndef THUD_ENGINE_H
#define THUD_ENGINE_H

#include "thud/types.h"

typedef int32_t thud_up_axis;
enum { THUD_UP_Y = 0, THUD_UP_Z = 1 };

typedef int32_t thud_resampler;
enum {
  THUD_RESAMPLER_CUBIC = 0,
  THUD_RESAMPLER_SINC = 1 /* costs more, and does not alias when pitched up */
};

/* `allocate` returns null when it fails. Neither is ever called on the audio thread. */
typedef struct thud_allocator {
  void* (*allocate)(void* user, size_t bytes, size_t alignment);
  void (*release)(void* user, void* memory, size_t bytes, size_t alignment);
  void* user;
} thud_allocator;

/* Receives the next piece of a trace. The pieces, joined, are the file. It must not call Thud. */
typedef void (*thud_record_fn)(void* user, const char* text, size_t size);

typedef struct thud_config {
  uint32_t struct_size;
  const thud_bank* bank; /* null: the built-in bank. The engine takes its own reference */
  uint64_t seed;         /* 1 */

  thud_up_axis up_axis;  /* THUD_UP_Y */
  bool left_handed;      /* false */
  float metres_per_unit; /* 1; 0.01 for a game in centimetres */

  bool mixer;               /* true; false for a server, or a game that sounds the cues itself */
  uint32_t sample_rate;     /* 48000; 22050 to 192000 */
  uint32_t channels;        /* 2; or 1, 6 (5.1) or 8 (7.1), in WAV order */
  thud_resampler resampler; /* THUD_RESAMPLER_CUBIC */
  const char* const* stems; /* buses that thud_render_stems keeps apart, each with the buses under it */
  uint32_t stem_count;      /* 0; at most 15 */

  float doppler;    /* 0: off; 1: as in air; at most 10 */
  float time_pitch; /* 0: slow motion keeps pitch; 1: pitch follows the time scale */
  bool explain;     /* false; true adds a THUD_CUE_DROP for each sound that is not played */

  /* When one of these runs out, whatever would be quietest at the listener is lost, and the log says so once.
   */
  uint32_t max_voices;    /* sounds that play at once */
  uint32_t max_loops;     /* slides and rolls in earshot, and loops that wait unheard for a voice */
  uint32_t max_walkers;   /* walkers that move; it also makes room for six reports of each between updates */
  uint32_t max_bodies;    /* moving bodies whose contacts are followed */
  uint32_t max_contacts;  /* reports between updates of contacts that are not at rest */
  uint32_t max_sounds;    /* new sounds that are weighed in one update, beyond max_voices */
  uint32_t cache_entries; /* 50: providers' answers; 0 turns the cache off; at most 4096 */

  thud_allocator allocator; /* all null: operator new. Banks do not use it */
  thud_log_fn log;          /* null: silent */
  void* log_user;
  thud_record_fn
      record; /* null; when set, every call is written as a trace, and reports wait as "any" does */
  void* record_user;

  /* Whether listener 0 stands at the origin until the game sets one. "Auto" means that it does if there is a
   * mixer, so a server has no listener, and ranks its sounds by their loudness at the source. */
  thud_switch origin_listener;
} thud_config;

THUD_API void thud_config_init(thud_config* config, size_t size);

/* `config` may be null for the defaults. On failure `*engine` is null. Any thread. */
THUD_API thud_result thud_engine_create(const thud_config* config, thud_engine** engine, thud_error* error);

/* Stop every other caller first, the audio thread included. Null is harmless. */
THUD_API void thud_engine_destroy(thud_engine* engine);

/* Why the engine's latest failed call failed, on whichever thread; "" if none has. Thread: report. */
THUD_API void thud_engine_last_error(const thud_engine* engine, thud_error* error);

/* Swaps the bank while sounding: one-shots finish and loops cross-fade. Null is the built-in bank.
 * The engine takes its own reference, and lets the old bank go in a later thud_update. Thread: any. */
THUD_API thud_result thud_engine_set_bank(thud_engine* engine, const thud_bank* bank);

#define THUD_MAX_DT 60.0

/* Once a frame: `dt` seconds have passed (0 to THUD_MAX_DT). Decides what the reports since the last
 * update sound like, calls the providers, and replaces the cues. Never allocates. Thread: update. */
THUD_API thud_result thud_update(thud_engine* engine, double dt);

/* The same for a game whose clock is slowed, sped up or stopped: `dt` of game time in `real_dt`. */
THUD_API thud_result thud_update_scaled(thud_engine* engine, double dt, double real_dt);

/* Ends a physics step of `dt` seconds: the contacts and walkers reported since the last belong to it.
 * In a game that never calls it, each update is one step. Thread: report. */
THUD_API thud_result thud_physics_step(thud_engine* engine, double dt);

/* While on, the game is replaying steps after a rollback: reports move walkers without a sound, and
 * contacts and physics steps are ignored. Thread: report. */
THUD_API thud_result thud_set_resimulating(thud_engine* engine, bool on);

/* The game added `by` to every position. Nothing sounds or stops. Thread: any. */
THUD_API thud_result thud_shift_origin(thud_engine* engine, thud_pos by);

#endif
