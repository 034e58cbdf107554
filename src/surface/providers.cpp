#include "surface/providers.hpp"

#include <algorithm>

#include "surface/constants.hpp"

namespace thud::surface {
namespace {

// The upper faces are left out, so that neighbouring boxes share no point.
bool contains_half_open(const Box& box, Pos p) {
  return contains(box, p) && p.x < box.max.x && p.y < box.max.y && p.z < box.max.z;
}

Box common_part(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}

bool is_finite(const Box& box) {
  return std::isfinite(box.min.x + box.min.y + box.min.z + box.max.x + box.max.y + box.max.z);
}

// If an earlier provider passed, it might not pass elsewhere. So the answer may be cached only for the hits
// that both its own scope and the earlier one cover. A scope that makes no sense is not cached at all.
void narrow_scope(thud_answer& answer, const thud_answer& earlier, Pos point) {
  const bool known = answer.scope >= THUD_SCOPE_OBJECT && answer.scope <= THUD_SCOPE_POINT;
  const bool boxed = answer.scope == THUD_SCOPE_BOX;
  if (!known || (boxed && !(is_finite(answer.box) && contains_half_open(answer.box, point))))
    answer.scope = THUD_SCOPE_POINT;
  if (earlier.scope == THUD_SCOPE_BOX)
    answer.box = boxed ? common_part(answer.box, earlier.box) : earlier.box;
  const auto [wider, narrower] = std::minmax({answer.scope, earlier.scope});
  answer.scope = wider == THUD_SCOPE_PART && narrower == THUD_SCOPE_BOX ? THUD_SCOPE_POINT : narrower;
}

// Sets a flag for as long as it lives, even if the game's callback throws.
class ScopedFlag {
 public:
  explicit ScopedFlag(bool& flag) : flag_(flag) { flag_ = true; }
  ~ScopedFlag() { flag_ = false; }
  ScopedFlag(const ScopedFlag&) = delete;
  ScopedFlag& operator=(const ScopedFlag&) = delete;

 private:
  bool& flag_;
};

}  // namespace

bool Providers::Entry::holds_for(thud_provider_type asked, const thud_hit& other) const {
  return asked == type && (!by_object || other.object == hit.object) &&
         (!by_part || other.part == hit.part) && (!by_box || contains_half_open(box, other.point));
}

thud_provider_id Providers::add(const thud_provider& provider) {
  const auto after =
      std::ranges::upper_bound(list_, provider.order, {}, [](const Listed& l) { return l.provider.order; });
  list_.insert(after, {provider, last_id_ + 1});
  forget_all();
  return {++last_id_};
}

bool Providers::remove(thud_provider_id id) {
  if (std::erase_if(list_, [&](const Listed& listed) { return listed.id == id.value; }) == 0) return false;
  forget_all();
  return true;
}

std::uint32_t Providers::count(thud_provider_type type) const {
  return static_cast<std::uint32_t>(
      std::ranges::count(list_, type, [](const Listed& l) { return l.provider.type; }));
}

Provided Providers::ask(thud_provider_type type, const thud_hit& hit, Pos shift, NameTable& names,
                        LookupObserver* observer, bool keeps_depth) {
  if (count(type) == 0) return {};
  for (Entry& entry : cache_) {
    if (!entry.holds_for(type, hit)) continue;
    entry.last_used = ++uses_;
    ++counts_.cache_hits;
    // The top of the water is level, so the depth follows from how much lower this point is than the cached
    // one.
    Provided provided = entry.provided;
    const double lower = z_up_ ? entry.hit.point.z - hit.point.z : entry.hit.point.y - hit.point.y;
    if (provided.depth > 0 && entry.by_box)
      provided.depth = static_cast<float>(std::clamp(provided.depth + lower, 0.0, double{kMaxProviderDepth}));
    return provided;
  }

  thud_hit in_game = hit;
  in_game.point = hit.point + shift;
  const thud_answer answer = ask_in_turn(type, in_game);
  if (observer != nullptr) observer->answer(type, in_game, answer);
  const Provided provided{names.surface_of(answer.surface), answer.depth, answer.layer};
  if (answer.scope != THUD_SCOPE_POINT && (keeps_depth || answer.depth == 0)) {
    keep({.type = type,
          .by_object = type == THUD_PROVIDER_BY_OBJECT || answer.scope != THUD_SCOPE_BOX,
          .by_part = answer.scope == THUD_SCOPE_PART,
          .by_box = answer.scope == THUD_SCOPE_BOX,
          .hit = hit,
          .box = {answer.box.min - shift, answer.box.max - shift},
          .provided = provided,
          .last_used = ++uses_});
  }
  return provided;
}

thud_answer Providers::ask_in_turn(thud_provider_type type, const thud_hit& hit) {
  const ScopedFlag asking(asking_);
  const bool by_object = type == THUD_PROVIDER_BY_OBJECT;
  thud_answer so_far{.struct_size = sizeof so_far, .scope = THUD_SCOPE_OBJECT};
  bool is_first = true;
  for (const Listed& listed : list_) {
    if (listed.provider.type != type) continue;
    thud_answer answer{.struct_size = sizeof answer,
                       .scope = by_object ? THUD_SCOPE_OBJECT : THUD_SCOPE_POINT};
    ++counts_.calls;
    listed.provider.answer(listed.provider.user, &hit, &answer);
    // A box from a provider by position holds for every object, so no scope covers both it and an answer that
    // holds for one object.
    const bool mixed =
        !by_object && !is_first && (answer.scope == THUD_SCOPE_BOX) != (so_far.scope == THUD_SCOPE_BOX);
    narrow_scope(answer, so_far, hit.point);
    if (mixed) answer.scope = THUD_SCOPE_POINT;
    so_far = answer;
    is_first = false;
    if (answer.surface != nullptr && answer.surface[0] != '\0') break;
  }
  if (by_object || !(so_far.depth > 0 && so_far.depth < kMaxProviderDepth)) so_far.depth = 0;
  so_far.layer = so_far.layer && !by_object;
  return so_far;
}

void Providers::keep(const Entry& entry) {
  if (cache_.size() < cache_.capacity()) {
    cache_.push_back(entry);
  } else if (!cache_.empty()) {
    *std::ranges::min_element(cache_, {}, &Entry::last_used) = entry;
  }
}

void Providers::forget_object(Key object) {
  std::erase_if(cache_, [&](const Entry& entry) { return entry.hit.object == object; });
}

// Thud does not know an object's extent, so an answer without a box may lie in any region and is always
// dropped.
void Providers::forget_region(const Box& region) {
  std::erase_if(cache_, [&](const Entry& entry) { return !entry.by_box || overlap(entry.box, region); });
}

}  // namespace thud::surface
