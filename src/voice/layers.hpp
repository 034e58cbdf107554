// A sound's layers play as voices of their own, which follow the voice that leads them.
#pragma once

#include "voice/request.hpp"

namespace thud::voice {

// The request of one layer. It is where the leader is, and as loud and as high, but for what the layer's own
// `gain` and `pitch` make of the speed.
inline Request layer_request(const Request& leader, const bank::Sound& layer) {
  const bank::Sound& own = *leader.sound;
  Request request = leader;
  request.sound = &layer;
  request.makes_noise = false;
  // A walker type's bus and priority apply to all that it sounds, unless the layer has its own.
  if (layer.bus != own.bus) request.bus = layer.bus;
  if (layer.priority != own.priority) request.priority = static_cast<std::int16_t>(layer.priority);
  const float speed = leader.excitation.speed;
  if (speed < 0) return request;
  if (own.gain_at(speed) > 0) request.gain *= layer.gain_at(speed) / own.gain_at(speed);
  request.pitch *= layer.pitch_at(speed) / own.pitch_at(speed);
  return request;
}

}  // namespace thud::voice
