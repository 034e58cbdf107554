#include "contact/supports.hpp"

#include <algorithm>

namespace thud::contact {
namespace {

constexpr float kSameDirection = 0.9F;  // cosines
constexpr float kSteepestSeam = 0.7F;
constexpr double kLongestGap = 0.12;  // seconds
constexpr double kLongestHop = 0.5;
constexpr float kLoadFades = 0.25F;  // seconds
constexpr std::uint32_t kRestedSteps = 3;

bool is_recent(const Support& support, const Moment& now) {
  return support.lasted > 0 && (now.time < support.kicked_until || now.time - support.time <= kLongestGap ||
                                now.number - support.step <= 2);
}

}  // namespace

const Support* Supports::find(Vec normal, Pos point, const Moment& now, const Space& space) const {
  for (const Support& support : list_) {
    if (dot(support.normal, normal) < kSameDirection) continue;
    if (is_recent(support, now)) return &support;
    const bool unmoved = length(space.between(support.point, point)) < 0.02F;
    if (support.lasted >= kRestedSteps && unmoved) return &support;
  }
  return nullptr;
}

const Support* Supports::find_seam(Vec normal, Pos point, float depth, float closing, const Moment& now,
                                   const Space& space) {
  for (Support& support : list_) {
    const float lean = dot(support.normal, normal);
    if (lean < kSteepestSeam || lean > 0.9999F || support.lasted < 2 || !is_recent(support, now)) continue;
    if (std::abs(dot(space.between(support.point, point), support.normal)) > 0.006F + std::abs(depth))
      continue;
    support.kick = std::max(closing, now.time < support.kicked_until ? support.kick : 0);
    support.kicked_until =
        now.time + std::min<double>(kLongestGap + 2 * support.kick / kGravity, kLongestHop);
    return &support;
  }
  return nullptr;
}

void Supports::note(Vec normal, Pos point, float closing, const Moment& now, const Space& space) {
  closing = std::max(closing, 0.0F);
  const Support* const found = find(normal, point, now, space);
  if (found == nullptr) {
    *std::ranges::min_element(list_, {}, &Support::step) = {point, normal,     closing, 0,
                                                            1,     now.number, now.time};
    return;
  }
  Support& support = list_[found - list_.data()];
  if (support.step == now.number) {
    support.closing = std::max(support.closing, closing);
    return;
  }
  const float faded = support.load * kLoadFades / (kLoadFades + now.dt);
  const float held = now.number - support.step == 1 ? std::min(support.closing, closing) : 0;
  support = {point,      normal,   closing,      std::max(faded, held), std::min(support.lasted + 1, 1000U),
             now.number, now.time, support.kick, support.kicked_until};
}

bool Supports::any_in(std::uint64_t step) const {
  return std::ranges::any_of(
      list_, [&](const Support& support) { return support.lasted > 0 && support.step == step; });
}

}  // namespace thud::contact
