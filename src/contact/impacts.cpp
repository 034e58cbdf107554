#include "contact/impacts.hpp"

#include <algorithm>

namespace thud::contact {
namespace {

constexpr float kClearlyHarder = 1.1F;

// A contact that spans two steps, or repeats in one, is one hit at any step rate.
bool covers(const LastHit& last, float speed, float cooldown, const Moment& now) {
  return (now.time - last.time < cooldown || now.number - last.step <= 1) &&
         speed <= kClearlyHarder * last.speed;
}

}  // namespace

void Impacts::sound(const Hit& hit, const Moment& now, double audio_time, const Surroundings& around) {
  const Touch& touch = *hit.touch;
  const auto object_of = [&](std::size_t side) -> const surface::Object& {
    return around.world.objects.at(touch.sides[side].object, touch.epoch);
  };
  // What cannot move has no hits of its own, and rings with the body that struck it.
  const std::size_t other = 1 - hit.side;
  const bool own_sounds = makes_sounds(object_of(hit.side).impacts, touch.sides[hit.side]);
  const bool other_rings =
      touch.sides[other].mass == 0 && makes_sounds(object_of(other).impacts, touch.sides[other]);
  if (!own_sounds && !other_rings) {
    return around.requests.explain({.kind = kinds::kImpact,
                                    .source = touch.sides[hit.side].object,
                                    .time = audio_time,
                                    .position = touch.point},
                                   "opted_out");
  }

  const std::array found{surface_of(touch, 0, around.world), surface_of(touch, 1, around.world)};
  const Key group = object_of(hit.side).group;
  bool heard = false;
  for (const std::size_t side : {hit.side, other}) {
    if (!(side == hit.side ? own_sounds : other_rings)) continue;
    voice::Request request =
        request_for(touch, side, kinds::kImpact, hit.speed, found[side], *found[1 - side].surface);
    request.time = audio_time;
    request.velocity = request.carrier_velocity = carrier_velocity_of(touch, around.space);
    request.excitation.held = side != hit.side || hit.held;
    request.excitation.depth = around.space.metres(found[side].depth);
    if (request.sound != nullptr) map_speed(request);
    if (const char* why = why_silent(request, hit, group, now, around.space)) {
      around.requests.explain(request, why);
      continue;
    }
    around.requests.add(request);
    recent_[next_recent_++ % recent_.size()] = {now.time, touch.point, request.surface->name,
                                                &touch,   now.number,  request.gain};
    heard = true;
  }
  if (!heard) return;
  *hit.last = {now.time, now.number, hit.speed};
  if (group != THUD_NO_KEY) group_at(group).last = *hit.last;
}

const char* Impacts::why_silent(const voice::Request& request, const Hit& hit, Key group, const Moment& now,
                                const Space& space) {
  const bank::Sound* sound = request.sound;
  if (sound == nullptr) return "no_sound";
  if (hit.speed < sound->speed.low || hit.excess < sound->speed.low / 2) return "too_slow";
  if (covers(*hit.last, hit.speed, sound->cooldown, now)) return "cooldown";
  if (group != THUD_NO_KEY && covers(group_at(group).last, hit.speed, 2 * sound->cooldown, now))
    return "group";
  return merges(request, hit, now, space) ? "merged" : nullptr;
}

bool Impacts::merges(const voice::Request& request, const Hit& hit, const Moment& now,
                     const Space& space) const {
  const bank::Sound& sound = *request.sound;
  for (std::size_t back = 1; back <= std::min(recent_.size(), next_recent_); ++back) {
    const Recent& recent = recent_[(next_recent_ - back) % recent_.size()];
    if (now.time - recent.time >= sound.merge_time) break;
    const bool other_side = recent.step == now.number && recent.touch == hit.touch;
    if (other_side || recent.surface != request.surface->name || request.gain > kClearlyHarder * recent.gain)
      continue;
    if (length(space.between(recent.point, request.position)) < sound.merge_distance) return true;
  }
  return false;
}

Impacts::Group& Impacts::group_at(Key key) {
  const auto found = std::ranges::find(groups_, key, &Group::key);
  if (found != groups_.end()) return *found;
  return *std::ranges::min_element(groups_, {}, [](const Group& group) { return group.last.time; }) = {key};
}

}  // namespace thud::contact
