/* The whole runtime API. Start with types.h for its habits, then engine.h. */
#ifndef THUD_THUD_H
#define THUD_THUD_H

#include "thud/bank.h"
#include "thud/contacts.h"
#include "thud/cues.h"
#include "thud/engine.h"
#include "thud/mixer.h"
#include "thud/mixing.h"
#include "thud/sounds.h"
#include "thud/stats.h"
#include "thud/surfaces.h"
#include "thud/types.h"
#include "thud/walkers.h"
#include "thud/world.h"

#endif
