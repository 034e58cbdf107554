// The default demo. A character walks and sprints over five surfaces, jumps, drops from four ledges, goes
// down stairs, slides into a pool, swims out, and then watches some props. It is a real body that the script
// only steers.
#include <array>
#include <cmath>

#include "stage.hpp"

namespace thud::scenes {
namespace {

constexpr std::array kLanes{"wood", "stone", "grass", "metal", "water"};
constexpr std::array kDrops{0.35F, 1.2F, 2.5F, 5.0F};
constexpr float kWalkLane = 3.6F;
constexpr float kSprintLane = 6;
constexpr float kLedge = 3.4F;
constexpr int kStairs = 12;
constexpr float kTread = 0.3F;
constexpr float kRiser = 0.18F;
constexpr float kSlopeRun = 4;
constexpr float kSlopeDrop = 2.6F;
constexpr float kPoolDepth = 2.6F;
constexpr float kRadius = 0.3F;  // The character is a ball that cannot turn.

// The heights of the course, from the yard at 0 upward.
constexpr float kWaterLevel = -0.1F;
constexpr float kSlopeFoot = 0.8F;
constexpr float kSlopeTop = kSlopeFoot + kSlopeDrop;
constexpr float kStairTop = kSlopeTop + kStairs * kRiser;
constexpr float kTop = kStairTop + kDrops[0] + kDrops[1] + kDrops[2] + kDrops[3];

// Where each part of the course begins along X.
constexpr float kSprintFrom = kWalkLane * kLanes.size();
constexpr float kSprintTo = kSprintFrom + kSprintLane * kLanes.size();
constexpr float kJumpAt = kSprintTo + 1.5F;
constexpr float kLedgesFrom = kSprintTo + 6;
constexpr float kStairsFrom = kLedgesFrom + 3 * kLedge + 4;
constexpr float kSlopeFrom = kStairsFrom + kStairs * kTread + 1.5F;
constexpr float kPoolFrom = kSlopeFrom + kSlopeRun;
constexpr float kRampFrom = kPoolFrom + 5;
constexpr float kPoolTo = kRampFrom + 7;
constexpr float kYard = kPoolTo + 5;

class Gym {
 public:
  explicit Gym(const Stage& stage) : stage_(stage) {
    build_lanes(0, kWalkLane);
    build_lanes(kSprintFrom, kSprintLane);
    stage.floor("wood", -2, 0, kTop);
    stage.floor("wood", kSprintTo, kLedgesFrom, kTop);
    build_ledges();
    build_stairs();
    build_slope("gravel", kSlopeFrom, kSlopeTop, kPoolFrom, kSlopeFoot);
    build_pool();
    stage.floor("stone", kPoolTo, kYard + 40);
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
    return time - arrived_ < 9.5 && time < 90;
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

  void build_ledges() const {
    float height = kTop;
    for (std::size_t ledge = 0; ledge + 1 < kDrops.size(); ++ledge) {
      const float from = kLedgesFrom + kLedge * static_cast<float>(ledge);
      stage_.floor(ledge == 1 ? "gravel" : "wood", from, from + kLedge, height -= kDrops[ledge]);
    }
    stage_.floor("stone", kLedgesFrom, kStairsFrom, kStairTop);
  }

  void build_stairs() const {
    for (int stair = 1; stair <= kStairs; ++stair) {
      const float to = kStairsFrom + kTread * static_cast<float>(stair);
      stage_.floor("grate", to - kTread, stair < kStairs ? to : kSlopeFrom,
                   kStairTop - kRiser * static_cast<float>(stair));
    }
  }

  // A thin slab whose top runs between the two points.
  thud_key build_slope(const char* material, float from, float from_height, float to, float to_height) const {
    constexpr float kHalfThickness = 0.1F;
    const float angle = std::atan2(to_height - from_height, to - from);
    return stage_.physics.add(
        {.material = material,
         .position = {(from + to) / 2 + kHalfThickness * std::sin(angle),
                      (from_height + to_height) / 2 - kHalfThickness * std::cos(angle), 0},
         .half = {std::hypot(to - from, to_height - from_height) / 2, kHalfThickness, 20},
         .angle = angle});
  }

  void build_pool() const {
    stage_.floor("tile", kPoolFrom, kRampFrom, -kPoolDepth);
    Volume pool;
    pool.id = build_slope("tile", kRampFrom, -kPoolDepth, kPoolTo, 0);
    pool.box = {{kPoolFrom, -kPoolDepth - 1, -20}, {kPoolTo, kWaterLevel, 20}};
    pool.surface = "water";
    thud_volume_set(stage_.engine, &pool);
  }

  // Reports where the last physics step left the character, and steers it for the next. The stairs and the
  // pool need nothing more than the position and the grounded flag.
  float move_character() {
    auto [position, velocity] = stage_.physics.motion(body_);
    Walker walker;
    walker.id = 1;
    walker.position = {position.x, position.y - kRadius, position.z};
    const std::optional<adapters::Ground> ground =
        stage_.physics.ground({.foot = walker.position, .radius = 0.1F}, body_);
    walker.grounded = ground && ground->distance < 0.04F && velocity.y < 1;
    walker.sliding = ground && position.x > kSlopeFrom && position.x < kPoolFrom;
    if (walker.grounded || walker.sliding) ground->apply_to(walker);
    thud_walker_report(stage_.engine, &walker);
    stage_.listen_at({position.x, position.y + 1.3, 0.8});

    if (walker.grounded && position.x > kJumpAt && !jumped_) {
      jumped_ = true;
      velocity.y = 4;
      thud_walker_jump(stage_.engine, walker.id);
    }
    if (!walker.sliding) steer(position.x, kWaterLevel - (position.y - kRadius), velocity);
    return position.x;
  }

  void steer(float x, float depth, thud_vec velocity) const {
    constexpr float kFloatingDepth = 1.3F;
    const bool in_pool = depth > 0 && x < kPoolTo;
    float wanted = in_pool ? 1.4F : 2.0F;
    if (x > kSprintFrom && x < kSprintTo - 1) wanted = 7;
    if (x > kYard) wanted = 0;
    // Buoyancy balances gravity at the floating depth, and drag takes a share of the speed at each frame.
    if (in_pool) velocity.y = 0.95F * velocity.y + kGravity / 60 * depth / kFloatingDepth;
    stage_.physics.set_velocity(body_,
                                {std::clamp(wanted, velocity.x - 0.35F, velocity.x + 0.25F), velocity.y, 0});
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
