/* Banks: which surfaces there are and how they sound. A bank never changes once loaded, so engines and
 * threads can share it. Thread: any but the audio thread. To load one from a path, see files.h. */
#ifndef THUD_BANK_H
#define THUD_BANK_H

#include "thud/types.h"

/* ---- Loading ---- */

#define THUD_MAX_BANK_TEXT (8U << 20) /* bytes */
#define THUD_MAX_CLIP_FRAMES (1U << 25)
#define THUD_MAX_BANK_FRAMES (1U << 27) /* of all its clips together */

/* Where a hook puts its answer. It lasts until the hook returns. */
typedef struct thud_reply thud_reply;

/* Asked about a path that is relative to the bank's folder unless the bank wrote an absolute one.
 * Slashes are forward. It is called during thud_bank_load, on that thread, and once for each path. */
typedef void (*thud_path_fn)(void* user, const char* path, thud_reply* reply);

typedef struct thud_bank_source {
  uint32_t struct_size;
  const void* data; /* a bank's text or a pack, told apart by content. Not needed after the call */
  size_t size;
  const char* name; /* "bank": its file, for messages and recordings */
  bool audio;       /* true; false keeps only the clips' lengths, which gives the same cues */

  /* Answers with thud_reply_entry for all that is in a folder: "" for the bank's own, else ending in
   * "/". Thud matches the patterns and the letter case. Null: paths are passed on as written. */
  thud_path_fn list_folder;
  /* Answers with thud_reply_audio or thud_reply_error. A pack needs neither hook. When `audio` is false
   * this may be null too, and each clip then lasts its sound's `duration`. */
  thud_path_fn load_clip;
  void* user;

  thud_log_fn log; /* null; gets every error and warning, in the order of their lines */
  void* log_user;
} thud_bank_source;

THUD_API void thud_bank_source_init(thud_bank_source* source, size_t size);

/* On failure `*bank` is null, and `error` has the first error as "FILE:LINE: text". */
THUD_API thud_result thud_bank_load(const thud_bank_source* source, thud_bank** bank, thud_error* error);

/* The bank that plays when a game gives none. */
THUD_API thud_result thud_bank_load_built_in(thud_bank** bank, thud_error* error);

/* Gives up the caller's reference. Engines that use the bank keep theirs. Null is harmless. */
THUD_API void thud_bank_release(thud_bank* bank);

/* Decoded audio. */
typedef struct thud_audio {
  uint32_t struct_size;
  const float* samples; /* interleaved; null when only the length is known or wanted */
  uint32_t frames;
  uint32_t channels;    /* 1; a bank averages several to mono */
  uint32_t sample_rate; /* 48000; 1000 to 768000 */
  uint32_t loop_start;  /* 0: the loop's first frame */
  uint32_t loop_end;    /* 0: no loop points; else one past the loop's last frame */
} thud_audio;

THUD_API void thud_audio_init(thud_audio* audio, size_t size);

/* Each copies what it is given. A wrong answer becomes an error of the load. */
THUD_API void thud_reply_entry(thud_reply* reply, const char* name, bool is_folder);
THUD_API void thud_reply_audio(thud_reply* reply, const thud_audio* audio);
THUD_API void thud_reply_error(thud_reply* reply, const char* text); /* "what is wrong; what to do" */

/* ---- Packs ---- */

/* Receives the next piece of a file, and returns false if it cannot take it. */
typedef bool (*thud_write_fn)(void* user, const void* data, size_t size);

/* Writes the bank and its decoded clips as one file for thud_bank_load. The same bank gives the same
 * bytes. A bank loaded without audio gives a small pack that loads only without audio. */
THUD_API thud_result thud_bank_pack(const thud_bank* bank, thud_write_fn write, void* user,
                                    thud_error* error);

/* ---- Looking inside, for tools and editors ----
 * What these give lasts as long as the bank. An index past the count gives THUD_ERROR_NOT_FOUND. */

typedef int32_t thud_bank_list;
enum {
  THUD_BANK_SURFACES = 0,
  THUD_BANK_SOUNDS = 1, /* variants too; their names are their tables', such as "wood.impact.soft" */
  THUD_BANK_CLIPS = 2,
  THUD_BANK_BUSES = 3, /* the first is the master, "" */
  THUD_BANK_SNAPSHOTS = 4,
  THUD_BANK_WALKER_TYPES = 5 /* the first is "default" */
};

/* 0 for a null bank or an unknown list. */
THUD_API uint32_t thud_bank_count(const thud_bank* bank, thud_bank_list list);

/* An item's name or path; null past the count. */
THUD_API const char* thud_bank_name(const thud_bank* bank, thud_bank_list list, uint32_t index);

typedef struct thud_surface_entry {
  uint32_t struct_size;
  const char* name;
  const char* base; /* "" for none */
  const char* notes;
  bool is_default;
  float noise_radius; /* m */
  uint32_t kind_count;
  const char* const* kinds; /* every kind that it answers to, its own or not */
  const uint32_t* sounds;   /* for each of those, an index into THUD_BANK_SOUNDS */
} thud_surface_entry;

THUD_API thud_result thud_bank_surface(const thud_bank* bank, uint32_t index, thud_surface_entry* entry);

typedef struct thud_sound_entry {
  uint32_t struct_size;
  const char* name;
  const char* surface; /* the one that it was made for */
  const char* kind;
  uint32_t line; /* of its table; 0 when that is in the built-in bank and this is another */
  bool is_variant;
  bool loop;
  bool synthesised;
  const char* event; /* "" for none */
  uint32_t bus;      /* an index into THUD_BANK_BUSES */
  float volume_db;
  float loop_fade;
  float min_speed, max_speed; /* m/s: its `speed` */
  uint32_t clip_count;
  const uint32_t* clips; /* indices into THUD_BANK_CLIPS */
} thud_sound_entry;

THUD_API thud_result thud_bank_sound(const thud_bank* bank, uint32_t index, thud_sound_entry* entry);

/* Mono, as it plays. `loop_end` is never 0: a clip without loop points loops whole. */
THUD_API thud_result thud_bank_clip(const thud_bank* bank, uint32_t index, thud_audio* audio);

typedef struct thud_bus_entry {
  uint32_t struct_size;
  const char* path;
  uint32_t parent; /* an earlier bus; 0 for the master itself */
  float volume_db;
  bool muted;
} thud_bus_entry;

THUD_API thud_result thud_bank_bus(const thud_bank* bank, uint32_t index, thud_bus_entry* entry);

#endif
