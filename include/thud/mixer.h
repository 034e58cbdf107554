/* Thud's mixer on its own. It needs only a bank and an engine's cues, so it can run on another thread or in
 * another process, and it can hand a game each voice apart for the game's own spatialiser.
 *
 * Make the engine with thud_config.mixer = false, and give it a listener. One thread at a time may call
 * thud_mixer_submit and the other functions that are marked "update". */
#ifndef THUD_MIXER_H
#define THUD_MIXER_H

#include "thud/cues.h"
#include "thud/engine.h"
#include "thud/stats.h"

typedef struct thud_mixer thud_mixer;

/* Makes a mixer for thud_mixer_render. Of `config`, which may be null for the defaults, it uses the bank,
 * max_voices, sample_rate, channels, resampler, stems, cpu_budget, max_simd, allocator and log. The bank and
 * max_voices must be the engine's. On failure `*mixer` is null. Any thread. */
THUD_API thud_result thud_mixer_create(const thud_config* config, thud_mixer** mixer, thud_error* error);

/* The same for thud_mixer_read_voice. It mixes nothing, so it ignores channels and stems. */
THUD_API thud_result thud_mixer_create_dry(const thud_config* config, thud_mixer** mixer, thud_error* error);

/* Stop every other caller first, the audio thread included. Null is harmless. */
THUD_API void thud_mixer_destroy(thud_mixer* mixer);

/* Call this after thud_engine_set_bank, before the next update's cues are submitted. Sounds that are playing
 * go on from the old bank. Null is the built-in bank. Thread: update. */
THUD_API thud_result thud_mixer_set_bank(thud_mixer* mixer, const thud_bank* bank, thud_error* error);

/* Call this once for each thud_update, in order, with its cues and its thud_cues_end_time, even if there are
 * no cues. The mixer reads none of their text, so they may be copied or sent as plain bytes. If a play was
 * made with another bank, it is left out and the result is THUD_ERROR_DATA. Never allocates. Thread: update.
 */
THUD_API thud_result thud_mixer_submit(thud_mixer* mixer, thud_cue_list cues, double end_time,
                                       thud_error* error);

/* Fills in the fields that are about mixing, with `time` and `memory_bytes`, and zeroes the rest. Thread:
 * update.
 */
THUD_API thud_result thud_mixer_stats_get(const thud_mixer* mixer, thud_stats* stats);

/* As thud_set_suspended and thud_set_sample_rate. Any thread. */
THUD_API thud_result thud_mixer_set_suspended(thud_mixer* mixer, bool suspended);
THUD_API thud_result thud_mixer_set_sample_rate(thud_mixer* mixer, uint32_t sample_rate);

/* As thud_render and thud_render_stems. For a dry mixer the result is THUD_ERROR_STATE. Thread: audio. */
THUD_API thud_result thud_mixer_render(thud_mixer* mixer, float* samples, uint32_t frames);
THUD_API thud_result thud_mixer_render_stems(thud_mixer* mixer, float* const* buffers, uint32_t frames);

/* Writes the next `frames` mono samples of one voice of a dry mixer, whether it is recorded or synthesised.
 * They have the cue's gain, rate, fades and pauses, but not its bus, distance, direction or occlusion. A
 * voice starts at its first read and keeps its own place. The result is false once it has ended, and the rest
 * of the samples are then silent; read a stopped voice until then to get its fade. Thread: audio. */
THUD_API bool thud_mixer_read_voice(thud_mixer* mixer, thud_voice_id voice, float* samples, uint32_t frames);

#endif
