#include "api/shared.hpp"

#include "bank/load.hpp"
#include "command/tables/engine.hpp"

namespace thud::api {

thud_config checked_config(const thud_config* given) {
  thud_config config = given != nullptr ? checked(given, "config") : defaults<thud_config>();
  if (config.channels != 1 && config.channels != 2 && config.channels != 6 && config.channels != 8) {
    throw Failure(THUD_ERROR_ARGUMENT,
                  "\"channels\" is %u, which is not a layout that Thud mixes; give 1, 2, 6 or 8",
                  config.channels);
  }
  if ((config.allocator.allocate == nullptr) != (config.allocator.release == nullptr)) {
    refuse("allocator", "has only one of its two functions; give both or neither");
  }
  // A trace holds the settled value, so that it gives the same cues when it is replayed with a mixer or
  // without.
  if (config.origin_listener == THUD_SWITCH_AUTO)
    config.origin_listener = config.mixer ? THUD_SWITCH_ON : THUD_SWITCH_OFF;
  return config;
}

bank::BankRef bank_or_built_in(const thud_bank* bank) {
  return bank != nullptr ? bank->bank : bank::load_built_in();
}

thud_result render_into(mixer::Renderer* renderer, std::uint32_t channels, std::span<float* const> buffers,
                        std::uint32_t frames) {
  if (frames == 0) return THUD_OK;
  if (std::ranges::count(buffers, nullptr) > 0) return THUD_ERROR_ARGUMENT;
  if (renderer != nullptr) {
    renderer->render(buffers.data(), buffers.size() > 1, frames);
  } else {
    for (float* buffer : buffers) std::fill_n(buffer, std::size_t{frames} * channels, 0.0F);
  }
  return THUD_OK;
}

}  // namespace thud::api
