#include "footstep/slide.hpp"

#include <numbers>
#include <utility>

#include "base/random.hpp"

namespace thud::footstep {

void Slide::watch_slope(const Move& move, const Physique& body) {
  const float least = body.type.max_slope * std::numbers::pi_v<float> / 180;
  const float distance = move.rise < 0 ? std::sqrt(move.rise * move.rise + move.run * move.run) : 0;
  if (distance < kLeastSlideSpeed * body.walking_speed * move.seconds) return lose_slope();
  const float angle = std::atan2(-move.rise, move.run);
  if (angle <= least || angle > kSteepestSlide) return lose_slope();
  const float slope = -move.rise / move.run;
  if (!is_on_steep_slope() && (steep_seconds_ == 0 || std::abs(slope - slope_) > kSlopeTolerance * slope)) {
    slope_ = slope;
    // One long move may be a fall between two packets, so the first counts for little.
    steep_seconds_ = std::min(move.seconds, kSlideStartsAfter / 2);
    return;
  }
  steep_seconds_ += move.seconds;
}

std::optional<voice::Request> Slide::loop(const Footfall& slide, bool sliding, float seconds,
                                          const Surroundings& around) {
  const bool starts = !is_sounding();
  const bank::Surface* surface = around.bank.surface(surface_);
  until_lookup_ -= seconds;
  const bool looks = until_lookup_ <= 0 || surface == nullptr;
  if (looks) {
    const surface::Found found = around.world.find(slide.ground);
    surface = found.surface;
    if (std::exchange(surface_, surface->name) != surface->name) sound_ = nullptr;
    decided_by_ = static_cast<std::uint8_t>(found.decided_by);
    until_lookup_ = kSlideLookupSeconds;
  }
  voice::Request request = request_for(slide, *surface);
  request.decided_by = decided_by_;
  request.excitation.is_ground = true;
  if (request.sound == nullptr) {
    if (looks) around.requests.explain(request, "no_sound");
    gain_ = 0;
    return std::nullopt;
  }

  const bank::Sound& sound = *request.sound;
  const bool audible = sliding && request.excitation.speed >= sound.speed.low;
  gain_ = approach(gain_, audible ? request.gain : 0, sound.gain_rate * seconds);
  pitch_ = starts ? request.pitch : approach(pitch_, request.pitch, sound.pitch_rate * seconds);
  if (!is_sounding()) {
    until_lookup_ = 0;
    return std::nullopt;
  }
  if (starts || &sound != sound_) ++restarts_;
  sound_ = &sound;
  request.key = hash_of(THUD_SOURCE_WALKER, slide.walker, sound.id, restarts_);
  request.gain = gain_;
  request.pitch = pitch_;
  request.fade_in = starts ? 0 : kSlideCrossFade;
  return request;
}

}  // namespace thud::footstep
