#include "contact/loops.hpp"

#include <utility>

namespace thud::contact {
namespace {

// Seconds.
constexpr float kStartsAfter = 0.04F;  // a bounce or a tumble is no slide
constexpr double kLooksEvery = 0.05;
constexpr double kBridges = 0.12;  // a gap this short is a seam or a bump
constexpr double kEndsBy = 0.3;
constexpr float kCrossFade = 0.1F;

constexpr float kLeastSweep = 0.012F;  // m: less is a pile creaking as the solver works

std::uint64_t key_of(Key body, Label kind) { return hash_of(body, kind.name); }

voice::Request request_of(Label kind, const Sweep& sweep, const Surroundings& around) {
  const Touch& touch = *sweep.touch;
  const surface::Object& object = around.world.objects.at(touch.sides[sweep.side].object, touch.epoch);
  surface::Found own{around.world.names.surface_of(object.loop_surface), THUD_DECIDED_BY_CALLER};
  if (own.surface == nullptr) own = surface_of(touch, sweep.side, around.world);
  const bank::Surface& other = *surface_of(touch, 1 - sweep.side, around.world).surface;
  voice::Request request = request_for(touch, sweep.side, kind, sweep.speed, own, other);
  request.makes_noise = false;
  return request;
}

// The result is whether the sweep has lasted long enough to sound.
bool follow_progress(SweepProgress& progress, const Sweep& sweep, const Moment& now) {
  const auto step = static_cast<std::uint32_t>(now.number);
  const std::uint32_t missed = step - std::exchange(progress.last_step, step) - 1;
  const auto has_begun = [&] {
    return progress.seconds >= kStartsAfter && progress.seconds > now.dt && progress.metres >= kLeastSweep;
  };
  if (missed > 1 && (!has_begun() || static_cast<float>(missed) * now.dt > kBridges))
    progress = {.last_step = step};
  progress.seconds += now.dt;
  progress.metres += sweep.speed * now.dt;
  return has_begun();
}

// In an update that is full of noises, those out of earshot wait for a later step.
void make_noise(Label kind, const Sweep& sweep, SweepProgress& progress, bool audible, const Moment& now,
                const Surroundings& around) {
  progress.until_noise -= now.dt;
  if (progress.until_noise > now.dt / 2 || (!audible && around.requests.is_noisy())) return;
  voice::Request request = request_of(kind, sweep, around);
  progress.until_noise = voice::kLoopNoiseInterval;
  if (request.sound == nullptr || request.sound->silent() || sweep.speed < request.sound->speed.low) return;
  map_speed(request);
  around.requests.add_noise(request);
}

}  // namespace

void Loops::feed(Label kind, const Sweep& sweep, SweepProgress& progress, const Moment& now,
                 const Surroundings& around) {
  if (sweep.touch == nullptr || sweep.speed <= 0 || sweep.speed < around.bank.slowest_loop) return;
  const Touch& touch = *sweep.touch;
  Loop* loop = pool_.find(key_of(touch.sides[sweep.side].object, kind));
  if (!follow_progress(progress, sweep, now) && loop == nullptr) return;
  const voice::Rank rank = rank_of_sweep(touch, sweep.speed, around.requests.earshot());
  make_noise(kind, sweep, progress, rank.is_audible(), now, around);
  if (loop == nullptr) loop = admit(kind, sweep, rank, progress, around);
  if (loop == nullptr) return;
  loop->rank = rank;
  if (!loop->started) loop->fed = now;

  look(*loop, sweep, now, around);
  voice::Request& request = loop->request;
  if (request.sound == nullptr || sweep.speed < request.sound->speed.low) return;
  request.position = touch.point;
  request.velocity = touch.velocity_of(sweep.side);
  voice::Request target = request;
  target.excitation.speed = sweep.speed;
  map_speed(target);
  loop->target_gain = target.gain;
  loop->target_pitch = target.pitch;
  loop->target_speed = sweep.speed;
  loop->fed = now;
  if (loop->started) return;
  loop->started = true;
  request.gain = 0;
  request.pitch = target.pitch;
  request.excitation.speed = sweep.speed;
  restart(*loop);
}

// A sweep that gets no loop is explained once, and asks again at every step.
Loops::Loop* Loops::admit(Label kind, const Sweep& sweep, voice::Rank rank, SweepProgress& progress,
                          const Surroundings& around) {
  const Key body = sweep.touch->sides[sweep.side].object;
  const voice::Request wanted{.kind = kind, .source = body, .position = sweep.touch->point};
  if (!rank.is_audible()) {
    if (!std::exchange(progress.was_refused, true)) around.requests.explain(wanted, "too_far");
    return nullptr;
  }
  if (!capacity.has_room(pool_.size())) {
    Loop* const weakest = weakest_.weakest(pool_, [](const Loop& loop) { return loop.rank; });
    if (weakest == nullptr ||
        !(rank > weakest->rank.scaled(
                     weakest->request.gain > 0 && weakest->started ? voice::kIncumbentAdvantage : 1))) {
      if (!std::exchange(progress.was_refused, true)) around.requests.lose_waiting(wanted, capacity);
      return nullptr;
    }
    pool_.remove(*weakest);
  }
  progress.was_refused = false;
  weakest_.note_added(key_of(body, kind), rank);
  return &pool_.add({.key = key_of(body, kind), .request = wanted});
}

void Loops::look(Loop& loop, const Sweep& sweep, const Moment& now, const Surroundings& around) {
  if (now.time - loop.looked_at < kLooksEvery) return;
  loop.looked_at = now.time;
  voice::Request found = request_of(loop.request.kind, sweep, around);
  if (!loop.started) {
    loop.request = found;
    return;
  }

  // Along a border the surfaces flicker, so a change must be seen twice.
  const voice::Request& old = loop.request;
  const bool same = found.surface == old.surface && found.other == old.other && found.sound == old.sound;
  const Name change = same ? kNoName : hash_of(found.surface->name, found.other->name);
  if (std::exchange(loop.changing_to, change) != change || same) return;
  found.gain = old.gain;
  found.pitch = old.pitch;
  found.fade_in = kCrossFade;
  loop.request = found;
  loop.started = found.sound != nullptr;
  restart(loop);
}

void Loops::restart(Loop& loop) { loop.request.key = hash_of(loop.key, ++restarts_); }

void Loops::end(Key body) {
  for (const Label kind : {kinds::kSlide, kinds::kRoll}) {
    if (Loop* loop = pool_.find(key_of(body, kind))) pool_.remove(*loop);
  }
}

void Loops::end_all() {
  pool_.remove_if([](const Loop& /*loop*/) { return true; });
}

void Loops::rebind(const bank::Bank& bank) {
  pool_.remove_if([&](Loop& loop) {
    if (!loop.started || !loop.request.rebind(bank)) return true;
    loop.request.fade_in = kCrossFade;
    restart(loop);
    return false;
  });
}

void Loops::advance(const Moment& now, float dt) {
  pool_.remove_if([&](Loop& loop) {
    const double gap = now.time - loop.fed.time;
    const std::uint64_t missed = now.number - loop.fed.number;
    if (!loop.started) return missed > 1;
    voice::Request& request = loop.request;
    const bool lapsed = missed > 2;
    request.gain = approach(request.gain, lapsed ? 0 : loop.target_gain, request.sound->gain_rate * dt);
    request.pitch = approach(request.pitch, loop.target_pitch, request.sound->pitch_rate * dt);
    request.excitation.speed = loop.target_speed;
    return missed > 1 && gap > (request.gain > 0 ? kEndsBy : kBridges);
  });
}

}  // namespace thud::contact
