/* What an engine has done, and which of its capacities to raise. Thread: any. */
#ifndef THUD_STATS_H
#define THUD_STATS_H

#include "thud/types.h"

typedef struct thud_stats {
  uint32_t struct_size;
  double time;             /* audio time so far */
  uint32_t voices;         /* now; those fading out do not count */
  uint32_t peak_voices;    /* the most at once */
  uint32_t waiting_loops;  /* now, with no voice */
  uint32_t mixer_voices;   /* still in the mixer, fades included: 0 once every tail has been rendered */
  uint64_t plays;          /* voices started */
  uint64_t steals;         /* voices cut short for others */
  uint64_t rejected;       /* calls refused for a bad argument or number */
  uint64_t lookups;        /* of a surface */
  uint64_t provider_calls; /* times a provider was asked */
  uint64_t cache_hits;     /* times the cache answered instead */
  uint64_t memory_bytes;   /* held now, without the bank */
  const char* simd;        /* the mixer's instruction set, such as "AVX2"; "" with no mixer. Static */
  uint64_t skipped;        /* sounds whose moment passed while the audio device was not running */
} thud_stats;

THUD_API thud_result thud_stats_get(const thud_engine* engine, thud_stats* stats);

typedef struct thud_capacity {
  uint32_t struct_size;
  const char* what;    /* such as "contact reports". Static */
  const char* setting; /* the field of thud_config to raise. Static */
  uint32_t size;
  uint32_t peak;
  uint64_t dropped;
} thud_capacity;

/* Count `index` up from 0 until the result is THUD_ERROR_NOT_FOUND. */
THUD_API thud_result thud_capacity_get(const thud_engine* engine, uint32_t index, thud_capacity* capacity);

#endif
