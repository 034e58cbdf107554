#include "footstep/stride.hpp"

namespace thud::footstep {

std::uint32_t Stride::take_foot(float speed, const Physique& body) {
  const std::uint32_t feet = body.type.feet;
  const std::uint32_t index = next_beat_ % feet;
  const bank::Gait::Beat taken = beat(index, body);
  const bool ends_cycle = index + 1 == feet;
  if (ends_cycle) choose_gait(speed, body);
  next_beat_ = static_cast<std::uint8_t>(ends_cycle ? 0 : index + 1);
  const float gap = beat(next_beat_, body).phase + (ends_cycle ? 1.0F : 0.0F) - taken.phase;
  steps_to_go_ += gap * static_cast<float>(feet);
  return taken.foot;
}

void Stride::follow_foot(std::uint32_t foot, const Physique& body) {
  for (std::uint32_t index = 0; index < body.type.feet; ++index) {
    if (beat(index, body).foot == foot) next_beat_ = static_cast<std::uint8_t>(index + 1);
  }
}

void Stride::choose_gait(float speed, const Physique& body) {
  const std::uint8_t present = gait_;
  gait_ = 0;
  for (std::size_t index = 1; index < body.type.gaits.size(); ++index) {
    const float from = body.scale * body.type.gaits[index].from_speed;
    if (speed >= (index <= present ? kGaitHysteresis * from : from)) gait_ = static_cast<std::uint8_t>(index);
  }
}

bank::Gait::Beat Stride::beat(std::uint32_t index, const Physique& body) const {
  const std::vector<bank::Gait>& gaits = body.type.gaits;
  if (gaits.empty()) return {index, static_cast<float>(index) / static_cast<float>(body.type.feet)};
  // The type, or the bank, may have changed since the gait was chosen.
  return gaits[std::min<std::size_t>(gait_, gaits.size() - 1)].beats[index];
}

}  // namespace thud::footstep
