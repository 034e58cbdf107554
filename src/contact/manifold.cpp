#include "contact/manifold.hpp"

#include "contact/constants.hpp"

namespace thud::contact {
namespace {

// No product of a few numbers below this can overflow a float.
constexpr float kLargestSane = 1e9F;

float squared(Vec v) { return dot(v, v); }
float sum_of_magnitudes(Vec v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

Vec offset(Pos from, Pos to) {
  return {static_cast<float>(to.x - from.x), static_cast<float>(to.y - from.y),
          static_cast<float>(to.z - from.z)};
}

// A rigid motion, about the first body's centre of mass.
struct Motion {
  Vec velocity;
  Vec spin;

  Vec at(Vec arm) const { return velocity + cross(spin, arm); }
};

Motion motion_of(const thud_body_motion& body, bool after_solver) {
  return after_solver && body.solved ? Motion{body.solved_velocity, body.solved_spin}
                                     : Motion{body.velocity, body.spin};
}

Motion relative_motion(const Motion& first, const Motion& second, Vec between_centres) {
  return {first.velocity - second.at(between_centres), first.spin - second.spin};
}

// What the solver added to a body's velocity, which is all of the change that gravity does not explain.
Vec push_on(const thud_body_motion& body, float dt) {
  return body.mass > 0 ? body.solved_velocity - body.velocity - body.acceleration * dt : Vec{};
}

// NaN fails the comparison too.
bool is_sane(const thud_body_motion& body) {
  return body.mass >= 0 && body.mass <= std::numeric_limits<float>::max() &&
         sum_of_magnitudes(body.size) + sum_of_magnitudes(body.acceleration) +
                 sum_of_magnitudes(body.velocity) <
             kLargestSane;
}

}  // namespace

// A manifold with the lighter movable body first. Everything in it is in the game's units.
struct ManifoldReducer::Pair {
  explicit Pair(const Manifold& given)
      : manifold(given),
        swapped(!is_first_side(given.a.mass, given.a.object, given.b.mass, given.b.object)),
        first(swapped ? given.b : given.a),
        second(swapped ? given.a : given.b),
        solved((first.solved || first.mass == 0) && (second.solved || second.mass == 0)),
        between_centres(offset(second.position, first.position)),
        before(relative_motion(motion_of(first, false), motion_of(second, false), between_centres)),
        after(relative_motion(motion_of(first, solved), motion_of(second, solved), between_centres)) {}

  Vec arm_to(std::uint32_t index) const { return offset(first.position, manifold.points[index].position); }

  // A ball touches along the normal through its centre, so it rolls about that point. Engines keep stale
  // points and straighten normals at a triangle's edge, which would make it seem to tip over.
  Vec lever_of(Vec arm, Vec normal) const {
    const Vec size = first.size;
    const float slack = kBallTolerance * size.x;
    const bool may_be_ball =
        std::abs(size.y - size.x) < slack && (size.z == 0 || std::abs(size.z - size.x) < slack);
    const float longest = size.x * (kBallReach / 2);
    return may_be_ball && squared(arm) < longest * longest ? normal * (-size.x / 2) : arm;
  }

  Vec normal_at(std::uint32_t index) const {
    constexpr float kUnitTolerance = 1e-3F;
    const Vec normal = swapped ? -manifold.points[index].normal : manifold.points[index].normal;
    return std::abs(squared(normal) - 1) < kUnitTolerance ? normal : normalised(normal);
  }

  const Manifold& manifold;
  bool swapped;
  const thud_body_motion& first;
  const thud_body_motion& second;
  bool solved;
  Vec between_centres;
  Motion before;
  Motion after;
};

// What one pass over a manifold's points finds.
struct ManifoldReducer::Survey {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint32_t hardest = kNone;  // the point that hit hardest
  float closing = 0;
  float felt = 0;

  std::uint32_t deepest = kNone;  // of the points that rub
  float depth = 0;
  std::uint32_t rubbing = 0;  // how many do
  Vec arms{};                 // the sum of their arms, and of the squares of those
  float squared_arms = 0;

  // A hit that the solver confirmed comes before any that it did not.
  void offer_hit(std::uint32_t index, float speed, float felt_speed) {
    const bool confirmed = felt_speed >= kConfirmingShare * speed;
    if (hardest != kNone &&
        std::pair(confirmed, speed) <= std::pair(felt >= kConfirmingShare * closing, closing))
      return;
    hardest = index;
    closing = speed;
    felt = felt_speed;
  }

