// sounds.h.
#include "api/boundary.hpp"

using thud::operator-;
using thud::engine::Engine;
using namespace thud::api;

namespace {

thud_sound checked_sound(const thud_sound* sound) {
  thud_sound given = whole(sound, thud_sound_init, "sound");
  check_finite(given.position, "pos");
  check_finite(given.velocity, "vel");
  limit(given.gain, 1000, "gain");
  limit(given.pitch, 16, "pitch");
  check_finite(given.speed, "speed");
  given.pitch = std::max(given.pitch, 1.0F / 16);
  given.speed = given.speed < 0 ? -1 : std::min(given.speed, 1e4F);
  return given;
}

thud_sound in_engine(thud_sound sound, const Engine& core) {
  sound.position = sound.position - core.world.shift;
  return sound;
}

}  // namespace

void thud_sound_init(thud_sound* sound, size_t size) {
  initialise(sound, size, {.id = THUD_NO_KEY, .gain = 1, .pitch = 1, .speed = -1, .panned = true});
}

thud_result thud_sound_play(thud_engine* engine, const thud_sound* sound) {
  bool kept = true;
  const thud_result result = locked(engine, [&](Engine& core) {
    const thud_sound given = checked_sound(sound);
    check_present(given.kind, "kind");
    check_name(given.kind, "kind");
    check_name(given.surface, "surface");
    check_name(given.other, "other");
    check_name(given.walker, "walker");
    if (core.recorder) core.recorder->play(given);
    kept = core.direct.play(in_engine(given, core), core.bank(), core.world.words);
  });
  return unless_lost(engine, result, kept,
                     "there is no room for more sounds before an update; raise max_sounds");
}

thud_result thud_sound_set(thud_engine* engine, const thud_sound* sound) {
  return locked(engine, [&](Engine& core) {
    thud_sound given = checked_sound(sound);
    given.surface = given.kind = given.other = given.walker = nullptr;
    core.direct.set(in_engine(given, core));
    if (core.recorder) core.recorder->set(given);
  });
}

thud_result thud_sound_stop(thud_engine* engine, thud_key id) {
  return locked(engine, [&](Engine& core) {
    core.direct.stop(id);
    if (core.recorder) core.recorder->stop(id);
  });
}

thud_result thud_sound_stop_loops(thud_engine* engine) {
  return locked(engine, [&](Engine& core) {
    core.direct.stop_loops(core.bank());
    if (core.recorder) core.recorder->stop_loops();
  });
}
