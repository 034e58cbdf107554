/* Loading banks and audio from disk. These functions are in the optional thud::files library, which uses
 * libsndfile to decode WAV, AIFF, FLAC, Ogg Vorbis, Opus and MP3. Paths are UTF-8.
 * Thread: any but the audio thread. */
#ifndef THUD_FILES_H
#define THUD_FILES_H

#include "thud/bank.h"

typedef struct thud_file_options {
  uint32_t struct_size;
  /* When false, only the lengths of the clips are kept. That gives the same cues with little memory, which
   * suits a server. Default: true. */
  bool audio;
  /* If it is set, it gets every error and warning. */
  thud_log_fn log;
  void* log_user;
} thud_file_options;

THUD_API void thud_file_options_init(thud_file_options* options, size_t size);

/* Loads a bank with its clips, or a pack. The caller must later release it. `options` may be null for the
 * defaults. On failure `*bank` is null and `error` has the first error, while the log has had them all. */
THUD_API thud_result thud_bank_load_file(const char* path, const thud_file_options* options, thud_bank** bank,
                                         thud_error* error);

/* Decodes a whole audio file, with its channels and loop points. Set `audio->struct_size` first, and free
 * the samples later with thud_audio_release. An error reads "PATH: text". */
THUD_API thud_result thud_audio_load_file(const char* path, thud_audio* audio, thud_error* error);

/* Frees the samples that thud_audio_load_file gave. Do not pass it any other audio. Null, or a second call,
 * is harmless. */
THUD_API void thud_audio_release(thud_audio* audio);

/* Reloads a bank whenever it is saved, so that a designer can tune it while the game runs. A watcher has no
 * thread of its own. Use each one from one thread at a time. */
typedef struct thud_watcher thud_watcher;

/* Loads a bank as thud_bank_load_file does, and then watches its file, its clips and their folders. If that
 * first load fails, no watcher is made. The log hook must last as long as the watcher. */
THUD_API thud_result thud_watcher_create(const char* path, const thud_file_options* options,
                                         thud_watcher** watcher, thud_error* error);

/* Returns the latest bank that loaded without errors. Do not release it: the watcher owns it until the next
 * change, and an engine that is given it takes a reference of its own. */
THUD_API const thud_bank* thud_watcher_bank(const thud_watcher* watcher);

/* Returns true when thud_watcher_bank has a new bank, which you then give to thud_engine_set_bank. Call it as
 * often as you like. It looks at the disk four times a second, waits until the files have stopped changing,
 * and decodes only the clips that changed. If the saved bank has errors, they go to the log once, and the
 * last good bank stays. */
THUD_API bool thud_watcher_poll(thud_watcher* watcher);

/* Null is harmless. */
THUD_API void thud_watcher_destroy(thud_watcher* watcher);

#endif
