#pragma once

#include <array>

#include "mixer/orders.hpp"

namespace thud::mixer {

using ChannelGains = std::array<float, kMaxChannels>;

// Pans a voice over 1, 2, 6 or 8 channels in WAV order, at constant power. Nothing goes to the subwoofer.
void pan(const Controls& controls, std::uint32_t channels, ChannelGains& gains);

}  // namespace thud::mixer
