#pragma once

#include "bank/clip.hpp"
#include "thud/bank.h"

namespace thud::bank {

// Fills in the clip's mono samples, and its side channel if the audio has two channels. The channels are
// averaged, except that those which would cancel each other are first brought into phase. Every sample must
// be finite.
void mix_down(const thud_audio& audio, Clip& clip);

}  // namespace thud::bank
