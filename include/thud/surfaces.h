/* Finding surfaces: the game's own providers and their cache, the query, and the matcher that turns the names
 * of materials into surfaces. Thread: any. */
#ifndef THUD_SURFACES_H
#define THUD_SURFACES_H

#include "thud/types.h"

/* A place whose surface is wanted, such as the ground under a foot or the end of a ray. */
typedef struct thud_hit {
  uint32_t struct_size;
  /* The object that was hit, if that is known. Default: THUD_NO_KEY. */
  thud_key object;
  /* The shape, triangle or cell of that object. */
  uint32_t part;
  thud_pos point;
} thud_hit;

THUD_API void thud_hit_init(thud_hit* hit, size_t size);

/* How widely a provider's answer holds. Thud caches the answer, and does not ask again within that scope. */
typedef int32_t thud_scope;
enum {
  /* It holds for the whole object. */
  THUD_SCOPE_OBJECT = 0,
  /* It holds for this part of the object. */
  THUD_SCOPE_PART = 1,
  /* It holds for the points in `box`, apart from the box's upper faces, so that neighbouring boxes do not
   * overlap. From a provider by object, it holds only for this object. */
  THUD_SCOPE_BOX = 2,
  /* It holds only for this point, and is not cached. */
  THUD_SCOPE_POINT = 3
};

/* What a provider says of a hit. It arrives filled in as "I do not know", so set only what you do know. Its
 * scope starts as the object for a provider by object, and as the point for a provider by position. */
typedef struct thud_answer {
  uint32_t struct_size;
  /* The name of a surface. If it is left null, the next provider or rule decides. Thud reads the text as soon
   * as the provider returns. */
  const char* surface;
  /* The scope applies to an answer with no surface too, since that is also cached. */
  thud_scope scope;
  /* It is used only with THUD_SCOPE_BOX. */
  thud_box box;
  /* For a provider by position: how far the point is below the top of the water. */
  float depth;
  /* For a provider by position: the surface sounds on top of the ground, instead of replacing it. */
  bool layer;
} thud_answer;

/* A provider is a function of the game's that knows what some things are made of. Thud calls it inside
 * thud_update, when something is about to sound, and inside thud_surface_query. One by position is also asked
 * whether listeners, and things off the ground, are in water. It must not call the engine, or wait for a
 * thread that does. */
typedef void (*thud_provider_fn)(void* user, const thud_hit* hit, thud_answer* answer);

typedef int32_t thud_provider_type;
enum {
  /* It knows about objects, such as props and machines. It is asked only if the object has no tag. */
  THUD_PROVIDER_BY_OBJECT = 0,
  /* It knows about places, such as the game's own water. Like a volume, it overrules the object. */
  THUD_PROVIDER_BY_POSITION = 1
};

typedef struct thud_provider {
  uint32_t struct_size;
  thud_provider_type type;
  /* Providers with a lower order are asked first. Equals are asked in the order in which they were added. */
  int32_t order;
  thud_provider_fn answer;
  /* Passed to `answer`. */
  void* user;
} thud_provider;

/* Names a provider that was added. Zero is null, and an id is never used twice. */
typedef struct thud_provider_id {
  uint64_t value;
} thud_provider_id;

THUD_API void thud_provider_init(thud_provider* provider, size_t size);

/* `id` may be null if you will never remove the provider. Adding or removing one empties the cache. */
THUD_API thud_result thud_provider_add(thud_engine* engine, const thud_provider* provider,
                                       thud_provider_id* id);

/* The provider is never called again once this has returned. An id that was already removed is harmless. */
THUD_API thud_result thud_provider_remove(thud_engine* engine, thud_provider_id id);

/* Forgets the cached answers for an object. Call it when a provider would now answer differently.
 * THUD_NO_KEY forgets the answers for everything. */
THUD_API thud_result thud_cache_invalidate_object(thud_engine* engine, thud_key object);

/* Forgets each cached answer that may hold somewhere in `region`. Thud does not know where an object ends, so
 * that includes every answer whose scope is an object or a part. */
THUD_API thud_result thud_cache_invalidate_region(thud_engine* engine, thud_box region);

/* What decided a surface. Where several could, the first in this list does. */
typedef int32_t thud_decider;
enum {
  /* The game named it, in thud_sound_play or as an object's `loop_surface`. */
  THUD_DECIDED_BY_CALLER = 0,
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

/* Returns a short name for a decider, such as "ancestor_tag". The text is static. */
THUD_API const char* thud_decider_string(thud_decider decider);

/* The most layers that can sound on top of the ground at one point. */
#define THUD_MAX_LAYERS 4

/* The surface at a hit. Its text lasts until the bank has been replaced and thud_update has been called. */
typedef struct thud_surface_info {
  uint32_t struct_size;
  const char* surface;
  /* The same name as a number, for comparing with the result of thud_name_from_string. */
  thud_name surface_name;
  thud_decider decided_by;
  /* How far the point is below the top of a volume or of a provider's water. Elsewhere it is 0. */
  float depth;
  /* On terrain that blends, the second strongest surface. Elsewhere it is "". */
  const char* blended;
  /* The share of that second surface, from 0 to 0.5. */
  float blend;
  uint32_t layer_count;
  /* The surfaces that sound on top of the ground here, such as "wet". */
  const char* layers[THUD_MAX_LAYERS];
} thud_surface_info;

/* Finds the surface that a foot would find at `hit`, for choosing bullet holes and dust, or for a debug view.
 * Set `info->struct_size` first. */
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
