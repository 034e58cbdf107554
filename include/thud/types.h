/* The plain types and the habits that every part of the API shares.
 *
 * Structs. An input struct starts with `struct_size` and has an init function that writes its defaults:
 * call thud_x_init(&x, sizeof x), then set what you need. For a struct that Thud fills, set only
 * `struct_size`. Fields are only ever appended, and a struct without `struct_size` never changes.
 *
 * Units. Seconds and kilograms. Positions, lengths and velocities are in the game's own unit (see
 * thud_config.metres_per_unit), except where a comment says "m" or "m/s".
 *
 * Text is UTF-8, and is copied before the call returns. Names ignore letter case.
 *
 * Threads. Each function names one of four contracts:
 *   report   any thread; waits only for another report to be copied
 *   any      any thread but the audio thread; waits while thud_update runs
 *   update   the one thread at a time that calls thud_update
 *   audio    the one thread at a time that renders; never waits
 */
#ifndef THUD_TYPES_H
#define THUD_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* On Windows the build lists a DLL's exports, so one header serves static and shared libraries. */
#if defined(__GNUC__) && !defined(_WIN32)
#define THUD_VISIBLE __attribute__((visibility("default")))
#else
#define THUD_VISIBLE
#endif

#ifdef __cplusplus
#define THUD_API extern "C" THUD_VISIBLE
#else
#define THUD_API THUD_VISIBLE
#endif

#define THUD_VERSION_MAJOR 0
#define THUD_VERSION_MINOR 1
#define THUD_VERSION_PATCH 0

/* The linked library's version, such as "0.1.0". Any thread; the text is static. */
THUD_API const char* thud_version_string(void);

typedef struct thud_engine thud_engine;
typedef struct thud_bank thud_bank;

typedef int32_t thud_result;
enum {
  THUD_OK = 0,
  THUD_ERROR_ARGUMENT = 1,   /* a null pointer, a struct that was not initialised, a value out of range */
  THUD_ERROR_NOT_FINITE = 2, /* NaN, or infinite as a float */
  THUD_ERROR_FULL = 3,       /* a capacity of thud_config ran out; thud_capacity_get names it */
  THUD_ERROR_MEMORY = 4,     /* the allocator failed; nothing changed */
  THUD_ERROR_NOT_FOUND = 5,  /* no such name */
  THUD_ERROR_DATA = 6,       /* a bank, clip, pack or trace is wrong */
  THUD_ERROR_FILE = 7,       /* a file could not be read or written */
  THUD_ERROR_STATE = 8       /* not possible now, such as a call from inside a provider */
};

/* A few words for a result, such as "not finite". Any thread; the text is static. */
THUD_API const char* thud_result_string(thud_result result);

/* Why a call failed and what to do about it. Every `thud_error*` argument may be null. */
typedef struct thud_error {
  char message[1024];
} thud_error;

/* A setting that Thud can work out for itself. */
typedef int32_t thud_switch;
enum { THUD_SWITCH_AUTO = 0, THUD_SWITCH_ON = 1, THUD_SWITCH_OFF = 2 };

typedef int32_t thud_severity;
enum { THUD_SEVERITY_WARNING = 0, THUD_SEVERITY_ERROR = 1 };

typedef struct thud_message {
  uint32_t struct_size;
  thud_severity severity;
  const char* file; /* "" when it is not about a file */
  uint32_t line;    /* from 1; 0 when it is not about a line */
  const char* text; /* "what is wrong; what to do" */
} thud_message;

/* Called on the thread of the call that has something to say. It must not call Thud. */
typedef void (*thud_log_fn)(void* user, const thud_message* message);

/* A world position. */
typedef struct thud_pos {
  double x, y, z;
} thud_pos;

/* A direction or a velocity. */
typedef struct thud_vec {
  float x, y, z;
} thud_vec;

/* Axis-aligned; its faces are inside. */
typedef struct thud_box {
  thud_pos min, max;
} thud_box;

/* The game's own name for one of its things: a pointer, an entity id. Zero is a valid key.
 * Objects, volumes, walkers, groups and played sounds each have their own keys. */
typedef uint64_t thud_key;
#define THUD_NO_KEY UINT64_MAX

/* What made a sound. */
typedef int32_t thud_source_type;
enum {
  THUD_SOURCE_WALKER = 0,
  THUD_SOURCE_OBJECT = 1,
  THUD_SOURCE_PLAY = 2 /* thud_sound_play */
};

/* A name as a number, to compare or look up without text. The same in every run, bank and version. */
typedef uint64_t thud_name;

/* The number of a surface's or a kind's name; 0 for null or "". Any thread. */
THUD_API thud_name thud_name_from_string(const char* text);

#endif
