/* The whole runtime API. Read types.h first for the conventions that it follows, and then engine.h. */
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
