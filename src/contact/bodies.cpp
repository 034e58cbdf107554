#include "contact/bodies.hpp"

#include <algorithm>

namespace thud::contact {
namespace {

constexpr float kGentle = 2;             // m/s: what a settling body does not sound
constexpr float kSkin = 0.005F;          // m of gap across which a body still rubs
constexpr float kDeepOverlap = 0.05F;    // m
constexpr double kLongestFreeze = 0.25;  // real seconds for which a scrape outlasts the clock, unless paused

// A body that has had a contact within this many seconds is ranked as if it had a very faint one now.
constexpr double kRestsAfter = 0.5;
constexpr float kLoudnessBetweenContacts = 1e-3F;

bool is_followed(const Touch& touch, std::size_t side) {
  return touch.sides[side].object != THUD_NO_KEY && (side == 0 || touch.sides[side].mass > 0);
}

void keep_faster(Sweep& best, const Sweep& sweep) {
  if (sweep.speed > best.speed) best = sweep;
}

}  // namespace

Bodies::Bodies(Memory& memory, std::uint32_t max_bodies, std::uint32_t max_contacts, std::uint32_t max_loops)
    : capacity{"moving bodies", "max_bodies", max_bodies},
      loops(memory, max_loops),
      pool_(memory, max_bodies),
      stirred_(reserved<Stirred>(memory, max_bodies)),
      order_(reserved<const Touch*>(memory, max_contacts)),
      presses_(reserved<Press>(memory, 2 * std::size_t{max_contacts})),
      weakest_(memory, max_bodies) {}

void Bodies::update(std::span<const Touch> touches, std::span<const Step> steps, const Step& frame,
                    bool paused, const Surroundings& around) {
  game_time_ = frame.start();
  order_.clear();
  for (const Touch& touch : touches) order_.push_back(&touch);
  std::ranges::sort(order_, [](const Touch* a, const Touch* b) { return comes_before(*a, *b); });

  auto first = order_.begin();
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const auto last =
        std::find_if(first, order_.end(), [&](const Touch* touch) { return touch->step != index; });
    if (first != last || steps[index].dt > 0) follow_step({first, last}, steps[index], around);
    first = last;
  }

  for (const auto& [key, removed] : around.world.objects.removed()) {
    Body* body = pool_.find(key);
    if (body == nullptr || body->epoch >= removed.epoch) continue;
    loops.end(key);
    pool_.remove(*body);
  }
  frozen_for_ = frame.dt > 0 || paused ? 0 : frozen_for_ + frame.audio_dt;
  if (frozen_for_ > kLongestFreeze) loops.end_all();
  loops.advance(now_, static_cast<float>(frame.dt));
}

void Bodies::follow_step(std::span<const Touch* const> touches, const Step& step,
                         const Surroundings& around) {
  now_ = {now_.number + 1, step.end, static_cast<float>(step.dt)};
  admit_newcomers(touches, around);
  stirred_.clear();
  presses_.clear();
  for (const Touch* touch : touches) judge(*touch, around);
  for (const Press& press : presses_) {
    press.body->supports.note(press.normal, press.touch->point, press.closing, now_, around.space);
  }
  loops.begin_step();
  for (const Stirred& stirred : stirred_) {
    loops.feed(kinds::kSlide, stirred.slide, stirred.body->slide, now_, around);
    loops.feed(kinds::kRoll, stirred.roll, stirred.body->roll, now_, around);
  }

  std::erase_if(stirred_, [](const Stirred& stirred) { return stirred.hit.touch == nullptr; });
  for (Stirred& stirred : stirred_) {
    const Touch& touch = *stirred.hit.touch;
    stirred.hit.rank = around.requests.earshot().rank(voice::Earshot::Family::kImpacts, touch.point,
                                                      stirred.hit.speed, stirred.body->key);
  }
  std::ranges::sort(stirred_, std::greater(), [](const Stirred& stirred) { return stirred.hit.rank; });
  for (const Stirred& stirred : stirred_) {
    Impacts& impacts = stirred.hit.rank.is_audible() ? audible_impacts_ : distant_impacts_;
    impacts.sound(stirred.hit, now_, step.audio_start, around);
  }
}

