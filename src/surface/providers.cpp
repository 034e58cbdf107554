#include "surface/providers.hpp"

#include <algorithm>

namespace thud::surface {
namespace {

// Less its upper faces, so that neighbouring boxes share no point.
bool holds(const Box& box, Pos p) {
  return contains(box, p) && p.x < box.max.x && p.y < box.max.y && p.z < box.max.z;
}

Box common_part(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
}

bool is_finite(const Box& box) {
  return std::isfinite(box.min.x + box.min.y + box.min.z + box.max.x + box.max.y + box.max.z);
}

// An answer that follows a pass holds only where the pass does too.
void narrow(thud_answer& answer, const thud_answer& earlier, Pos point) {
  const bool known = answer.scope >= THUD_SCOPE_OBJECT && answer.scope <= THUD_SCOPE_POINT;
  const bool boxed = answer.scope == THUD_SCOPE_BOX;
  if (!known || (boxed && !(is_finite(answer.box) && holds(answer.box, point))))
    answer.scope = THUD_SCOPE_POINT;
  if (earlier.scope == THUD_SCOPE_BOX)
    answer.box = boxed ? common_part(answer.box, earlier.box) : earlier.box;
  const auto [wider, narrower] = std::minmax({answer.scope, earlier.scope});
  answer.scope = wider == THUD_SCOPE_PART && narrower == THUD_SCOPE_BOX ? THUD_SCOPE_POINT : narrower;
}

class Raised {
 public:
  explicit Raised(bool& flag) : flag_(flag) { flag_ = true; }
  ~Raised() { flag_ = false; }
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;

 private:
  bool& flag_;
};

}  // namespace

bool Providers::Entry::holds_for(thud_provider_type asked, const thud_hit& other) const {
  return asked == type && (!by_object || other.object == hit.object) &&
         (!by_part || other.part == hit.part) && (!by_box || holds(box, other.point));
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

Provided Providers::ask(thud_provider_type type, const thud_hit& hit, Pos shift, Words& words,
                        Witness* witness) {
  if (count(type) == 0) return {};
  for (Entry& entry : cache_) {
    if (!entry.holds_for(type, hit)) continue;
    entry.used = ++uses_;
    ++counts_.cache_hits;
    // The water's top stays where it was.
    Provided provided = entry.provided;
    const double lower = z_up_ ? entry.hit.point.z - hit.point.z : entry.hit.point.y - hit.point.y;
    if (provided.depth > 0 && entry.by_box)
      provided.depth = static_cast<float>(std::clamp(provided.depth + lower, 0.0, 1e9));
    return provided;
  }

  thud_hit in_game = hit;
  in_game.point = hit.point + shift;
  const thud_answer answer = ask_in_turn(type, in_game);
  if (witness != nullptr) witness->answer(type, in_game, answer);
  const Provided provided{words.surface_of(answer.surface), answer.depth, answer.layer};
  if (answer.scope != THUD_SCOPE_POINT) {
    keep({.type = type,
          .by_object = type == THUD_PROVIDER_BY_OBJECT || answer.scope != THUD_SCOPE_BOX,
          .by_part = answer.scope == THUD_SCOPE_PART,
          .by_box = answer.scope == THUD_SCOPE_BOX,
          .hit = hit,
          .box = {answer.box.min - shift, answer.box.max - shift},
          .provided = provided,
          .used = ++uses_});
  }
  return provided;
}

thud_answer Providers::ask_in_turn(thud_provider_type type, const thud_hit& hit) {
  const Raised asking(asking_);
  const bool by_object = type == THUD_PROVIDER_BY_OBJECT;
  thud_answer so_far{.struct_size = sizeof so_far, .scope = THUD_SCOPE_OBJECT};
  bool is_first = true;
  for (const Listed& listed : list_) {
    if (listed.provider.type != type) continue;
    thud_answer answer{.struct_size = sizeof answer,
                       .scope = by_object ? THUD_SCOPE_OBJECT : THUD_SCOPE_POINT};
    ++counts_.calls;
    listed.provider.answer(listed.provider.user, &hit, &answer);
    // By position a box holds for every object, so it cannot be joined with an answer for one.
    const bool mixed =
        !by_object && !is_first && (answer.scope == THUD_SCOPE_BOX) != (so_far.scope == THUD_SCOPE_BOX);
    narrow(answer, so_far, hit.point);
    if (mixed) answer.scope = THUD_SCOPE_POINT;
    so_far = answer;
    is_first = false;
    if (answer.surface != nullptr && answer.surface[0] != '\0') break;
  }
  if (by_object || !(so_far.depth > 0 && so_far.depth < 1e9F)) so_far.depth = 0;
  so_far.layer = so_far.layer && !by_object;
  return so_far;
}

void Providers::keep(const Entry& entry) {
  if (cache_.size() < cache_.capacity()) {
    cache_.push_back(entry);
  } else if (!cache_.empty()) {
    *std::ranges::min_element(cache_, {}, &Entry::used) = entry;
  }
}

void Providers::forget_object(Key object) {
  std::erase_if(cache_, [&](const Entry& entry) { return entry.hit.object == object; });
}

// Nothing says where an object ends, so its answers may hold anywhere.
void Providers::forget_region(const Box& region) {
  std::erase_if(cache_, [&](const Entry& entry) { return !entry.by_box || overlap(entry.box, region); });
}

}  // namespace thud::surface
