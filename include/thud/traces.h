/* A trace is a file that holds every call that a game made to an engine. These functions record one and play
 * it back. They are in the optional thud::files library. Paths are UTF-8. Use each recording or replay from
 * one thread at a time. */
#ifndef THUD_TRACES_H
#define THUD_TRACES_H

#include "thud/engine.h"

typedef struct thud_recording thud_recording;

/* Creates or empties the file, and sets `config->record` so that the engine that is made from `config`
 * writes to it. The file is flushed at each update, so a crash loses only its last frame. On failure
 * `*recording` is null. */
THUD_API thud_result thud_recording_open(const char* path, thud_config* config, thud_recording** recording,
                                         thud_error* error);

/* Closes the file. Call it after thud_engine_destroy. It fails if any write to the file failed. Null is
 * harmless. */
THUD_API thud_result thud_recording_close(thud_recording* recording, thud_error* error);

typedef struct thud_replay thud_replay;

/* Reads the trace's first record, and creates an engine with the settings that it holds. `config` supplies
 * what a trace does not hold: the bank, the mixer's settings, `explain` and the hooks. It may be null for the
 * defaults. Warnings go to its log, and its bank must last as long as the replay uses it. On failure
 * `*replay` is null. */
THUD_API thud_result thud_replay_open(const char* path, const thud_config* config, thud_replay** replay,
                                      thud_error* error);

/* Closes the file and destroys the replay's engine. Null is harmless. */
THUD_API void thud_replay_close(thud_replay* replay);

/* Returns the replay's engine, so that you can read its cues, audio and statistics. The replay owns it. */
THUD_API thud_engine* thud_replay_engine(const thud_replay* replay);

typedef struct thud_replay_frame {
  uint32_t struct_size;
  /* The trace had no update left, so there are no new cues. */
  bool ended;
  /* How many seconds of audio to render for this update. */
  double real_dt;
  /* How far through the file the replay is, from 0 to 1. It stays 0 for a pipe. */
  double progress;
  /* How many records were dropped so far, before they reached the engine, for a number that is not finite.
   * thud_stats.rejected counts those that the engine refused. */
  uint64_t rejected;
} thud_replay_frame;

/* Makes the trace's calls, up to and including its next update. Set `frame->struct_size` first. A failure's
 * message reads "FILE:LINE: what is wrong; what to do", and after one the replay can only be closed. */
THUD_API thud_result thud_replay_next(thud_replay* replay, thud_replay_frame* frame, thud_error* error);

/* Changes the replay's bank. Use it instead of thud_engine_set_bank, because it also makes the trace's own
 * changes of bank come back to this one. The bank must last as long as the replay uses it. */
THUD_API thud_result thud_replay_set_bank(thud_replay* replay, const thud_bank* bank);

#endif