// Settles which bodies have room before any contact is judged. A body is remembered while it sleeps, until a
// louder one needs its place.
void Bodies::admit_newcomers(std::span<const Touch* const> touches, const Surroundings& around) {
  if (pool_.size() + 2 * touches.size() <= capacity.size) return;
  const auto for_each_body = [&](auto visit) {
    for (const Touch* touch : touches) {
      for (const std::size_t side : {0, 1}) {
        if (is_followed(*touch, side)) visit(touch->sides[side].object, *touch);
      }
    }
  };
  std::size_t newcomers = 0;
  for_each_body([&](Key key, const Touch& /*touch*/) { newcomers += pool_.find(key) == nullptr ? 1 : 0; });
  if (pool_.size() + newcomers <= capacity.size) return;

  // A body between two bounces has no contact to be ranked by, and still needs its memory of the last.
  const voice::Earshot& earshot = around.requests.earshot();
  for (Body& body : pool_) {
    const float loudness = now_.time - body.seen.time < kRestsAfter ? kLoudnessBetweenContacts : 0;
    body.rank = earshot.rank(voice::Earshot::Family::kImpacts, body.centre, loudness, body.key);
  }
  for_each_body([&](Key key, const Touch& touch) {
    if (Body* body = pool_.find(key)) body->rank = std::max(body->rank, rank_of(touch, earshot));
  });
  weakest_.invalidate();
  for_each_body([&](Key key, const Touch& touch) { admit(key, touch, rank_of(touch, earshot)); });
}

void Bodies::admit(Key key, const Touch& touch, voice::Rank rank) {
  if (Body* known = pool_.find(key)) {
    known->rank = std::max(known->rank, rank);
    return;
  }
  if (!capacity.has_room(pool_.size())) {
    Body* const weakest = weakest_.weakest(pool_, [](const Body& body) { return body.rank; });
    if (weakest == nullptr || !(rank > weakest->rank)) return;
    loops.end(weakest->key);
    pool_.remove(*weakest);
  }
  pool_.add({.key = key, .epoch = touch.epoch, .rank = rank});
  weakest_.note_added(key, rank);
}

Bodies::Stirred* Bodies::stir(const Touch& touch, std::size_t side, const Surroundings& around) {
  const Side& own = touch.sides[side];
  const Pos centre = around.space.moved(touch.point, -own.arm);
  Body* body = pool_.find(own.object);
  if (body != nullptr && body->seen.number == now_.number) return &stirred_[body->place];
  if (body == nullptr) {
    if (!capacity.has_room(pool_.size())) {
      around.requests.lose(
          {.kind = likely_kind(touch, around.bank), .source = own.object, .position = touch.point}, capacity);
      return nullptr;
    }
    body = &pool_.add({.key = own.object});
  } else if (body->seen.number > 0) {
    const auto seconds = static_cast<float>(now_.time - body->seen.time);
    const float reach = 1 + 2 * seconds * (length(touch.velocity_of(side)) + 5);
    const bool teleported = own.mass > 0 && length(around.space.between(body->centre, centre)) > reach;
    if (teleported || around.world.objects.removed_between(own.object, body->epoch, touch.epoch)) {
      loops.end(own.object);
      *body = {.key = own.object};
    }
  }
  body->epoch = touch.epoch;
  body->seen = now_;
  body->centre = centre;
  body->place = static_cast<std::uint32_t>(stirred_.size());
  return &stirred_.emplace_back(Stirred{body});
}

Bodies::Reading Bodies::read(const Touch& touch, std::size_t side, const Surroundings& around) {
  Reading reading{is_followed(touch, side) ? stir(touch, side, around) : nullptr, normal_into(touch, side),
                  touch.closing()};
  if (reading.stirred == nullptr) return reading;
  Body& body = *reading.stirred->body;
  if (touch.sides[1].mass == 0)
    reading.support = body.supports.find_seam(reading.normal, touch.point, touch.depth, reading.closing, now_,
                                              around.space);
  reading.seam = reading.support != nullptr;
  if (reading.seam) {
    reading.normal = reading.support->normal;
    reading.closing = -dot(touch.sides[side].travel, reading.normal);
  } else {
    reading.support = body.supports.find(reading.normal, touch.point, now_, around.space);
  }
  const float upness = dot(reading.normal, around.space.up());
  if (reading.support != nullptr && upness > 0.7F && touch.sides[1].mass == 0)
    body.fall = reading.support->load / upness;
  presses_.push_back({&body, &touch, reading.normal, reading.closing});
  return reading;
}

