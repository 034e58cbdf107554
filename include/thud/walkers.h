/* Characters: their steps, jumps, landings, slides and swimming. */
#ifndef THUD_WALKERS_H
#define THUD_WALKERS_H

#include "thud/types.h"

/* What tells Thud that a foot has come down. */
typedef int32_t thud_drive;
enum {
  THUD_DRIVE_DISTANCE = 0,  /* The distance walked. */
  THUD_DRIVE_ANIMATION = 1, /* An animation's events, through thud_foot_report. Thud untangles blends. */
  THUD_DRIVE_EVENTS = 2,    /* The controller's own thud_foot_report and thud_walker_land, taken as given. */
  THUD_DRIVE_PHASE = 3,     /* The gait's phase, in thud_walker.phase. */
  THUD_DRIVE_FEET = 4       /* The feet's positions, through thud_foot_report with each walker report. */
};

typedef int32_t thud_stance;
enum { THUD_STANCE_UPRIGHT = 0, THUD_STANCE_CROUCH = 1, THUD_STANCE_SNEAK = 2 };

/* Which clock a walker's position follows. The two differ only in a game that calls thud_physics_step. */
typedef int32_t thud_clock;
enum { THUD_CLOCK_PHYSICS = 0, THUD_CLOCK_FRAME = 1 };

typedef struct thud_walker {
  uint32_t struct_size;
  thud_key id;
  thud_pos position; /* This is at the feet. */
  const char* type;  /* A walker type of the bank. Null is the one named "default". */
  thud_drive drive;
  thud_stance stance;
  thud_clock clock;

  /* For THUD_DRIVE_PHASE, in gait cycles. Foot k of n comes down as it passes k / n, or as it passes that
   * foot's place in the walker type's gait. */
  float phase;
  bool grounded;   /* Give the controller's flag as it is. Default: true. */
  bool climbing;   /* The walker is on a ladder, which is then its ground. */
  bool teleported; /* The walker did not walk here, so the move makes no sound. */

  /* The next five describe the hit that the character controller already has. */
  bool has_ground_point;  /* If this is false, the point is `position`. */
  thud_pos ground_point;  /* The surface is looked up here. */
  thud_key ground_object; /* With THUD_NO_KEY, the surface is found by position alone. */
  uint32_t ground_part;   /* A collider, triangle or cell of that object. */
  thud_vec
      ground_velocity; /* The ground's at that point, turning included, or the current around a swimmer. */

  /* The direction from the feet to the head, for walls, ceilings and planets. It need not have a length of 1.
   * A vector of zeros has no direction, and leaves the world's up. */
  thud_vec up;

  /* Multiplies the walker type's lengths and speeds, from 0.001 to 1000. Default: 1. */
  float scale;

  /* The walker is sliding on its ground, whatever `grounded` says. It plays the ground's slide, and no steps.
   */
  bool sliding;

  /* The walker is swimming, whatever `grounded` says. Thud finds this by itself in water that it knows of. */
  bool swimming;
} thud_walker;

THUD_API void thud_walker_init(thud_walker* walker, size_t size);

/* Call this once a frame or physics step. A remote player may be reported less often. The first report makes
 * the walker. When there is no room, the quietest walker's report is lost and counted. Thread: report. */
THUD_API thud_result thud_walker_report(thud_engine* engine, const thud_walker* walker);

typedef struct thud_foot {
  uint32_t struct_size;
  thud_key walker;
  uint32_t foot; /* 0 is the left and 1 the right. Any others follow, up to 63. */

  /* The foot has come down. If this is false, the report only says where the foot is, for a step that goes
   * with the same walker report. THUD_DRIVE_FEET ignores it. Default: true. */
  bool planted;
  float weight;   /* The blend weight of the animation clip that sent the event. Default: 1. */
  float loudness; /* Above 0, this is the step's gain. At 0, the gain follows the speed. */
  float speed;    /* The walker's speed in m/s. If it is negative, Thud measures it. Default: -1. */

  bool has_position;      /* If this is false, the foot is where the walker is. */
  thud_pos position;      /* The step sounds here, and its surface is looked up here. */
  thud_key ground_object; /* With THUD_NO_KEY, the foot is on the walker's ground. */
  uint32_t ground_part;
} thud_foot;

THUD_API void thud_foot_init(thud_foot* foot, size_t size);

/* The events below go with the walker's reports, and share their room. Thread: report. */
THUD_API thud_result thud_foot_report(thud_engine* engine, const thud_foot* foot);

/* Sounds on the ground that the walker is leaving, even if no report saw it touch that ground. A second jump
 * in mid-air is silent. */
THUD_API thud_result thud_walker_jump(thud_engine* engine, thud_key walker);

/* For THUD_DRIVE_EVENTS: the walker landed at `speed` m/s. With the other drives, Thud finds landings itself.
 */
THUD_API thud_result thud_walker_land(thud_engine* engine, thud_key walker, float speed);

/* The key may be used again at once. An unknown key is harmless. */
THUD_API thud_result thud_walker_remove(thud_engine* engine, thud_key walker);

#endif
