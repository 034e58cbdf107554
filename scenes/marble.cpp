// A glass marble runs down a curved track of triangles, over three surfaces and two drops.
#include <cmath>
#include <numbers>

#include "stage.hpp"

namespace thud::scenes {
namespace {

constexpr float kTrackCell = 0.2F;

// The track is a trough, whose sides rise by this many metres at a metre from its middle.
constexpr float kTroughRise = 1;

struct Stretch {
  const char* material;
  float from, to;     // along X
  float top, bottom;  // its heights at those two ends
  int dips;
};

// Each stretch dips and rises smoothly, and the trough swings from side to side so that the marble banks.
void lay_stretch(const Stage& stage, const Stretch& stretch) {
  const float swing = stage.physics.is_flat() ? 0 : 0.05F;
  const auto height = [=](float x, float z) {
    const float along = (x - stretch.from) / (stretch.to - stretch.from);
    const float dip = std::sin(std::numbers::pi_v<float> * along * static_cast<float>(stretch.dips));
    const float aside = z - swing * std::sin(1.5F * x);
    return std::lerp(stretch.top, stretch.bottom, along) - 0.1F * dip * dip + kTroughRise * aside * aside;
  };
  stage.physics.add_ground(
      {.material = stretch.material,
       .from = stretch.from,
       .cell = kTrackCell,
       .cells_x = static_cast<int>(std::lround((stretch.to - stretch.from) / kTrackCell)),
       .cells_z = 7,
       .height = height});
}

}  // namespace

Script marble(const Stage& stage) {
  lay_stretch(stage, {"wood", 0, 4, 3, 2.4F, 1});
  lay_stretch(stage, {"sheet_metal", 4, 8, 2.4F, 1.95F, 1});
  lay_stretch(stage, {"plastic", 7.8F, 13, 1.65F, 1.15F, 1});
  stage.floor("tile", 12, 17, 0.8F);
  stage.floor("carpet", 17, 40, 0.8F);
  const thud_key ball = stage.physics.add({.material = "glass",
                                           .position = {0.2F, 3.06F, 0},
                                           .half = {0.08F},
                                           .mass = 5,
                                           .bounce = 0.4F,
                                           .ball = true,
                                           .smooth_edges = true});
  return [=](double time) {
    const Motion motion = stage.physics.motion(ball);
    stage.listen_at({motion.position.x - 0.3, motion.position.y + 0.6, 1});
    // No engine here knows that carpet resists rolling.
    if (motion.position.x > 17)
      stage.physics.set_velocity(ball,
                                 {0.95F * motion.velocity.x, motion.velocity.y, 0.95F * motion.velocity.z});
    return time < 13;
  };
}

}  // namespace thud::scenes
