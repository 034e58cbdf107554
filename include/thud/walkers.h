/* Characters: steps, jumps and landings. */
#ifndef THUD_WALKERS_H
#define THUD_WALKERS_H

#include "thud/types.h"

/* What says that a foot came down. */
typedef int32_t thud_drive;
enum {
  THUD_DRIVE_DISTANCE = 0,  /* the distance walked */
  THUD_DRIVE_ANIMATION = 1, /* thud_foot_report; Thud untangles blends and finds the landings */
  THUD_DRIVE_EVENTS = 2,    /* the controller: thud_foot_report and thud_walker_land, taken as given */
  THUD_DRIVE_PHASE = 3      /* thud_walker.phase */
};

typedef int32_t thud_stance;
enum { THUD_STANCE_UPRIGHT = 0, THUD_STANCE_CROUCH = 1, THUD_STANCE_SNEAK = 2 };

/* Which clock a walker's position follows. The two differ only in a game that calls thud_physics_step. */
typedef int32_t thud_clock;
enum { THUD_CLOCK_PHYSICS = 0, THUD_CLOCK_FRAME = 1 };

typedef struct thud_walker {
  uint32_t struct_size;
  thud_key id;
  thud_pos position; /* at the feet */
  const char* type;  /* a walker type of the bank; null: "default" */
  thud_drive drive;  /* THUD_DRIVE_DISTANCE */
  thud_stance stance;
  thud_clock clock;
  float phase;     /* THUD_DRIVE_PHASE: gait cycles; foot k of n comes down as it passes k / n */
  bool grounded;   /* true */
  bool climbing;   /* on a ladder, which is then the ground */
  bool teleported; /* it did not walk here */

  /* The hit that the character controller already has. */
  bool has_ground_point;    /* false: the point is `position` */
  thud_pos ground_point;    /* where the surface is looked up */
  thud_key ground_object;   /* THUD_NO_KEY: unknown, so the surface is found by position alone */
  uint32_t ground_part;     /* a collider, triangle or cell of that object */
  thud_vec ground_velocity; /* of the ground at that point, turning included */
} thud_walker;

THUD_API void thud_walker_init(thud_walker* walker, size_t size);

/* Once a frame or physics step; a remote player may be reported less often. The first report makes
 * the walker. When full, the report is lost and counted. Thread: report. */
THUD_API thud_result thud_walker_report(thud_engine* engine, const thud_walker* walker);

typedef struct thud_foot {
  uint32_t struct_size;
  thud_key walker;
  uint32_t foot;  /* 0 left, 1 right, then any others */
  bool planted;   /* true: it came down. False: only says where it is, for a step of this same report */
  float weight;   /* 1: of the animation clip that sent the event */
  float loudness; /* 0: from speed; above 0 it is the gain */
  float speed;    /* negative: as Thud measures it; else m/s */

  bool has_position;      /* false: it is where the walker is */
  thud_pos position;      /* where it sounds, and where its surface is looked up */
  thud_key ground_object; /* THUD_NO_KEY: the walker's ground */
  uint32_t ground_part;
} thud_foot;

THUD_API void thud_foot_init(thud_foot* foot, size_t size);

/* The events below go with the walker's reports, and are lost and counted when full. Thread: report. */
THUD_API thud_result thud_foot_report(thud_engine* engine, const thud_foot* foot);

/* Sounds on the ground that the walker is leaving. */
THUD_API thud_result thud_walker_jump(thud_engine* engine, thud_key walker);

/* For THUD_DRIVE_EVENTS: it landed at `speed` m/s. With the other drives Thud finds landings itself. */
THUD_API thud_result thud_walker_land(thud_engine* engine, thud_key walker, float speed);

/* Its key may be used again at once. An unknown key is harmless. */
THUD_API thud_result thud_walker_remove(thud_engine* engine, thud_key walker);

#endif
