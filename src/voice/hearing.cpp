#include "voice/hearing.hpp"

#include <limits>
#include <span>

#include "base/random.hpp"

namespace thud::voice {
namespace {

constexpr float kOpenHz = 20000;
constexpr float kOccludedHz = 500;
constexpr float kOccludedGain = 0.3F;
constexpr float kHeadRoom = 0.7F;  // m within which a sound spreads, so that it never jumps from ear to ear
constexpr float kSpeedOfSound = 343;

// Each curve is lowered to reach 0 at the far distance, so that nothing is cut off there.
float distance_gain(const bank::Sound& sound, float distance) {
  const auto [inner, outer] = sound.distance;
  if (distance <= inner) return 1;
  if (distance >= outer) return 0;
  if (sound.falloff == bank::Falloff::kNone) return 1;
  if (sound.falloff == bank::Falloff::kLinear) return 1 - sound.distance.fraction(distance);
  const float reference = std::max(inner, std::min(0.1F, outer / 2));
  float here = std::min(reference / distance, 1.0F);
  float last = reference / outer;
  if (sound.falloff == bank::Falloff::kInverseSquare) {
    here *= here;
    last *= last;
  }
  return last < 1 ? (here - last) / (1 - last) : 1;
}

float toward_cutoff(float closed_hz, float amount) { return kOpenHz * std::pow(closed_hz / kOpenHz, amount); }

}  // namespace

Hearing::Hearing(Memory& memory, Space space, float doppler)
    : space_(space), doppler_(doppler), occlusion_(memory) {
  const Vec forward = space.z_up ? Vec{0, 1, 0} : Vec{0, 0, space.left_handed ? 1.0F : -1.0F};
  listeners_.fill({.forward = forward, .right = space.right_of(forward, space.up())});
  listeners_.front().enabled = true;
}

void Hearing::set_listener(const thud_listener& listener, Pos shift) {
  Listener& kept = listeners_[listener.index];
  listeners_used_ = std::max(listeners_used_, listener.index + 1);
  kept.position = listener.position - shift;
  kept.velocity = space_.metres(listener.velocity);
  kept.enabled = listener.enabled;
  // Looking straight along `up` says nothing of where right is, so the ears stay as they were.
  const Vec forward = normalised(space_.metres(listener.forward));
  const Vec right = normalised(space_.right_of(forward, normalised(space_.metres(listener.up))));
  if (dot(right, right) == 0) return;
  kept.forward = forward;
  kept.right = right;
}

void Hearing::set_occlusion(thud_source_type type, Key source, float amount) {
  if (amount == 0) return clear_occlusion(type, source);
  occlusion_[hash_of(type, source)] = amount;
}

void Hearing::clear_occlusion(thud_source_type type, Key source) { occlusion_.erase(hash_of(type, source)); }

Heard Hearing::hear(const voice::Request& request) const {
  if (!request.panned) return {};
  const Listener* nearest = nullptr;
  Vec offset{};
  float distance = std::numeric_limits<float>::max();
  for (const Listener& listener : std::span(listeners_).first(listeners_used_)) {
    const Vec to_source = space_.between(listener.position, request.position);
    if (!listener.enabled || length(to_source) >= distance) continue;
    nearest = &listener;
    offset = to_source;
    distance = length(to_source);
  }
  const bank::Sound& sound = *request.sound;
  Heard heard{nearest != nullptr ? distance_gain(sound, distance) : 0};
  heard.in_range = heard.gain > 0;
  if (!heard.in_range) return heard;

  const Vec direction = offset * (1 / std::max(distance, kHeadRoom));
  heard.right = dot(direction, nearest->right);
  heard.front = dot(direction, nearest->forward);
  if (doppler_ > 0) heard.doppler = doppler_of(request, *nearest, direction);
  if (sound.far_cutoff_hz > 0 && distance > sound.distance.low) {
    heard.cutoff_hz = toward_cutoff(sound.far_cutoff_hz, sound.distance.fraction(distance));
  }
  const auto hidden =
      occlusion_.empty() ? occlusion_.end() : occlusion_.find(hash_of(request.source_type, request.source));
  if (hidden != occlusion_.end()) {
    heard.gain *= std::pow(kOccludedGain, hidden->second);
    heard.cutoff_hz =
        std::min(heard.cutoff_hz > 0 ? heard.cutoff_hz : kOpenHz, toward_cutoff(kOccludedHz, hidden->second));
  }
  return heard;
}

float Hearing::doppler_of(const voice::Request& request, const Listener& listener, Vec toward_source) const {
  const auto along = [&](Vec velocity) {
    return kSpeedOfSound +
           std::clamp(doppler_ * dot(velocity, toward_source), -kSpeedOfSound / 2, kSpeedOfSound / 2);
  };
  return along(listener.velocity) / along(request.velocity);
}

}  // namespace thud::voice
