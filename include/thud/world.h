/* Describing the world: objects, volumes, terrain and voxels.
 * Descriptions apply in call order, may allocate, and replace an earlier one with the same key.
 * Removing or changing what was never described is harmless. Thread: any. */
#ifndef THUD_WORLD_H
#define THUD_WORLD_H

#include "thud/types.h"

/* A collider or triangle that differs from its object. Either name may be null. */
typedef struct thud_part {
  uint32_t part;
  const char* tag;
  const char* material;
} thud_part;

typedef struct thud_object {
  uint32_t struct_size;
  thud_key id;
  thud_key parent;      /* THUD_NO_KEY; an object with no tag takes its nearest tagged ancestor's */
  const char* tag;      /* a surface's name, or null */
  const char* material; /* the physics material's name, which the bank maps to a surface, or null */
  const char* layer;    /* a surface that sounds on top for feet, such as "wet", or null */
  const thud_part* parts;
  uint32_t part_count;

  thud_switch impacts;      /* auto: yes if it has mass. On makes a struck static object ring */
  thud_switch loops;        /* the same, for slides and rolls */
  const char* loop_surface; /* one surface for all its loops; null: that of the part that touches */
  thud_key group;           /* THUD_NO_KEY; a group shares a rate limit and ignores its own parts */
  float settle;             /* 0: seconds from now for which its gentle contacts are silent */
} thud_object;

THUD_API void thud_object_init(thud_object* object, size_t size);
THUD_API thud_result thud_object_set(thud_engine* engine, const thud_object* object);

/* Ends its loops, and takes its terrain and voxels with it. A hit that was already reported still
 * sounds as the object did. Its key may be used again at once. */
THUD_API thud_result thud_object_remove(thud_engine* engine, thud_key object);

/* Water, snow, a rug. Where volumes overlap the highest priority wins, and then the smallest. */
typedef struct thud_volume {
  uint32_t struct_size;
  thud_key id;
  thud_box box; /* a foot's depth is measured from its top */
  const char* surface;
  int32_t priority;
  bool layer; /* false: replaces the ground. True: sounds on top of it */
} thud_volume;

THUD_API void thud_volume_init(thud_volume* volume, size_t size);
THUD_API thud_result thud_volume_set(thud_engine* engine, const thud_volume* volume);
THUD_API thud_result thud_volume_remove(thud_engine* engine, thud_key volume);

typedef int32_t thud_element;
enum { THUD_ELEMENT_U8 = 0, THUD_ELEMENT_U16 = 1, THUD_ELEMENT_U32 = 2, THUD_ELEMENT_F32 = 3 };

#define THUD_MAX_GRID_ELEMENTS (1U << 28)
#define THUD_MAX_TERRAIN_LAYERS 64

/* Terrain and voxels are copied, unless `view` is set. A view is read in place, during thud_update and
 * thud_surface_query only, and may be written at any other time. Its memory must last until the call
 * that replaces it or removes its object has returned, or the engine is destroyed. */

/* One tile of a splat map. An object may have many; a tile replaces the one with the same origin. */
typedef struct thud_terrain {
  uint32_t struct_size;
  thud_key object;
  thud_pos origin;   /* the corner with the least coordinates */
  double size[2];    /* along X, and along the other level axis */
  uint32_t cells[2]; /* likewise */
  const char* const* layers;
  uint32_t layer_count;
  const void* weights;  /* layer varies fastest, then X */
  thud_element element; /* THUD_ELEMENT_F32 */
  bool view;
  bool blend; /* false: the strongest surface. True: feet sound the two strongest */
} thud_terrain;

THUD_API void thud_terrain_init(thud_terrain* terrain, size_t size);
THUD_API thud_result thud_terrain_set(thud_engine* engine, const thud_terrain* terrain);

/* An object's one grid of voxel types. Type 0 is air, and a foot in air takes the cell below. */
typedef struct thud_voxels {
  uint32_t struct_size;
  thud_key object;
  thud_pos origin;   /* the corner with the least coordinates */
  double cell;       /* 1: the edge of a cell */
  uint32_t cells[3]; /* along X, Y and Z */
  const void* types;
  thud_element element; /* THUD_ELEMENT_U16; not F32 */
  bool view;
  bool has_strides;    /* false: X varies fastest, then Z, then Y */
  uint32_t strides[3]; /* elements from a cell to the next along X, Y and Z */
} thud_voxels;

THUD_API void thud_voxels_init(thud_voxels* voxels, size_t size);
THUD_API thud_result thud_voxels_set(thud_engine* engine, const thud_voxels* voxels);

/* Changes one cell of a copied grid. For a view, write your own memory instead. */
THUD_API thud_result thud_voxel_set(thud_engine* engine, thud_key object, uint32_t x, uint32_t y, uint32_t z,
                                    uint32_t type);

#endif
