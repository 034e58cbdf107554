/* Banks: which surfaces there are and how they sound. A bank never changes once loaded, so engines and
 * threads can share it. Thread: any but the audio thread. */
#ifndef THUD_BANK_H
#define THUD_BANK_H

#include "thud/types.h"

/* The bank that plays when a game gives none. */
THUD_API thud_result thud_bank_load_built_in(thud_bank** bank, thud_error* error);

/* Gives up the caller's reference. Engines that use the bank keep theirs. Null is harmless. */
THUD_API void thud_bank_release(thud_bank* bank);

#endif