void Bodies::judge(const Touch& touch, const Surroundings& around) {
  const float reached = std::max(touch.closing(), 0.0F) * now_.dt;
  if (-touch.depth > reached + kSkin) return;
  const surface::Object& first = around.world.objects.at(touch.sides[0].object, touch.epoch);
  const surface::Object& second = around.world.objects.at(touch.sides[1].object, touch.epoch);
  if (first.group != THUD_NO_KEY && first.group == second.group) return;

  const std::array sides{read(touch, 0, around), read(touch, 1, around)};
  const float least = game_time_ < std::max(first.settles_at, second.settles_at) ? kGentle : 0;
  // No speed could have gone this deep in a step: it was put there.
  const bool embedded = touch.depth > kDeepOverlap + 2 * reached;
  if (-touch.depth <= reached && !embedded)
    judge_hit(touch, sides, std::max(least, around.bank.slowest_impact));
  if (makes_sounds(first.loops, touch.sides[0])) judge_sweeps(touch, 0, sides[0], least, around.space);
  if (makes_sounds(second.loops, touch.sides[1])) judge_sweeps(touch, 1, sides[1], least, around.space);
}

// It is a hit for both sides if it is news to either.
void Bodies::judge_hit(const Touch& touch, std::span<const Reading, 2> sides, float least) const {
  const float speed = sides[0].closing;
  if (speed <= 0 || speed < least) return;
  float load = speed;
  for (const Reading& side : sides) {
    if (side.stirred != nullptr)
      load = std::min(load, side.support != nullptr ? side.support->expected(now_) : 0);
  }
  if (speed < 1.5F * load) return;
  for (std::size_t side = 0; side < sides.size(); ++side) {
    Stirred* stirred = sides[side].stirred;
    if (stirred == nullptr || speed <= stirred->hit.speed) continue;
    Body& body = *stirred->body;
    stirred->hit = {&touch, side, &body.last_hit, speed, speed - load, body.supports.any_in(now_.number - 1)};
  }
}

void Bodies::judge_sweeps(const Touch& touch, std::size_t side, const Reading& reading, float least,
                          const Space& space) const {
  constexpr float kLeaving = -0.5F;  // m/s of closing
  if (reading.stirred == nullptr || reading.seam || reading.closing < kLeaving) return;
  const Support* support = reading.support;
  const float fall = std::max(1.1F * kGravity * now_.dt, 1.1F * reading.stirred->body->fall);

  // Against a wall, the step's gravity looks like slip. And friction will cancel as much slip as there is
  // load.
  Vec velocity = touch.velocity;
  if (touch.sides[1].mass == 0 && std::abs(dot(reading.normal, space.up())) < 0.5F) {
    velocity = velocity + space.up() * std::clamp(-dot(velocity, space.up()), 0.0F, fall);
  }
  const float slip = length(flattened(velocity, reading.normal)) + touch.twist;
  const float load = std::max(support != nullptr ? support->load : 0, std::min(reading.closing, fall));

  // A body turns on an edge as a rolling one does, but then the contact turns with it instead of staying
  // under it.
  float roll = 0;
  if (support != nullptr && now_.time > support->time) {
    const Vec travel = flattened(touch.sides[side].travel, reading.normal);
    const auto seconds = static_cast<float>(now_.time - support->time);
    const Vec drift = space.between(support->point, touch.point) * (1 / seconds) - touch.beneath(side);
    const float carried = std::abs(dot(drift - travel, normalised(travel)));
    if (carried < touch.sides[side].roll / 3) roll = std::min(touch.sides[side].roll, length(travel));
  }
  if (slip > std::max({load, 0.15F * roll, least})) keep_faster(reading.stirred->slide, {&touch, side, slip});
  if (roll > least) keep_faster(reading.stirred->roll, {&touch, side, roll});
}

}  // namespace thud::contact
