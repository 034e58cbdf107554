/* Banks and audio on disk. This is the optional thud::files library, which decodes with libsndfile:
 * WAV, AIFF, FLAC, Ogg Vorbis, Opus and MP3. Paths are UTF-8. Thread: any but the audio thread. */
#ifndef THUD_FILES_H
#define THUD_FILES_H

#include "thud/bank.h"

typedef struct thud_file_options {
  uint32_t struct_size;
  bool audio;      /* true; false keeps only the clips' lengths, which gives the same cues */
  thud_log_fn log; /* null; gets every error and warning */
  void* log_user;
} thud_file_options;

THUD_API void thud_file_options_init(thud_file_options* options, size_t size);

/* Loads a bank with its clips, or a pack. `options` may be null for the defaults. On failure `*bank` is
 * null, `error` has the first error, and the log has had them all. */
THUD_API thud_result thud_bank_load_file(const char* path, const thud_file_options* options, thud_bank** bank,
                                         thud_error* error);

/* Decodes a whole file, with its channels and loop points. Set only `audio->struct_size`, and give the
 * samples back with thud_audio_release. The error reads "PATH: text". */
THUD_API thud_result thud_audio_load_file(const char* path, thud_audio* audio, thud_error* error);

/* Only for what thud_audio_load_file filled. Null, or a second call, is harmless. */
THUD_API void thud_audio_release(thud_audio* audio);

/* Hot reload. It has no thread of its own; use each from one thread at a time. */
typedef struct thud_watcher thud_watcher;

/* Loads as thud_bank_load_file does, and then watches the bank, its clips and their folders. If the load
 * fails there is no watcher. The log hook must last as long as the watcher. */
THUD_API thud_result thud_watcher_create(const char* path, const thud_file_options* options,
                                         thud_watcher** watcher, thud_error* error);

/* The last bank that loaded. The watcher owns it until the next change; an engine that is given it takes
 * its own reference. */
THUD_API const thud_bank* thud_watcher_bank(const thud_watcher* watcher);

/* Call as often as you like: it looks at the disk four times a second, and loads once the files have
 * stopped changing, decoding only clips that did. True: thud_watcher_bank is new. A bank with errors
 * goes to the log, once, and the last good one stays. */
THUD_API bool thud_watcher_poll(thud_watcher* watcher);

/* Null is harmless. */
THUD_API void thud_watcher_destroy(thud_watcher* watcher);

#endif
