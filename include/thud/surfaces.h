/* Finding surfaces: the game's own providers and their cache, the query, and the matcher that turns the names
 * of materials into surfaces. Thread: any. */
#ifndef THUD_SURFACES_H
#define THUD_SURFACES_H

#include "thud/types.h"

typedef struct thud_hit {
  uint32_t struct_size;
  thud_key object; /* THUD_NO_KEY: unknown */
  uint32_t part;
  thud_pos point;
} thud_hit;

THUD_API void thud_hit_init(thud_hit* hit, size_t size);

/* What an answer holds for, and so how it is cached. */
typedef int32_t thud_scope;
enum {
  THUD_SCOPE_OBJECT = 0,
  THUD_SCOPE_PART = 1,
  THUD_SCOPE_BOX = 2,  /* points in `box`, less its upper faces; of this object, if asked by object */
  THUD_SCOPE_POINT = 3 /* not cached */
};

/* Arrives as "I do not know", for the object if asked by object and else for the point. */
typedef struct thud_answer {
  uint32_t struct_size;
  const char* surface; /* null passes to the next source. Read as soon as the provider returns */
  thud_scope scope;    /* a pass is cached too */
  thud_box box;
  float depth; /* by position: how far the point is under the water's top */
  bool layer;  /* by position: it sounds on top of the ground instead of replacing it */
} thud_answer;

/* Called inside thud_update, only when something is to sound, and inside thud_surface_query.
 * It must not call the engine, nor wait for a thread that does. */
typedef void (*thud_provider_fn)(void* user, const thud_hit* hit, thud_answer* answer);

typedef int32_t thud_provider_type;
enum {
  THUD_PROVIDER_BY_OBJECT = 0,  /* props and machines: ranks below tags */
  THUD_PROVIDER_BY_POSITION = 1 /* the game's own water: ranks with volumes */
};

typedef struct thud_provider {
  uint32_t struct_size;
  thud_provider_type type;
  int32_t order; /* lower is asked first; equals are asked in the order added */
  thud_provider_fn answer;
  void* user;
} thud_provider;

/* Zero is null, and an id is never used twice. */
typedef struct thud_provider_id {
  uint64_t value;
} thud_provider_id;

THUD_API void thud_provider_init(thud_provider* provider, size_t size);

/* `id` may be null. Adding or removing a provider empties the cache. */
THUD_API thud_result thud_provider_add(thud_engine* engine, const thud_provider* provider,
                                       thud_provider_id* id);

/* It is not called once this returns. A stale id is harmless. */
THUD_API thud_result thud_provider_remove(thud_engine* engine, thud_provider_id id);

/* Forgets the cached answers for an object; THUD_NO_KEY forgets them all. */
THUD_API thud_result thud_cache_invalidate_object(thud_engine* engine, thud_key object);

/* Forgets each cached answer that may hold somewhere in `region`. */
THUD_API thud_result thud_cache_invalidate_region(thud_engine* engine, thud_box region);

/* What decided a surface, in order of rank. */
typedef int32_t thud_decider;
enum {
  THUD_DECIDED_BY_CALLER = 0, /* named in thud_sound_play, or as an object's loop_surface */
  THUD_DECIDED_BY_VOLUME = 1,
  THUD_DECIDED_BY_POSITION_PROVIDER = 2,
  THUD_DECIDED_BY_PART_TAG = 3,
  THUD_DECIDED_BY_TAG = 4,
  THUD_DECIDED_BY_ANCESTOR_TAG = 5,
  THUD_DECIDED_BY_OBJECT_PROVIDER = 6,
  THUD_DECIDED_BY_VOXEL = 7,
  THUD_DECIDED_BY_MATERIAL = 8,
  THUD_DECIDED_BY_TERRAIN = 9,
  THUD_DECIDED_BY_DEFAULT = 10
};

/* A word or two, such as "ancestor_tag". The text is static. */
THUD_API const char* thud_decider_string(thud_decider decider);

#define THUD_MAX_LAYERS 4

/* Its text lasts until the bank is replaced and thud_update has been called. */
typedef struct thud_surface_info {
  uint32_t struct_size;
  const char* surface;
  thud_name surface_name;
  thud_decider decided_by;
  float depth;         /* under the top of the volume or the provider's water; else 0 */
  const char* blended; /* the second surface of blending terrain, or "" */
  float blend;         /* its share, up to 0.5 */
  uint32_t layer_count;
  const char* layers[THUD_MAX_LAYERS];
} thud_surface_info;

/* The surface that a foot would find at `hit`: for bullet holes, dust and debug views. */
THUD_API thud_result thud_surface_query(thud_engine* engine, const thud_hit* hit, thud_surface_info* info);

/* What a name is of. This decides which of the bank's patterns apply to it. */
typedef int32_t thud_name_use;
enum {
  THUD_NAME_MATERIAL = 0,      /* a physics material, a rendered material or a texture */
  THUD_NAME_TERRAIN_LAYER = 1, /* a layer of a splat map */
  THUD_NAME_TAG = 2            /* a tag, or a surface named by a volume, a provider or thud_sound_play */
};

/* How a name was matched, from the surest way to the least sure. */
typedef int32_t thud_match_rule;
enum {
  THUD_MATCH_NONE = 0,         /* the bank does not know the name */
  THUD_MATCH_PATTERN = 1,      /* it fits one of a surface's `materials` or `terrain_layers` */
  THUD_MATCH_SURFACE_NAME = 2, /* it is the name of a surface */
  THUD_MATCH_WORD = 3,         /* one of its words names a material, as in "M_Wood_Floor_01" */
  THUD_MATCH_WEAK_WORD = 4,    /* one of its words implies a material, as in "Oak_02" */
  THUD_MATCH_HINT = 5 /* it names a place or a thing that is usually of one material, as in "Beach" */
};

/* Its text lasts as long as the bank. */
typedef struct thud_match {
  uint32_t struct_size;
  const char* surface; /* "" if the name is unknown */
  thud_match_rule rule;
  const char* evidence; /* the pattern, surface name, word or phrase that decided, or "" */
  const char* rival; /* another surface that the name states just as plainly, as "grass_rock" does, or "" */
} thud_match;

/* Says which surface a name means, exactly as an engine with this bank would decide. Set `match->struct_size`
 * first. An unknown name is not an error, and nothing is logged, so an integration can try several names of
 * one object. */
THUD_API thud_result thud_bank_match(const thud_bank* bank, const char* name, thud_name_use use,
                                     thud_match* match);

/* Returns the surface name or word that an unknown name is most likely a misspelling of, or "". The text
 * lasts as long as the bank. */
THUD_API const char* thud_bank_nearest_name(const thud_bank* bank, const char* name);

#endif
