/* Traces: recording an engine's calls to a file, and playing them back. Part of the files library.
 * Paths are UTF-8. One thread at a time may use a recording or a replay. */
#ifndef THUD_TRACES_H
#define THUD_TRACES_H

#include "thud/engine.h"

typedef struct thud_recording thud_recording;

/* Creates or empties the file, and sets config->record so that the engine made from `config` writes to
 * it. Each update is flushed, so a crash loses only its own frame. On failure `*recording` is null. */
THUD_API thud_result thud_recording_open(const char* path, thud_config* config, thud_recording** recording,
                                         thud_error* error);

/* Call it after thud_engine_destroy. It fails if any write did. Null is harmless. */
THUD_API thud_result thud_recording_close(thud_recording* recording, thud_error* error);

typedef struct thud_replay thud_replay;

/* Reads the trace's first record and makes an engine for it. `config`, which may be null, gives what a
 * trace does not hold: the bank, the mixer's settings, `explain` and the hooks. Warnings go to its log.
 * Its bank must last as long as the replay uses it. On failure `*replay` is null. */
THUD_API thud_result thud_replay_open(const char* path, const thud_config* config, thud_replay** replay,
                                      thud_error* error);

/* Destroys its engine too. Null is harmless. */
THUD_API void thud_replay_close(thud_replay* replay);

/* For its cues, audio and statistics. The replay owns it. */
THUD_API thud_engine* thud_replay_engine(const thud_replay* replay);

typedef struct thud_replay_frame {
  uint32_t struct_size;
  bool ended;        /* no update was left, so there are no new cues */
  double real_dt;    /* seconds of audio to render now */
  double progress;   /* through the file, from 0 to 1; 0 for a pipe */
  uint64_t rejected; /* records dropped so far, for a number that is not finite */
} thud_replay_frame;

/* Makes the trace's calls up to and including its next update. After a failure, whose message reads
 * "FILE:LINE: what is wrong; what to do", the replay can only be closed. */
THUD_API thud_result thud_replay_next(thud_replay* replay, thud_replay_frame* frame, thud_error* error);

/* thud_engine_set_bank for a replay: from now on the trace's own reloads come back to this bank, whichever
 * they name. It must last as long as the replay uses it. */
THUD_API thud_result thud_replay_set_bank(thud_replay* replay, const thud_bank* bank);

#endif
