/* Creating an engine and moving it through time. */
#ifndef THUD_ENGINE_H
#define THUD_ENGINE_H

#include "thud/types.h"

typedef int32_t thud_up_axis;
enum { THUD_UP_Y = 0, THUD_UP_Z = 1 };

/* How the mixer reads a clip whose pitch or sample rate differs from the output's. */
typedef int32_t thud_resampler;
enum {
  THUD_RESAMPLER_CUBIC = 0,
  /* It costs more, but a clip that is pitched up does not alias. */
  THUD_RESAMPLER_SINC = 1
};

/* The instruction sets of x86-64 that the mixer has code for. Other processors always use their own. */
typedef int32_t thud_simd;
enum { THUD_SIMD_BASELINE = 0, THUD_SIMD_SSE4 = 1, THUD_SIMD_AVX2 = 2, THUD_SIMD_AVX512 = 3 };

/* The game's own allocator. `allocate` returns null when it fails. Neither function is ever called on the
 * audio thread. */
typedef struct thud_allocator {
  void* (*allocate)(void* user, size_t bytes, size_t alignment);
  void (*release)(void* user, void* memory, size_t bytes, size_t alignment);
  void* user;
} thud_allocator;

/* Receives the next piece of a trace's text. Joined in order, the pieces are the file. It must not call
 * Thud. */
typedef void (*thud_record_fn)(void* user, const char* text, size_t size);

typedef struct thud_config {
  uint32_t struct_size;
  /* Null means the built-in bank. The engine takes a reference of its own. */
  const thud_bank* bank;
  /* The same calls with the same seed and bank make the same random choices. Default: 1. */
  uint64_t seed;

  /* Default: THUD_UP_Y. */
  thud_up_axis up_axis;
  /* Set it for left-handed axes, such as Unity's or Unreal's, or the left and right ears will be swapped. */
  bool left_handed;
  /* The length of the game's unit in metres, so 0.01 for a game in centimetres. Default: 1. */
  float metres_per_unit;

  /* Set it to false for a server, or for a game that plays the cues itself. Default: true. */
  bool mixer;
  /* The rate of the audio that thud_render writes. Default: 48000. */
  uint32_t sample_rate;
  /* It may be 1, 2, 6 for 5.1, or 8 for 7.1. Channels are in the order of a WAV file's. Default: 2. */
  uint32_t channels;
  /* Default: THUD_RESAMPLER_CUBIC. */
  thud_resampler resampler;
  /* The paths of the buses that thud_render_stems keeps apart. Each stem includes the buses under it. */
  const char* const* stems;
  uint32_t stem_count;

  /* The strength of the Doppler effect. At 0 there is none, and at 1 it is as in air. */
  float doppler;
  /* How far pitch follows the time scale of thud_update_scaled. At 0 slow motion keeps its pitch, and at 1
   * half speed is an octave lower. */
  float time_pitch;
  /* When true, each sound that is not played gives a THUD_CUE_DROP that says why. */
  bool explain;

  /* The number of sounds that can play at once. This and the next five are capacities. When one runs out,
   * whatever would be quietest at the listener is lost, and the log says so once.
   * Default: 64. */
  uint32_t max_voices;
  /* The number of slides and rolls in earshot, and of loops that wait unheard for a voice. Default: 128. */
  uint32_t max_loops;
  /* The number of walkers that are moving. Default: 1024. */
  uint32_t max_walkers;
  /* The number of moving bodies whose contacts are followed. Default: 2048. */
  uint32_t max_bodies;
  /* The number of contacts that can be reported between two updates, apart from those at rest.
   * Default: 2048. */
  uint32_t max_contacts;
  /* The number of new sounds that one update can weigh, beyond max_voices. Default: 64. */
  uint32_t max_sounds;
  /* The number of providers' answers that are cached. 0 turns the cache off. Default: 50. */
  uint32_t cache_entries;

  /* If its functions are null, the engine uses operator new. Banks never use this allocator. */
  thud_allocator allocator;
  /* Receives warnings and errors. Set it, or you will not be told why something is silent. */
  thud_log_fn log;
  void* log_user;
  /* If it is set, every call is written to it as a trace. A report then waits while thud_update runs, as a
   * function with the contract "any" does. */
  thud_record_fn record;
  void* record_user;

  /* Whether listener 0 stands at the origin until the game sets one. "Auto" means that it does if there is a
   * mixer, so a server has no listener, and ranks its sounds by their loudness at the source. */
  thud_switch origin_listener;

  /* How many reports there is room for between two updates, for each of max_walkers. A walker sends one for
   * each physics step and one for each foot that it reports. There is always room for 512 more. Default: 4.
   */
  uint32_t reports_per_walker;

  /* The share of one core that updates and mixing may use together, such as 0.05, or 0 for no limit. Over it,
   * the mixer gives up detail and then its quietest voices. It measures real time, so leave it at 0 to render
   * offline. Cues never depend on it. */
  float cpu_budget;
  /* The mixer uses the best instruction set that the processor has, up to this one. Default:
   * THUD_SIMD_AVX512. */
  thud_simd max_simd;
} thud_config;

THUD_API void thud_config_init(thud_config* config, size_t size);

/* Creates an engine. `config` may be null for the defaults. On failure `*engine` is null. Any thread may call
 * it. */
THUD_API thud_result thud_engine_create(const thud_config* config, thud_engine** engine, thud_error* error);

/* Every other thread must have stopped using the engine first, and that includes the audio thread. Null is
 * harmless. */
THUD_API void thud_engine_destroy(thud_engine* engine);

/* Gives the reason for the engine's latest failed call, on whichever thread that was made, or "" if no call
 * has failed. Thread: report. */
THUD_API void thud_engine_last_error(const thud_engine* engine, thud_error* error);

/* Changes the bank while the game plays. One-shots finish with the old bank, and loops cross-fade to the new.
 * Null means the built-in bank. The engine takes a reference of its own, and lets go of the old bank in a
 * later thud_update. Thread: any. */
THUD_API thud_result thud_engine_set_bank(thud_engine* engine, const thud_bank* bank);

/* The most seconds that one update or physics step may cover. */
#define THUD_MAX_DT 60.0

/* Call it once a frame, with the seconds that have passed. It decides what the reports since the last update
 * sound like, asking the providers as needed, and replaces the cues. It never allocates. Thread: update. */
THUD_API thud_result thud_update(thud_engine* engine, double dt);

/* The same as thud_update, for a game whose clock is slowed, sped up or stopped. `dt` seconds of game time
 * have passed in `real_dt` seconds of real time. Thread: update. */
THUD_API thud_result thud_update_scaled(thud_engine* engine, double dt, double real_dt);

/* Ends a physics step of `dt` seconds. The contacts and walkers that were reported since the last step belong
 * to this one. The physics adapters call it for you. In a game that never calls it, each update counts as one
 * step. Thread: report. */
THUD_API thud_result thud_physics_step(thud_engine* engine, double dt);

/* Turn it on while a networked game replays steps after a rollback, so that they do not sound twice. Walkers
 * then move in silence, and contacts and physics steps are ignored. Thread: report. */
THUD_API thud_result thud_set_resimulating(thud_engine* engine, bool on);

/* Tells Thud that the game has added `by` to every position, as a large world does to keep the player near
 * the origin. No sound starts or stops because of it. Thread: any. */
THUD_API thud_result thud_shift_origin(thud_engine* engine, thud_pos by);

#endif
