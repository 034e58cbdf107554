#pragma once

#include <string>

#include "thud/bank.h"

namespace thud::cli {

// The audio as an Ogg Vorbis file. `quality` is on the scale of 0 to 10 that encoders show. Empty if it
// fails.
std::string encode_ogg_vorbis(const thud_audio& audio, unsigned quality);

}  // namespace thud::cli
