// The default demo. The character is a real body that the script only steers.
#include <array>

#include "stage.hpp"

namespace thud::scenes {
namespace {

constexpr std::array kLanes{"wood", "stone", "grass", "metal", "water"};
constexpr std::array kDrops{0.35F, 1.2F, 2.5F, 5.0F};
constexpr float kWalkLane = 3.6F;
constexpr float kSprintLane = 6;
constexpr float kLedge = 3.4F;
constexpr float kRadius = 0.3F;

constexpr float kTop = kDrops[0] + kDrops[1] + kDrops[2] + kDrops[3];
constexpr float kSprintFrom = kWalkLane * kLanes.size();
constexpr float kSprintTo = kSprintFrom + kSprintLane * kLanes.size();
constexpr float kJumpAt = kSprintTo + 1.5F;
constexpr float kLedgesFrom = kSprintTo + 6;
constexpr float kYard = kLedgesFrom + 3 * kLedge + 4;

class Gym {
 public:
  explicit Gym(const Stage& stage) : stage_(stage) {
    build_lanes(0, kWalkLane);
    build_lanes(kSprintFrom, kSprintLane);
    stage.floor("wood", -2, 0, kTop);
    stage.floor("wood", kSprintTo, kLedgesFrom, kTop);
    float height = kTop;
    for (std::size_t ledge = 0; ledge + 1 < kDrops.size(); ++ledge) {
      const float from = kLedgesFrom + kLedge * static_cast<float>(ledge);
      stage.floor(ledge == 1 ? "gravel" : "wood", from, from + kLedge, height -= kDrops[ledge]);
    }
    stage.floor("stone", kLedgesFrom, kYard + 40);
    body_ = stage.physics.add({.position = {0, kTop + kRadius, 0},
                               .half = {kRadius},
                               .mass = 75,
                               .friction = 0,
                               .ball = true,
                               .upright = true,
                               .impacts = THUD_SWITCH_OFF,
                               .loops = THUD_SWITCH_OFF});
  }

  bool operator()(double time) {
    const float x = move_character();
    if (x < kYard) arrived_ = time;
    play_in_yard(time - arrived_);
    return time - arrived_ < 9.5 && time < 60;
  }

 private:
  // Water is a volume over the floor, as a game's would be.
  void build_lanes(float from, float length) const {
    for (const char* lane : kLanes) {
      const bool is_water = lane == kLanes.back();
      const thud_key floor = stage_.floor(is_water ? "stone" : lane, from, from + length, kTop);
      Volume pool;
      pool.id = floor;
      pool.box = {{from, kTop - 0.5, -20}, {from + length, kTop + 0.1, 20}};
      pool.surface = lane;
      if (is_water) thud_volume_set(stage_.engine, &pool);
      from += length;
    }
  }

  // Reports where the last step left it, and steers it for the next.
  float move_character() {
    auto [position, velocity] = stage_.physics.motion(body_);
    Walker walker;
    walker.id = 1;
    walker.position = {position.x, position.y - kRadius, position.z};
    const std::optional<adapters::Ground> ground =
        stage_.physics.ground({.foot = walker.position, .radius = 0.1F}, body_);
    walker.grounded = ground && ground->distance < 0.04F && velocity.y < 1;
    if (walker.grounded) ground->apply_to(walker);
    thud_walker_report(stage_.engine, &walker);
    stage_.listen_at({position.x, position.y + 1.3, 0.8});

    if (walker.grounded && position.x > kJumpAt && !jumped_) {
      jumped_ = true;
      velocity.y = 4;
      thud_walker_jump(stage_.engine, walker.id);
    }
    const bool sprints = position.x > kSprintFrom && position.x < kSprintTo - 1;
    const float wanted = position.x > kYard ? 0 : (sprints ? 7.0F : 2.0F);
    stage_.physics.set_velocity(body_,
                                {std::clamp(wanted, velocity.x - 0.35F, velocity.x + 0.25F), velocity.y, 0});
    return position.x;
  }

  void play_in_yard(double time) {
    Physics& physics = stage_.physics;
    const auto reached = [&](double moment) { return std::abs(time - moment) < 1.0 / 120; };
    constexpr std::array kCrates{"hollow_wood", "metal", "wood"};
    for (std::size_t i = 0; i < kCrates.size(); ++i) {
      const auto place = static_cast<float>(i);
      if (!reached(0.3 + 0.6 * place)) continue;
      physics.add({.material = kCrates[i],
                   .position = {kYard - 1.5F - place, 2 + place / 2, 0},
                   .angle = 0.25F + 0.15F * place,
                   .mass = 8,
                   .bounce = 0.2F});
    }
    if (reached(2.8))
      box_ = physics.add({.material = "hollow_wood",
                          .position = {kYard + 1, 0.2F, 0},
                          .half = {0.35F, 0.2F, 0.35F},
                          .mass = 15});
    if (time > 3.2 && time < 4.8)
      physics.set_velocity(box_, {static_cast<float>(0.6 + (time - 3.2) * 0.8), 0, 0});
    if (reached(5)) {
      physics.add(
          {.material = "wood", .position = {kYard + 7, 0.5F, 0}, .half = {2.2F, 0.05F, 1}, .angle = 0.26F});
      physics.add({.material = "metal",
                   .position = {kYard + 8.8F, 1.19F, 0},
                   .half = {0.15F},
                   .mass = 4,
                   .bounce = 0.2F,
                   .drag = 0.6F,
                   .ball = true});
    }
  }

  Stage stage_;
  thud_key body_ = 0;
  thud_key box_ = 0;
  double arrived_ = 0;
  bool jumped_ = false;
};

}  // namespace

Script gym(const Stage& stage) { return Gym(stage); }

}  // namespace thud::scenes
