// The rigid-body scenes.
#include <array>
#include <cmath>

#include "stage.hpp"

namespace thud::scenes {
namespace {

Script lasting(double seconds) {
  return [=](double time) { return time < seconds; };
}

Script following(const Stage& stage, thud_key body, double seconds) {
  return [=](double time) {
    stage.listen_at({0.8 * stage.physics.motion(body).position.x, 1.5, 2});
    return time < seconds;
  };
}

bool reached(double time, double moment) { return std::abs(time - moment) < 1.0 / 120; }

}  // namespace

Script bounce(const Stage& stage) {
  stage.floor("stone", -10, 10);
  stage.listen_at({0, 1.5, 2});
  return [=](double time) {
    constexpr std::array kBalls{std::pair("rubber", 0.75F), std::pair("wood", 0.5F),
                                std::pair("metal", 0.55F), std::pair("glass", 0.65F)};
    for (std::size_t i = 0; i < kBalls.size(); ++i) {
      const auto place = static_cast<float>(i);
      if (!reached(time, 2.5 * place)) continue;
      stage.physics.add({.material = kBalls[i].first,
                         .position = {place - 1.5F, 2, 0},
                         .half = {0.12F},
                         .mass = 1,
                         .bounce = kBalls[i].second,
                         .ball = true});
    }
    return time < 12;
  };
}

Script slide(const Stage& stage) {
  stage.floor("wood", -2, 6);
  stage.floor("metal", 6, 10, -0.004F);  // a box would catch on an edge that is exactly level
  stage.floor("stone", 10, 30, -0.008F);
  const thud_key crate = stage.physics.add({.material = "hollow_wood",
                                            .position = {0, 0.15F, 0},
                                            .half = {0.4F, 0.15F, 0.4F},
                                            .mass = 10,
                                            .velocity = {5.5F, 0, 0},
                                            .friction = 0.03F});
  return following(stage, crate, 6);
}

Script roll(const Stage& stage) {
  for (int tile = 0; tile < 20; ++tile)
    stage.floor("tile", static_cast<float>(tile) - 0.5F, static_cast<float>(tile) + 0.5F);
  stage.floor("carpet", 19.5F, 60);
  const thud_key ball = stage.physics.add({.material = "wood",
                                           .position = {0, 0.15F, 0},
                                           .half = {0.15F},
                                           .mass = 5,
                                           .velocity = {6, 0, 0},
                                           .friction = 0.2F,
                                           .ball = true});
  return [=, follow = following(stage, ball, 11)](double time) {
    // No engine here knows that carpet resists rolling.
    const auto [position, velocity] = stage.physics.motion(ball);
    if (position.x > 19.5F) stage.physics.set_velocity(ball, {0.96F * velocity.x, velocity.y, 0});
    return follow(time);
  };
}

Script topple(const Stage& stage) {
  stage.floor("stone", -10, 10);
  stage.listen_at({0, 1.5, 2.5});
  stage.physics.add(
      {.material = "wood", .position = {-1.12F, 1, 0}, .half = {0.04F, 1, 0.2F}, .angle = 0.12F, .mass = 8});
  thud_key first = 0;
  for (int i = 7; i >= 0; --i) {
    first = stage.physics.add({.material = "plastic",
                               .position = {0.35F * static_cast<float>(i), 0.3F, 0},
                               .half = {0.04F, 0.3F, 0.15F},
                               .mass = 1});
  }
  return [=](double time) {
    if (reached(time, 2.5)) stage.physics.set_velocity(first, {1.2F, 0, 0});
    return time < 7;
  };
}

Script ragdoll(const Stage& stage) {
  for (int stair = 0; stair < 8; ++stair) {
    const auto place = static_cast<float>(stair);
    stage.floor("hollow_wood", 0.4F * place - 1, 0.4F * place - 0.6F, 0.3F * (8 - place), THUD_SWITCH_ON);
  }
  stage.floor("wood", -10, 20, 0, THUD_SWITCH_ON);
  stage.listen_at({1.5, 2, 2.5});

  // From the shins up to the head.
  constexpr std::array kLengths{0.45F, 0.45F, 0.25F, 0.4F, 0.25F};
  float height = 2.7F;
  thud_key below = THUD_NO_KEY;
  for (const float length : kLengths) {
    const thud_key limb = stage.physics.add({.material = "flesh",
                                             .position = {-0.7F, height + length / 2, 0},
                                             .half = {0.09F, length / 2 - 0.02F, 0.2F},
                                             .mass = 40 * length,
                                             .velocity = {1 + (height - 2.7F), 0, 0},
                                             .friction = 0.3F,
                                             .drag = 0.5F,
                                             .group = 1});
    if (below != THUD_NO_KEY) stage.physics.hinge(below, limb, {-0.7F, height, 0});
    below = limb;
    height += length;
  }
  return lasting(6);
}

Script conveyor(const Stage& stage) {
  stage.physics.add({.material = "rubber",
                     .position = {-10, -0.1F, 0},
                     .half = {20, 0.1F, 1},
                     .velocity = {2, 0, 0},
                     .friction = 0.3F});
  stage.listen_at({0, 1.5, 2});
  return [=](double time) {
    constexpr std::array kCargo{"cardboard", "plastic", "sheet_metal"};
    for (std::size_t i = 0; i < kCargo.size(); ++i) {
      if (!reached(time, 0.2 + 1.8 * static_cast<double>(i))) continue;
      stage.physics.add({.material = kCargo[i],
                         .position = {-1, 0.7F, 0},
                         .half = {0.3F, 0.15F, 0.3F},
                         .mass = 3,
                         .friction = 0.3F});
    }
    return time < 8;
  };
}

void fill_bin(const Stage& stage, int boxes) {
  constexpr std::array kMaterials{"wood", "hollow_wood", "plastic", "wood", "metal"};
  constexpr int kLayers = 5;
  constexpr float kSpacing = 0.62F;
  const bool flat = stage.physics.is_flat();
  const int columns = (boxes + kLayers - 1) / kLayers;
  const int side = flat ? columns : static_cast<int>(std::ceil(std::sqrt(columns)));
  const float half = kSpacing * static_cast<float>(side) / 2 + 0.1F;
  stage.physics.add({.position = {0, -0.5F, 0}, .half = {half + 5, 0.5F, half + 5}});
  for (const float sign : {-1.0F, 1.0F}) {
    stage.physics.add(
        {.material = "metal", .position = {sign * (half + 0.5F), 5, 0}, .half = {0.5F, 5, half + 1}});
    if (!flat)
      stage.physics.add(
          {.material = "metal", .position = {0, 5, sign * (half + 0.5F)}, .half = {half, 5, 0.5F}});
  }
  for (int i = 0; i < boxes; ++i) {
    const int layer = i / columns;
    const int row = i % columns / side;
    const auto along = [&](int place) { return kSpacing * (static_cast<float>(place) + 0.5F) + 0.1F - half; };
    const float wobble = std::sin(12.9898F * static_cast<float>(i));
    stage.physics.add({.material = kMaterials[i % kMaterials.size()],
                       .position = {along(i % columns % side) + 0.03F * wobble,
                                    0.7F + 0.75F * static_cast<float>(layer) + 0.08F * wobble,
                                    flat ? 0 : along(row) + 0.08F * std::cos(7.0F * static_cast<float>(i))},
                       .half = {0.19F, 0.19F, 0.19F},
                       .angle = wobble,
                       .mass = 5});
  }
}

Script pile(const Stage& stage) {
  fill_bin(stage, stage.physics.is_flat() ? 50 : 125);
  stage.listen_at({0, 2, 4});
  return lasting(14);
}

}  // namespace thud::scenes