  void add_rub(std::uint32_t index, Vec arm, float its_depth) {
    ++rubbing;
    arms = arms + arm;
    squared_arms += squared(arm);
    if (deepest != kNone && its_depth <= depth) return;
    deepest = index;
    depth = its_depth;
  }
};

// The second step of a hit that a speculative contact spread over two may close at half of the hit's speed.
ManifoldReducer::ManifoldReducer(const Space& space, thud_quiet_speeds quiet, float dt)
    : space_(space),
      scale_(static_cast<float>(space.metres_per_unit)),
      dt_(dt),
      least_closing_((1 - kConfirmingShare) * quiet.closing),
      least_rubbing_(quiet.sweeping),
      touching_gap_(kTouchingGap / scale_) {}

std::optional<std::size_t> ManifoldReducer::reduce(const Manifold& manifold, Contact* contacts) const {
  const Pair pair(manifold);
  if (is_quiet(pair)) return 0;
  Survey found;
  if (!survey(pair, found)) return std::nullopt;
  std::size_t count = 0;
  if (found.hardest != Survey::kNone) contacts[count++] = hit_of(pair, found);
  if (const std::optional<Contact> rub = rub_of(pair, found)) contacts[count++] = *rub;
  return count;
}

// A bound on the speed of any point of either body, so that the points of a pile at rest are never read.
bool ManifoldReducer::is_quiet(const Pair& pair) const {
  const float first_reach = squared(pair.first.size);
  if (first_reach == 0 && squared(pair.before.spin) + squared(pair.after.spin) > 0) return false;
  const float reach = std::max(first_reach, pair.second.mass > 0 ? squared(pair.second.size) : 0);
  const auto slower_than = [&](const Motion& motion, float speed) {
    return 2 * squared(motion.velocity) + squared(motion.spin) * reach < speed * speed;
  };
  return slower_than(pair.before, least_closing_) && slower_than(pair.after, least_rubbing_);
}

// In m/s. A change of spin counts at the body's rim, or at `reach` if that is further out.
float ManifoldReducer::kick_of(const Pair& pair, float reach) const {
  const Vec size = pair.first.size;
  const float rim = std::max({reach, size.x / 2, size.y / 2, size.z / 2});
  return (length(push_on(pair.first, dt_)) + rim * length(pair.after.spin - pair.before.spin)) * scale_;
}

bool ManifoldReducer::survey(const Pair& pair, Survey& found) const {
  const Vec fall = (pair.first.mass > 0 ? pair.first.acceleration : Vec{}) -
                   (pair.second.mass > 0 ? pair.second.acceleration : Vec{});
  float magnitudes = sum_of_magnitudes(pair.before.velocity) + sum_of_magnitudes(pair.before.spin) +
                     sum_of_magnitudes(pair.after.velocity) + sum_of_magnitudes(pair.after.spin);
  for (std::uint32_t index = 0; index < pair.manifold.points.count; ++index) {
    const Vec arm = pair.arm_to(index);
    const Vec normal = pair.normal_at(index);
    const float depth = pair.manifold.points[index].depth;
    magnitudes += sum_of_magnitudes(arm) + std::abs(depth);
    if (!(squared(normal) > 0)) return false;

    const float gap = std::max(-depth, 0.0F);
    const float arriving = -dot(pair.before.at(arm), normal);
    const float solved = -dot(pair.after.at(arm), normal);
    if (gap <= std::max(solved, 0.0F) * dt_ + touching_gap_ && solved * scale_ >= -kLeavingSpeed)
      found.add_rub(index, arm, depth);
    if (arriving <= 0) continue;

    // Gravity adds to a hit only while the body is still crossing the gap.
    float closing = arriving;
    if (gap > 0) closing -= dot(fall, normal) * std::min(gap / arriving, dt_);
    // A hit that is too slow to sound matters only as part of one that is spread over two steps.
    if (closing <= 0 || closing < (depth < touching_gap_ ? least_closing_ : 2 * least_closing_)) continue;
    const float felt = closing - solved;
    if (pair.solved ? felt * scale_ > kLeastFelt : gap <= closing * dt_)
      found.offer_hit(index, closing, felt);
  }
  return magnitudes + std::abs(pair.manifold.margin) < kLargestSane && is_sane(pair.first) &&
         is_sane(pair.second);
}

Contact ManifoldReducer::contact_at(const Pair& pair, std::uint32_t index, Vec arm, bool after_solver) const {
  const thud_manifold_point& point = pair.manifold.points[index];
  const Vec normal = pair.normal_at(index);
  const auto side_of = [&](const thud_body_motion& body, std::uint32_t part, Vec own_arm) {
    const Motion motion = motion_of(body, after_solver && pair.solved);
    if (body.mass == 0)
      return Side{.object = body.object, .part = part, .velocity = motion.at(own_arm) * scale_};
    const float size = std::max({body.size.x, body.size.y, body.size.z, 0.0F});
    Side side{body.object, part, body.mass, size * scale_, own_arm * scale_, motion.velocity * scale_};
    side.levelness = dot(normalised(body.acceleration), &body == &pair.first ? -normal : normal);
    return side;
  };
  return {
      .sides = {side_of(pair.first, pair.swapped ? point.part_b : point.part_a, arm),
                side_of(pair.second, pair.swapped ? point.part_a : point.part_b, arm + pair.between_centres)},
      .point = pair.first.position + Pos{arm.x, arm.y, arm.z},
      .normal = normal,
      .depth = point.depth * scale_,
      .margin = pair.manifold.margin * scale_,
      .type = pair.solved ? Contact::Type::kSolved : Contact::Type::kUnsolved};
}

Contact ManifoldReducer::hit_of(const Pair& pair, const Survey& found) const {
  const Vec arm = pair.arm_to(found.hardest);
  Contact hit = contact_at(pair, found.hardest, arm, false);
  hit.closing = found.closing * scale_;
  if (!pair.solved) return hit;
  hit.felt = found.felt * scale_;
  hit.kick = kick_of(pair, length(arm));
  return hit;
}

std::optional<Contact> ManifoldReducer::rub_of(const Pair& pair, const Survey& found) const {
  if (found.deepest == Survey::kNone) return std::nullopt;
  const Vec normal = pair.normal_at(found.deepest);
  if (pair.solved && pair.first.mass > 0) {
    const float support = std::max(std::abs(dot(push_on(pair.first, dt_), normal)),
                                   std::abs(dot(push_on(pair.second, dt_), normal)));
    if (support * scale_ < kLeastSupport * dt_) return std::nullopt;
  }

  // A face rubs with all of its points. A ball touches at one, and any others are stale or speculative.
  const Vec deepest_arm = pair.arm_to(found.deepest);
  const Vec lever = pair.lever_of(deepest_arm, normal);
  const bool is_round = squared(flattened(lever, normal)) < kBallTolerance * kBallTolerance * squared(lever);
  const auto count = static_cast<float>(found.rubbing);
  const Vec arm = is_round ? deepest_arm : found.arms * (1 / count);
  const float spread = is_round ? 0 : std::sqrt(std::max(found.squared_arms / count - squared(arm), 0.0F));

  // Most contacts in a moving pile creep too slowly to slide, and belong to boxes that lean too far to roll.
  const Vec turning_arm = is_round ? lever : arm;
  const Vec velocity = pair.after.at(turning_arm);
  const float twist = kTwistRadiusShare * spread * dot(pair.after.spin, normal);
  const float least = least_rubbing_ * least_rubbing_;
  const auto may_roll = [&](const thud_body_motion& body, Vec own_arm) {
    const Vec swing = cross(own_arm, flattened(pair.after.spin, normal));
    const float rising = dot(swing, normal);
    return body.mass > 0 && squared(swing) >= least &&
           rising * rising < kGreatestLean * kGreatestLean * squared(swing);
  };
  if (squared(flattened(velocity, normal)) + twist * twist < least && !may_roll(pair.first, turning_arm) &&
      !may_roll(pair.second, arm + pair.between_centres)) {
    return std::nullopt;
  }

  Contact rub = contact_at(pair, found.deepest, arm, true);
  set_rubbing(
      rub, {velocity * scale_, pair.after.spin, turning_arm * scale_, kTwistRadiusShare * spread * scale_});
  const float speed = rub.rubbing();
  return speed > 0 && speed >= least_rubbing_ * scale_ ? std::optional(rub) : std::nullopt;
}

}  // namespace thud::contact
