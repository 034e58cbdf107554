/* Rigid bodies: impacts, slides and rolls. The adapters call this for Jolt, Bullet and Box2D. */
#ifndef THUD_CONTACTS_H
#define THUD_CONTACTS_H

#include "thud/types.h"

typedef struct thud_contact_side {
  thud_key object;   /* need not have been described */
  uint32_t part;     /* a collider or triangle of it */
  float mass;        /* 0: immovable */
  thud_pos position; /* of the centre of mass */
  thud_vec velocity; /* of the centre of mass, before the solver; include a belt's surface velocity */
  thud_vec spin;     /* radians a second, in world axes, before the solver */
} thud_contact_side;

typedef struct thud_contact {
  uint32_t struct_size;
  thud_contact_side a, b;
  thud_pos point;
  thud_vec normal;    /* from b to a */
  float depth;        /* negative: a gap */
  float patch_radius; /* 0: a point. A face that twists in place slides by this much */
} thud_contact;

THUD_API void thud_contact_init(thud_contact* contact, size_t size);

/* Every physics step, for each touching patch, however long it has touched; then thud_physics_step.
 * When full, the weakest contact is lost and counted, and the result is THUD_ERROR_FULL. Thread: report. */
THUD_API thud_result thud_contact_report(thud_engine* engine, const thud_contact* contact);

/* The slowest motion that the present bank can sound, in the game's units a second. A contact that
 * closes slower than `closing`, and slips and rolls slower than `sweeping`, need not be reported. */
typedef struct thud_quiet_speeds {
  float closing;
  float sweeping;
} thud_quiet_speeds;

/* Zeros for a null engine. Thread: report. */
THUD_API thud_quiet_speeds thud_contact_quiet_speeds(const thud_engine* engine);

#endif
