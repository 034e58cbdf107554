// What the functions that make an engine and a mixer share.
#pragma once

#include "api/boundary.hpp"

namespace thud::api {

// The whole of the caller's settings, or the defaults for null, with "auto" settled.
thud_config checked_config(const thud_config* given);

bank::BankRef bank_or_built_in(const thud_bank* bank);

// Writes `frames` into each buffer, or silence if `renderer` is null. This runs on the audio thread, which
// must not take a lock, so a failure leaves no message.
thud_result render_into(mixer::Renderer* renderer, std::uint32_t channels, std::span<float* const> buffers,
                        std::uint32_t frames);

}  // namespace thud::api
