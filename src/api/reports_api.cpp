// walkers.h and contacts.h.
#include "api/boundary.hpp"

using thud::engine::Engine;
using thud::footstep::Report;
using namespace thud::api;

namespace {

// `make` checks the call, records it and gives its report.
template <typename Make>
thud_result report_of_walker(thud_engine* engine, Make make) {
  bool kept = true;
  const thud_result result = reporting(engine, [&](Engine& core) { kept = core.inbox.add(make(core)); });
  return unless_lost(engine, result, kept,
                     "there is no room for more walker reports before an update; raise max_walkers");
}

void check_side(const thud_contact_side& side) {
  check_range(side.mass, 0, std::numeric_limits<float>::max(), "mass");
  check_finite(side.position, "pos");
  check_finite(side.velocity, "vel");
  check_finite(side.spin, "spin");
}

}  // namespace

void thud_walker_init(thud_walker* walker, size_t size) {
  initialise(walker, size, {.grounded = true, .ground_object = THUD_NO_KEY});
}

void thud_foot_init(thud_foot* foot, size_t size) {
  initialise(foot, size, {.planted = true, .weight = 1, .speed = -1, .ground_object = THUD_NO_KEY});
}

void thud_contact_init(thud_contact* contact, size_t size) { initialise(contact, size, {}); }

thud_result thud_walker_report(thud_engine* engine, const thud_walker* walker) {
  return report_of_walker(engine, [&](Engine& core) {
    const thud_walker given = whole(walker, thud_walker_init, "walker");
    const thud_pos point = given.has_ground_point ? given.ground_point : given.position;
    check_finite(given.position, "pos");
    check_finite(point, "ground.point");
    check_finite(given.ground_velocity, "ground.velocity");
    check_finite(given.phase, "phase");
    check_name(given.type, "type");
    check_range(given.drive, THUD_DRIVE_DISTANCE, THUD_DRIVE_PHASE, "drive");
    check_range(given.stance, THUD_STANCE_UPRIGHT, THUD_STANCE_SNEAK, "stance");
    check_range(given.clock, THUD_CLOCK_PHYSICS, THUD_CLOCK_FRAME, "clock");
    if (core.recorder) core.recorder->walker(given);
    return Report{.walker = given.id,
                  .position = given.position,
                  .ground_point = point,
                  .ground_object = given.ground_object,
                  .walker_type = thud_name_from_string(given.type),
                  .ground_part = given.ground_part,
                  .ground_velocity = core.space.metres(given.ground_velocity),
                  .phase = given.phase - std::floor(given.phase),
                  .drive = static_cast<std::uint8_t>(given.drive),
                  .stance = static_cast<std::uint8_t>(given.stance),
                  .frame_clock = given.clock == THUD_CLOCK_FRAME,
                  .grounded = given.grounded,
                  .climbing = given.climbing,
                  .teleported = given.teleported};
  });
}

thud_result thud_foot_report(thud_engine* engine, const thud_foot* foot) {
  return report_of_walker(engine, [&](Engine& core) {
    thud_foot given = whole(foot, thud_foot_init, "foot");
    if (!given.has_position) given.position = {};
    check_range(given.foot, 0, 63, "foot");
    check_finite(given.weight, "weight");
    limit(given.loudness, 16, "loudness");
    check_finite(given.speed, "speed");
    check_finite(given.position, "pos");
    if (core.recorder) core.recorder->foot(given);
    return Report{.walker = given.walker,
                  .position = given.position,
                  .ground_object = given.ground_object,
                  .ground_part = given.ground_part,
                  .weight = std::min(given.weight, 1.0F),
                  .loudness = given.loudness,
                  .speed = thud::Space::bounded(given.speed),
                  .foot = static_cast<std::uint8_t>(given.foot),
                  .type = Report::Type::kFoot,
                  .planted = given.planted,
                  .has_position = given.has_position};
  });
}

thud_result thud_walker_jump(thud_engine* engine, thud_key walker) {
  return report_of_walker(engine, [&](Engine& core) {
    if (core.recorder) core.recorder->jump(walker);
    return Report{.walker = walker, .type = Report::Type::kJump};
  });
}

thud_result thud_walker_land(thud_engine* engine, thud_key walker, float speed) {
  return report_of_walker(engine, [&](Engine& core) {
    check_finite(speed, "speed");
    if (core.recorder) core.recorder->land(walker, speed);
    // Controllers give a fall as a negative velocity as often as not.
    return Report{
        .walker = walker, .speed = thud::Space::bounded(std::abs(speed)), .type = Report::Type::kLand};
  });
}

thud_result thud_walker_remove(thud_engine* engine, thud_key walker) {
  return report_of_walker(engine, [&](Engine& core) {
    if (core.recorder) core.recorder->remove("walker", walker);
    return Report{.walker = walker, .type = Report::Type::kRemove};
  });
}

thud_result thud_contact_report(thud_engine* engine, const thud_contact* contact) {
  bool kept = true;
  const thud_result result = reporting(engine, [&](Engine& core) {
    const thud_contact given = whole(contact, thud_contact_init, "contact");
    check_side(given.a);
    check_side(given.b);
    check_finite(given.point, "point");
    check_finite(given.normal, "normal");
    check_finite(given.depth, "depth");
    check_range(given.patch_radius, 0, std::numeric_limits<float>::max(), "patch_radius");
    const thud::contact::Touch touch = thud::contact::touch_of(given, core.space);
    if (thud::dot(touch.normal, touch.normal) == 0) {
      throw thud::Failure(THUD_ERROR_NOT_FINITE,
                          "\"normal\" is zero, so it has no direction; give the one from b to a");
    }
    if (core.recorder) core.recorder->contact(given);
    kept = core.inbox.add(touch);
  });
  return unless_lost(engine, result, kept,
                     "there is no room for more contacts, so the weakest was lost; raise max_contacts");
}

thud_quiet_speeds thud_contact_quiet_speeds(const thud_engine* engine) {
  return engine != nullptr ? engine->core.quiet_speeds.load(std::memory_order_relaxed) : thud_quiet_speeds{};
}
