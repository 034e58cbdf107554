#include "footstep/underwater.hpp"

#include "footstep/constants.hpp"

namespace thud::footstep {

void Underwater::update(float seconds, voice::Hearing& hearing, surface::World& world, const Space& space) {
  for (std::uint32_t index = 0; index < hearing.listeners().size(); ++index) {
    const voice::Hearing::Listener& listener = hearing.listeners()[index];
    Ears& ears = ears_[index];
    ears.until_probe -= seconds;
    // A probe may call the game, so it waits until the listener has moved or the water may have.
    const Vec moved = space.between(ears.probed_at, listener.position);
    const float distance =
        std::abs(dot(moved, space.up())) + kLevelProbeShare * length(flattened(moved, space.up()));
    // The listener of a game that never sets one is at the origin, which says nothing about where its camera
    // is.
    if (!listener.enabled || listener.position == Pos{}) {
      ears.target = ears.until_probe = 0;
    } else if (ears.until_probe <= 0 || distance >= kProbeDistance) {
      ears.target =
          Range{kMuffledFrom, kMuffledFully}.fraction(find_liquid(listener.position, world, space).depth);
      ears.probed_at = listener.position;
      ears.until_probe = kProbeSeconds;
    }
    ears.amount = approach(ears.amount, ears.target, seconds / kMuffleSeconds);
    hearing.set_submerged(index, ears.amount);
  }
}

}  // namespace thud::footstep
