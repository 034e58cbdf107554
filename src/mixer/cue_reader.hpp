// Turns cues into what the audio thread needs. It reads only their numbers, never their text, and trusts none
// of them, so cues may come as plain bytes from another process.
#pragma once

#include <optional>

#include "bank/bank.hpp"
#include "mixer/orders.hpp"
#include "thud/cues.h"

namespace thud::mixer {

// Whether a play cue was made with this bank.
bool fits(const thud_cue& play, const bank::Bank& bank);

// The result is empty for a sound with no audio, such as an event. The cue fits the bank.
std::optional<Start> start_of(const thud_cue& play, const bank::Bank& bank);

// A dry voice has only its own gain, rate and low-pass, which follows its speed.
Controls controls_of(const thud_cue& cue, const bank::Sound& sound, bool dry);

float fade_of(const thud_cue& cue);
double time_of(const thud_cue& cue);

}  // namespace thud::mixer
