/* The plain types, and the conventions that the whole API follows.
 *
 * Structs. A struct that you fill starts with `struct_size`, and has an init function that writes its
 * defaults. Call thud_x_init(&x, sizeof x), and then set the fields that you need. For a struct that Thud
 * fills, set only `struct_size`. This lets later versions append fields without breaking your program. A
 * field's default is zero, false or null unless its comment gives another.
 *
 * Units. Times are in seconds and masses in kilograms. Positions, lengths and velocities are in the game's
 * own unit (see thud_config.metres_per_unit), except where a comment says "metres" or "m/s".
 *
 * Text is UTF-8. Thud copies what it needs before the call returns. Names ignore letter case.
 *
 * Errors. A function that can fail returns a thud_result. If it takes an engine, the reason goes to the
 * engine's log and to thud_engine_last_error. Most others take a thud_error to write the reason in.
 *
 * Threads. Each function, or the top of its header, names one of four contracts:
 *   report   Any thread may call it. It waits only while another report is being copied.
 *   any      Any thread but the audio thread may call it. It waits while thud_update runs.
 *   update   Only the thread that calls thud_update may call it. That may be any one thread at a time.
 *   audio    Only the thread that renders may call it. It never waits.
 */
#ifndef THUD_TYPES_H
#define THUD_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Windows needs no dllimport here, because the build lists a DLL's exports. So the same header serves both
 * static and shared libraries. */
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

/* Returns the version of the library that is linked, such as "0.1.0". The text is static, and any thread may
 * call it. */
THUD_API const char* thud_version_string(void);

typedef struct thud_engine thud_engine;
typedef struct thud_bank thud_bank;

typedef int32_t thud_result;
enum {
  THUD_OK = 0,
  /* A pointer is null, a struct was not initialised, or a value is outside its limits. */
  THUD_ERROR_ARGUMENT = 1,
  /* A number is NaN, or too large for a float. */
  THUD_ERROR_NOT_FINITE = 2,
  /* One of thud_config's capacities ran out. The message and thud_capacity_get name it. */
  THUD_ERROR_FULL = 3,
  /* The allocator failed, and nothing was changed. */
  THUD_ERROR_MEMORY = 4,
  /* Nothing has that name or index. */
  THUD_ERROR_NOT_FOUND = 5,
  /* The content of a bank, clip, pack or trace is wrong. */
  THUD_ERROR_DATA = 6,
  /* A file could not be read or written. */
  THUD_ERROR_FILE = 7,
  /* The call is not possible at this moment, such as from inside a provider. */
  THUD_ERROR_STATE = 8
};

/* Returns a few words for a result, such as "not finite". The text is static, and any thread may call it. */
THUD_API const char* thud_result_string(thud_result result);

/* Says why a call failed and what to do about it. Any `thud_error*` argument may be null. */
typedef struct thud_error {
  char message[1024];
} thud_error;

/* A setting that Thud can work out for itself. */
typedef int32_t thud_switch;
enum { THUD_SWITCH_AUTO = 0, THUD_SWITCH_ON = 1, THUD_SWITCH_OFF = 2 };

typedef int32_t thud_severity;
enum { THUD_SEVERITY_WARNING = 0, THUD_SEVERITY_ERROR = 1 };

/* A warning or an error, as the log receives it. Its text lasts until the log's function returns. */
typedef struct thud_message {
  uint32_t struct_size;
  thud_severity severity;
  /* The file that the message is about, or "". */
  const char* file;
  /* The line in that file, counted from 1, or 0 if the message is not about one line. */
  uint32_t line;
  /* It reads "what is wrong; what to do". */
  const char* text;
} thud_message;

/* The game's log. It is called on the thread of whichever call has something to say, but never on the audio
 * thread. It must not call Thud. */
typedef void (*thud_log_fn)(void* user, const thud_message* message);

/* A position in the world. It uses doubles so that large worlds keep their precision. */
typedef struct thud_pos {
  double x, y, z;
} thud_pos;

/* A direction or a velocity. */
typedef struct thud_vec {
  float x, y, z;
} thud_vec;

/* An axis-aligned box. Points on its faces count as inside it. */
typedef struct thud_box {
  thud_pos min, max;
} thud_box;

/* The game's own number for one of its things, such as a pointer or an entity's id. Zero is a valid key.
 * Objects, volumes, walkers, groups and played sounds each have their own keys, so a walker and an object may
 * share a number. */
typedef uint64_t thud_key;

/* The one number that is not a key. It means "none" or "unknown". */
#define THUD_NO_KEY UINT64_MAX

/* What made a sound. */
typedef int32_t thud_source_type;
enum {
  THUD_SOURCE_WALKER = 0,
  THUD_SOURCE_OBJECT = 1,
  /* A call to thud_sound_play. */
  THUD_SOURCE_PLAY = 2
};

/* A name as a number, so that the game can compare names or look them up without handling text. A name has
 * the same number in every run, bank and version, so it is safe to store. */
typedef uint64_t thud_name;

/* Returns the number of a surface's or a kind's name, or 0 for null or "". Any thread may call it. */
THUD_API thud_name thud_name_from_string(const char* text);

#endif
