/* What an engine has done, and which of its capacities to raise. Thread: any. */
#ifndef THUD_STATS_H
#define THUD_STATS_H

#include "thud/types.h"

typedef struct thud_stats {
  uint32_t struct_size;
  /* The seconds of audio that the updates so far have covered. */
  double time;
  /* The voices that are playing now. Those that are fading out do not count. */
  uint32_t voices;
  /* The most voices that have played at once. */
  uint32_t peak_voices;
  /* The loops that are going on now but have no voice. */
  uint32_t waiting_loops;
  /* The voices that are still in the mixer, including those that are fading out. It reaches 0 once every
   * sound has been rendered to its end. */
  uint32_t mixer_voices;
  /* The voices that have started. */
  uint64_t plays;
  /* The voices that were cut short to make room for others. */
  uint64_t steals;
  /* The calls that were refused for a bad argument or a number that is not finite. */
  uint64_t rejected;
  /* The times that a surface was looked up. */
  uint64_t lookups;
  /* The times that a provider was asked. */
  uint64_t provider_calls;
  /* The times that the cache answered instead of a provider. */
  uint64_t cache_hits;
  /* The memory that the engine holds now, without its bank. */
  uint64_t memory_bytes;
  /* The instruction set that the mixer uses, such as "AVX2", or "" if there is no mixer. The text is
   * static. */
  const char* simd;
  /* The sounds whose moment passed while the audio device was not running. */
  uint64_t skipped;
  /* The share of a core that Thud has lately used. It is measured only with a cpu_budget. */
  float cpu_load;
  /* The voices that are silent now, to keep within the cpu_budget. */
  uint32_t shed_voices;
} thud_stats;

/* Set `stats->struct_size` first. */
THUD_API thud_result thud_stats_get(const thud_engine* engine, thud_stats* stats);

/* How full one of the engine's fixed stores has been. Its text is static. */
typedef struct thud_capacity {
  uint32_t struct_size;
  /* What the store holds, such as "contact reports". */
  const char* what;
  /* The field of thud_config that makes it larger. */
  const char* setting;
  /* How many it has room for. */
  uint32_t size;
  /* The most that it has held at once. */
  uint32_t peak;
  /* How many were lost because it was full. */
  uint64_t dropped;
} thud_capacity;

/* To list the stores, count `index` up from 0 until the result is THUD_ERROR_NOT_FOUND. Set
 * `capacity->struct_size` first. */
THUD_API thud_result thud_capacity_get(const thud_engine* engine, uint32_t index, thud_capacity* capacity);

#endif
