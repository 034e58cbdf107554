#include "footstep/feet.hpp"

namespace thud::footstep {

Feet::Result Feet::follow(const Sighting& sighting, FootTracker::Sample sample, const Physique& body,
                          const Space& space, const voice::Earshot& earshot) {
  const float reach = length(space.between(sighting.walker_position, sighting.position));
  const Foot seen{hash_of(sighting.walker, sighting.foot), sighting.position, sighting.time, reach};
  Foot* const foot = pool_.find(seen.key);
  if (foot == nullptr) {
    // Half of the room is kept for walkers that a listener can hear.
    const bool is_crowded = 2 * pool_.size() >= capacity.size;
    if (is_crowded && !earshot.rank_walker(body.type.name, sighting.position, sighting.walker).is_audible())
      return {.has_room = false};
    if (!capacity.has_room(pool_.size())) {
      ++capacity.dropped;
      return {.has_room = false};
    }
    pool_.add(seen);
    return {.animated = true};
  }
  foot->unreported_seconds = 0;
  sample.seconds = static_cast<float>(sighting.time - foot->time);
  const Vec travel =
      space.between(foot->position, sighting.position) - sighting.ground_velocity * sample.seconds;

  // A foot that is carried along in an unchanged pose says nothing about the ground.
  const bool carried = length(sample.body_velocity) >= body.standing_speed() &&
                       length(travel) >= body.length(kLeastMove) &&
                       std::abs(reach - foot->reach) < kHeldPoseShare * length(travel);
  if (carried || (sample.seconds >= 0 && sample.seconds < kShortestFootSample)) return {};
  if (foot->time < sighting.valid_from || sample.seconds < 0 || sample.seconds > kLongestPose) {
    *foot = seen;
    return {};
  }
  foot->position = seen.position;
  foot->time = seen.time;
  foot->reach = reach;
  sample.foot_velocity = travel * (1 / sample.seconds);
  const FootTracker::Event event = foot->tracker.follow(sample, body);
  return {
      .animated = !foot->tracker.is_gliding(), .event = event, .swing_length = foot->tracker.swing_length()};
}

void Feet::forget_unreported(float seconds) {
  pool_.remove_if([&](Foot& foot) {
    const bool forgotten = foot.unreported_seconds > kFootLastsSeconds;
    foot.unreported_seconds += seconds;
    return forgotten;
  });
}

}  // namespace thud::footstep
