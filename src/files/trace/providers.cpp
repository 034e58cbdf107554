#include "files/trace/providers.hpp"

#include <algorithm>
#include <limits>

#include "files/boundary.hpp"
#include "thud/thud.hpp"

namespace thud::files {
namespace {

// These limits keep a trace of any length within a fixed amount of memory.
constexpr std::size_t kMaxExpectedAnswers = 1U << 20;
constexpr std::size_t kRememberedSubjects = 1U << 14;
constexpr std::size_t kRememberedPlaces = 512;

// With another bank some recorded questions are never asked, so the search for an answer may skip this many.
constexpr std::size_t kAnswersLookedAhead = 64;

// An answer by position is reused this far from where it was given, which is about the longest stride.
constexpr double kInferenceMetres = 2;

bool same_hit(const thud_hit& a, const thud_hit& b) {
  return a.object == b.object && a.part == b.part && a.point.x == b.point.x && a.point.y == b.point.y &&
         a.point.z == b.point.z;
}

bool box_holds(const thud_box& box, thud_pos point) {
  return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y && point.y < box.max.y &&
         point.z >= box.min.z && point.z < box.max.z;
}

double squared_gap(thud_pos a, thud_pos b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

void copy_answer(const RecordedAnswer& recorded, thud_answer& answer) {
  answer.surface = recorded.surface.empty() ? nullptr : recorded.surface.c_str();
  answer.scope = recorded.answer.scope;
  answer.box = recorded.answer.box;
  answer.depth = recorded.answer.depth;
  answer.layer = recorded.answer.layer;
}

}  // namespace

template <thud_provider_type Type>
void ReplayProviders::ask(void* self, const thud_hit* hit, thud_answer* answer) {
  static_cast<ReplayProviders*>(self)->reply(Type, *hit, *answer);
}

thud_result ReplayProviders::ensure_added(thud_provider_type type) {
  if (ids_.at(type).value != 0) return THUD_OK;
  Provider provider;
  provider.type = type;
  provider.answer =
      type == THUD_PROVIDER_BY_OBJECT ? &ask<THUD_PROVIDER_BY_OBJECT> : &ask<THUD_PROVIDER_BY_POSITION>;
  provider.user = this;
  return thud_provider_add(engine_, &provider, &ids_.at(type));
}

thud_result ReplayProviders::replace(bool by_object, bool by_position) {
  recorded_ = true;
  for (thud_provider_id& id : ids_) {
    if (id.value != 0) thud_provider_remove(engine_, id);
    id = {};
  }
  const thud_result result = by_object ? ensure_added(THUD_PROVIDER_BY_OBJECT) : THUD_OK;
  return result == THUD_OK && by_position ? ensure_added(THUD_PROVIDER_BY_POSITION) : result;
}

thud_result ReplayProviders::declare(thud_key object, const char* surface) {
  if (surface != nullptr) {
    declared_[object] = surface;
  } else {
    declared_.erase(object);
  }
  return ensure_added(THUD_PROVIDER_BY_OBJECT);
}

thud_result ReplayProviders::expect(const RecordedAnswer& recorded) {
  if (expected_.size() == kMaxExpectedAnswers) {
    throw FileError("more than the limit of 1048576 answers come before one update; add updates");
  }
  recorded_ = true;
  expected_.push_back(recorded);
  remember(recorded);
  return ensure_added(recorded.type);
}

void ReplayProviders::answered() {
  expected_.clear();
  next_expected_ = 0;
}

void ReplayProviders::forget(thud_key object) {
  for (const thud_provider_type type : {THUD_PROVIDER_BY_OBJECT, THUD_PROVIDER_BY_POSITION}) {
    by_subject_.erase(by_subject_.lower_bound({type, object, kWholeObject}),
                      by_subject_.upper_bound({type, object, UINT32_MAX}));
  }
  std::erase_if(by_place_[THUD_PROVIDER_BY_OBJECT],
                [&](const RecordedAnswer& recorded) { return recorded.hit.object == object; });
}

void ReplayProviders::shift(thud_pos by) {
  for (auto& places : by_place_) {
    for (RecordedAnswer& recorded : places) {
      for (thud_pos* point : {&recorded.hit.point, &recorded.answer.box.min, &recorded.answer.box.max}) {
        *point = {point->x + by.x, point->y + by.y, point->z + by.z};
      }
    }
  }
}

void ReplayProviders::remember(const RecordedAnswer& recorded) {
  const thud_scope scope = recorded.answer.scope;
  if (scope == THUD_SCOPE_OBJECT || scope == THUD_SCOPE_PART) {
    if (by_subject_.size() == kRememberedSubjects) by_subject_.erase(by_subject_.begin());
    const std::int64_t part = scope == THUD_SCOPE_PART ? std::int64_t{recorded.hit.part} : kWholeObject;
    by_subject_[{recorded.type, recorded.hit.object, part}] = recorded;
    return;
  }
  auto& places = by_place_.at(recorded.type);
  if (places.size() == kRememberedPlaces) places.pop_back();
  places.push_front(recorded);
}

void ReplayProviders::reply(thud_provider_type type, const thud_hit& hit, thud_answer& answer) {
  if (const RecordedAnswer* exact = take_expected(type, hit)) return copy_answer(*exact, answer);
  const auto declared = type == THUD_PROVIDER_BY_OBJECT ? declared_.find(hit.object) : declared_.end();
  if (declared != declared_.end()) {
    answer.surface = declared->second.c_str();
  } else if (recorded_) {
    if (const RecordedAnswer* likely = infer(type, hit)) copy_answer(*likely, answer);
    answer.scope = THUD_SCOPE_POINT;  // A cached guess would hide the real answer when it comes.
  }
}

const RecordedAnswer* ReplayProviders::take_expected(thud_provider_type type, const thud_hit& hit) {
  const std::size_t end = std::min(expected_.size(), next_expected_ + kAnswersLookedAhead);
  for (std::size_t index = next_expected_; index < end; ++index) {
    if (expected_[index].type != type || !same_hit(expected_[index].hit, hit)) continue;
    std::swap(expected_[index], expected_[next_expected_]);
    return &expected_[next_expected_++];
  }
  return nullptr;
}

// The best guess is a box that holds the point, then an answer for the part or the object, and then the
// nearest point.
const RecordedAnswer* ReplayProviders::infer(thud_provider_type type, const thud_hit& hit) const {
  const bool by_object = type == THUD_PROVIDER_BY_OBJECT;
  const RecordedAnswer* nearest = nullptr;
  const double reach = by_object ? std::numeric_limits<double>::infinity() : kInferenceMetres * metre_;
  double nearest_gap = reach * reach;
  for (const RecordedAnswer& recorded : by_place_.at(type)) {
    if (by_object && recorded.hit.object != hit.object) continue;
    if (recorded.answer.scope == THUD_SCOPE_BOX && box_holds(recorded.answer.box, hit.point))
      return &recorded;
    const double gap = squared_gap(recorded.hit.point, hit.point);
    if (gap < nearest_gap) std::tie(nearest, nearest_gap) = std::pair(&recorded, gap);
  }
  for (const std::int64_t part : {std::int64_t{hit.part}, kWholeObject}) {
    if (const auto found = by_subject_.find({type, hit.object, part}); found != by_subject_.end()) {
      return &found->second;
    }
  }
  return nearest;
}

}  // namespace thud::files
