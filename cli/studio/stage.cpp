#include "studio/stage.hpp"

#include <cmath>

#include "messages.hpp"

namespace thud::cli {
namespace {

constexpr double kStageFrame = 0.01;   // seconds
constexpr double kLongestAct = 30;     // seconds
constexpr double kLongestRingOut = 8;  // seconds
constexpr double kBodyRadius = 0.25;   // m

// Each act has a body and a ground of its own.
thud_key body_of(const Act& act) { return 2 * thud_key{act.id}; }
thud_key ground_of(const Act& act) { return 2 * thud_key{act.id} + 1; }

long frame_at(double seconds) { return std::lround(seconds / kStageFrame); }

thud_config seeded(thud_config config, std::uint64_t seed) {
  config.seed = seed;
  return config;
}

Sound sound_for(const Act& act, float speed) {
  Sound sound;
  sound.surface = act.surface.c_str();
  sound.kind = act.kind.c_str();
  sound.other = act.other.c_str();
  sound.walker = act.name.c_str();
  sound.speed = speed;
  return sound;
}

void describe(thud_engine* engine, thud_key id, const std::string& surface, const std::string& layer = "") {
  Object object;
  object.id = id;
  object.tag = surface.c_str();
  object.layer = layer.empty() ? nullptr : layer.c_str();
  thud_object_set(engine, &object);
}

}  // namespace

Stage::Stage(Bank bank, std::vector<std::string> metered_buses, std::uint64_t seed)
    : bank_(std::move(bank)),
      recorder_(std::move(metered_buses)),
      engine_(seeded(recorder_.config_for(bank_.get()), seed)) {
  if (engine_ == nullptr) throw BadInput("The engine could not be started.");
}

std::string Stage::perform(const std::vector<Act>& acts, double seconds, bool rings_out) {
  if (seconds > kLongestAct) throw BadInput("An audition may last 30 seconds at most.");
  recorder_.restart(engine_.stats().time);
  for (long frame = 0; frame < frame_at(seconds); ++frame) {
    for (const Act& act : acts) {
      const long first = frame_at(act.start);
      const long last = frame_at(act.end);
      if (frame == first) begin(act);
      if (frame == last && loops_.erase(act.id) > 0) thud_sound_stop(engine_, act.id);
      if (frame < first || frame >= last) continue;
      const float share = static_cast<float>(frame - first) / static_cast<float>(last - first);
      const float speed = std::lerp(act.speed, act.end_speed, share);
      if (act.type == "walk") walk(act, speed);
      if (act.type == "loop") keep_loop(act, speed);
    }
    update();
  }
  if (!rings_out) return recorder_.reply();
  thud_sound_stop_loops(engine_);
  loops_.clear();
  for (long frame = 0; frame < frame_at(kLongestRingOut) && engine_.stats().mixer_voices > 0; ++frame)
    update();
  return recorder_.reply();
}

void Stage::begin(const Act& act) {
  if (act.type == "walk") describe(engine_, ground_of(act), act.surface, act.other);
  if (act.type == "drop") drop(act);
  if (act.type == "snapshot") thud_snapshot_set(engine_, act.name.c_str(), 1, 0);
  if (act.type == "play") {
    const Sound sound = sound_for(act, act.speed);
    thud_sound_play(engine_, &sound);
  }
  if (act.type == "sounding") {
    Bus bus;
    bus.path = act.name.c_str();
    bus.sounding = true;
    thud_bus_set(engine_, &bus);
  }
}

void Stage::drop(const Act& act) {
  describe(engine_, body_of(act), act.surface);
  describe(engine_, ground_of(act), act.other);
  Contact contact;
  contact.a.object = body_of(act);
  contact.a.mass = act.mass;
  contact.a.position.y = kBodyRadius;
  contact.a.velocity.y = -act.speed;
  contact.b.object = ground_of(act);
  contact.normal = {0, 1, 0};
  thud_contact_report(engine_, &contact);
}

// The ground moves like a treadmill, so that the walker stays by the listener.
void Stage::walk(const Act& act, float speed) {
  Walker walker;
  walker.id = act.id;
  walker.type = act.name.c_str();
  walker.stance = act.stance;
  walker.ground_object = ground_of(act);
  walker.ground_velocity.x = -speed;
  thud_walker_report(engine_, &walker);
}

void Stage::keep_loop(const Act& act, float speed) {
  Sound sound = sound_for(act, speed);
  sound.id = act.id;
  (loops_.insert(act.id).second ? thud_sound_play : thud_sound_set)(engine_, &sound);
}

void Stage::update() {
  thud_update(engine_, kStageFrame);
  recorder_.record(engine_, kStageFrame);
}

}  // namespace thud::cli
