/* Rigid bodies and wheels: impacts, slides, rolls, splashes and tyres. The adapters make these calls for
 * Jolt, Bullet and Box2D. */
#ifndef THUD_CONTACTS_H
#define THUD_CONTACTS_H

#include "thud/types.h"

/* How one body moved in one physics step. Spins are in radians a second, about the world's axes. */
typedef struct thud_body_motion {
  thud_key object;          /* need not have been described */
  float mass;               /* 0: immovable */
  thud_vec size;            /* the sides of its bounding box, in its own axes; zeros if unknown */
  thud_pos position;        /* of the centre of mass, as the step began */
  thud_vec velocity;        /* of the centre of mass, as the step began; include a belt's surface velocity */
  thud_vec spin;            /* as the step began */
  thud_vec acceleration;    /* what gravity and the game's own forces did to this body during the step */
  bool solved;              /* the next two are filled in. Without them, geometry alone judges its hits */
  thud_vec solved_velocity; /* as the solver left it */
  thud_vec solved_spin;
} thud_body_motion;

typedef struct thud_manifold_point {
  thud_pos position; /* on the surface of the immovable body, if there is one */
  thud_vec normal;   /* from b to a */
  float depth;       /* negative: a gap, as in a speculative contact */
  uint32_t part_a;   /* the collider or triangle of each body that touches here */
  uint32_t part_b;
} thud_manifold_point;

/* The points at which two bodies touch, as the physics engine found them when the step began. */
typedef struct thud_manifold {
  uint32_t a; /* indices into the batch's bodies */
  uint32_t b;
  uint32_t first_point; /* an index into the batch's points */
  uint32_t point_count;
  float margin; /* the widest gap across which the engine makes a contact; 0 if unknown */
} thud_manifold;

/* One physics step, or a part of one. Set each stride to the sizeof one item. */
typedef struct thud_contact_batch {
  uint32_t struct_size;
  float dt;                       /* the length of the step, in seconds */
  const thud_body_motion* bodies; /* all that are awake, so that they can splash, and all that they touch */
  uint32_t body_count;
  uint32_t body_stride;
  const thud_manifold* manifolds;
  uint32_t manifold_count;
  uint32_t manifold_stride;
  const thud_manifold_point* points;
  uint32_t point_count;
  uint32_t point_stride;
} thud_contact_batch;

THUD_API void thud_contact_batch_init(thud_contact_batch* batch, size_t size);

/* Call it after every physics step with all of that step's manifolds, and then call thud_physics_step. Thud
 * copies what can sound and ignores the rest. A body may be listed more than once, and a manifold that both
 * of its bodies report sounds once. A bad number costs only the manifolds that use it. When the inbox is
 * full, the quietest contact is lost and counted, and the result is THUD_ERROR_FULL. Thread: report. */
THUD_API thud_result thud_contact_batch_report(thud_engine* engine, const thud_contact_batch* batch);

typedef struct thud_contact_side {
  thud_key object;   /* need not have been described */
  uint32_t part;     /* a collider or triangle of it */
  float mass;        /* 0: immovable */
  thud_pos position; /* of the centre of mass */
  thud_vec velocity; /* of the centre of mass, before the solver; include a belt's surface velocity */
  thud_vec spin;     /* radians a second, in world axes, before the solver */
} thud_contact_side;

/* One touching patch, for a game that knows its bodies' motion only from before the solver. */
typedef struct thud_contact {
  uint32_t struct_size;
  thud_contact_side a, b;
  thud_pos point;
  thud_vec normal;    /* from b to a */
  float depth;        /* negative: a gap */
  float patch_radius; /* 0: a point. A face that twists in place slides by this much */
} thud_contact;

THUD_API void thud_contact_init(thud_contact* contact, size_t size);

/* Call it in every physics step for each touching patch, however long it has touched, and then call
 * thud_physics_step. When the inbox is full, the quietest contact is lost and counted, and the result is
 * THUD_ERROR_FULL. Thread: report. */
THUD_API thud_result thud_contact_report(thud_engine* engine, const thud_contact* contact);

/* One wheel of a vehicle whose wheels are ray casts, and so make no contacts. */
typedef struct thud_wheel {
  uint32_t struct_size;
  thud_key vehicle;       /* the source of its cues; need not have been described */
  uint32_t index;         /* which of the vehicle's wheels this is */
  bool grounded;          /* true; a wheel in the air is silent, and need not be reported */
  thud_pos position;      /* where it touches the ground */
  thud_vec velocity;      /* of the vehicle at that place */
  thud_key ground_object; /* THUD_NO_KEY */
  uint32_t ground_part;
  float radius;        /* 0: unknown */
  float load;          /* the force that it bears: kilograms times units a second squared. 0: unknown */
  float rolling_speed; /* how fast its tread turns, in units a second; the sign is ignored */
  float slip_speed;    /* how fast its tread slides over the ground, in any direction */
  float closing_speed; /* how fast it came towards the ground, which decides the thump of a landing */
} thud_wheel;

THUD_API void thud_wheel_init(thud_wheel* wheel, size_t size);

/* Call it in every physics step for each wheel, and then call thud_physics_step. A wheel takes the room of a
 * contact and of a body, and the result is THUD_ERROR_FULL as it is for a contact. Thread: report. */
THUD_API thud_result thud_wheel_report(thud_engine* engine, const thud_wheel* wheel);

/* The slowest motion that the present bank can sound, in the game's units a second. A contact that
 * closes slower than `closing`, and slips and rolls slower than `sweeping`, need not be reported. */
typedef struct thud_quiet_speeds {
  float closing;
  float sweeping;
} thud_quiet_speeds;

/* Zeros for a null engine. Thread: report. */
THUD_API thud_quiet_speeds thud_contact_quiet_speeds(const thud_engine* engine);

#endif
