// A car drives over asphalt and gravel, takes a jump, crosses a ford, and skids to a stop.
#include <algorithm>

#include "stage.hpp"

namespace thud::scenes {
namespace {

// Where each thing begins along the road, in metres.
constexpr float kGravelAt = 30;
constexpr float kRampAt = 62;
constexpr float kRampLength = 6;
constexpr float kFordAt = 95;
constexpr float kFordLength = 12;
constexpr float kBrakeAt = 125;

constexpr float kCruisingSpeed = 14;  // m/s

}  // namespace

Script drive_car(const Stage& stage) {
  stage.floor("asphalt", -10, kGravelAt);
  stage.floor("gravel", kGravelAt, kRampAt);
  stage.floor("asphalt", kRampAt, 300);
  stage.physics.add_ground(
      {.material = "wood",
       .from = kRampAt,
       .cell = kRampLength / 6,
       .cells_x = 6,
       .cells_z = 12,
       .height = [](float x, float /*z*/) { return 0.02F * (x - kRampAt) * (x - kRampAt); }});
  Volume ford;
  ford.box = {{kFordAt, -1, -20}, {kFordAt + kFordLength, 0.15, 20}};
  ford.surface = "water";
  thud_volume_set(stage.engine, &ford);

  const thud_key chassis = stage.physics.add_car({0, 0.78F, 0}, 5);
  return [=](double time) {
    const Motion motion = stage.physics.motion(chassis);
    const bool braking = motion.position.x > kBrakeAt;
    const float throttle =
        std::clamp(kCruisingSpeed - motion.velocity.x, 0.0F, std::min(static_cast<float>(time), 1.0F));
    stage.physics.drive(braking ? 0 : throttle, braking ? 1 : 0);
    stage.listen_at({motion.position.x - 1, 2, motion.position.z + 4});
    return time < 14;
  };
}

}  // namespace thud::scenes
