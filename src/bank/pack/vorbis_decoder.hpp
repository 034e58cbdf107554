#pragma once

#include <span>
#include <string_view>

namespace thud::bank {

// Fills `samples` from the start of a mono Ogg Vorbis file, whose headers must be trusted. False if it has
// too few.
bool decode_ogg_vorbis(std::string_view ogg_file, std::span<float> samples);

}  // namespace thud::bank
