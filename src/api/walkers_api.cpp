// The functions of thud/walkers.h.
#include "api/boundary.hpp"
#include "command/tables/walkers.hpp"

using thud::engine::Engine;
using thud::footstep::Report;
using namespace thud::api;

namespace {

// `make` checks and records the call, and returns the report that is to wait in the inbox.
template <typename Make>
thud_result report_of_walker(thud_engine* engine, Make make) {
  bool kept = true;
  const thud_result result = reporting(engine, [&](Engine& core) { kept = core.inbox.add(make(core)); });
  return unless_lost(engine, result, kept,
                     "there is no room for more walker reports before an update; raise max_walkers");
}

thud_vec up_of(const thud_walker& walker, const thud::Space& space) {
  const float longest = std::max({std::abs(walker.up.x), std::abs(walker.up.y), std::abs(walker.up.z)});
  // Dividing first keeps a very long or very short vector from overflowing.
  return longest > 0 ? thud::normalised({walker.up.x / longest, walker.up.y / longest, walker.up.z / longest})
                     : space.up();
}

}  // namespace

void thud_walker_init(thud_walker* walker, size_t size) { initialise(walker, size); }
void thud_foot_init(thud_foot* foot, size_t size) { initialise(foot, size); }

thud_result thud_walker_report(thud_engine* engine, const thud_walker* walker) {
  return report_of_walker(engine, [&](Engine& core) {
    const thud_walker given = checked(walker, "walker");
    core.world.names.unknown.note_walker_type(given.type);
    record(core, kWalkerReport, given);
    const bool is_supported = (given.grounded || given.climbing || given.sliding) && !given.swimming;
    const thud_pos ground = given.has_ground_point && is_supported ? given.ground_point : given.position;
    return Report{.walker = given.id,
                  .position = ground,
                  .ground_object = given.ground_object,
                  .walker_type = thud_name_from_string(given.type),
                  .ground_part = given.ground_part,
                  .drive = static_cast<std::uint8_t>(given.drive),
                  .stance = static_cast<std::uint8_t>(given.stance),
                  .frame_clock = given.clock == THUD_CLOCK_FRAME,
                  .grounded = given.grounded,
                  .climbing = given.climbing,
                  .sliding = given.sliding,
                  .swimming = given.swimming,
                  .teleported = given.teleported,
                  .move = {.feet_offset = thud::Space().between(ground, given.position),
                           .ground_velocity = core.space.metres(given.ground_velocity),
                           .up = up_of(given, core.space),
                           .scale = given.scale,
                           .phase = given.phase - std::floor(given.phase)}};
  });
}

thud_result thud_foot_report(thud_engine* engine, const thud_foot* foot) {
  return report_of_walker(engine, [&](Engine& core) {
    thud_foot given = checked(foot, "foot");
    if (!given.has_position) given.position = {};
    record(core, kFootReport, given);
    return Report{.walker = given.walker,
                  .position = given.position,
                  .ground_object = given.ground_object,
                  .ground_part = given.ground_part,
                  .type = Report::Type::kFoot,
                  .event = {.weight = std::min(given.weight, 1.0F),
                            .loudness = given.loudness,
                            .speed = thud::Space::bounded(given.speed),
                            .foot = given.foot,
                            .planted = given.planted,
                            .has_position = given.has_position}};
  });
}

thud_result thud_walker_jump(thud_engine* engine, thud_key walker) {
  return report_of_walker(engine, [&](Engine& core) {
    record(core, kWalkerJump, {walker});
    return Report{.walker = walker, .type = Report::Type::kJump};
  });
}

thud_result thud_walker_land(thud_engine* engine, thud_key walker, float speed) {
  return report_of_walker(engine, [&](Engine& core) {
    record(core, kWalkerLand, checked(WalkerLanding{walker, speed}));
    // Many character controllers give a fall as a negative velocity, so the sign is ignored.
    return Report{.walker = walker,
                  .type = Report::Type::kLand,
                  .event = {.speed = thud::Space::bounded(std::abs(speed))}};
  });
}

thud_result thud_walker_remove(thud_engine* engine, thud_key walker) {
  return report_of_walker(engine, [&](Engine& core) {
    record(core, kRemove, {walker, Removal::kWalker});
    return Report{.walker = walker, .type = Report::Type::kRemove};
  });
}
