// The functions of thud/cues.h.
#include "api/boundary.hpp"
#include "command/tables/engine.hpp"

using thud::engine::Engine;
using namespace thud::api;

thud_cue_list thud_cues(const thud_engine* engine) {
  return engine != nullptr ? engine->core.cues.list() : thud_cue_list{};
}

double thud_cues_end_time(const thud_engine* engine) {
  return engine != nullptr ? engine->core.audio_time() : 0;
}

const thud_cue* thud_cue_at(thud_cue_list list, uint32_t index) {
  if (index >= list.count) return nullptr;
  return reinterpret_cast<const thud_cue*>(static_cast<const char*>(list.first) +
                                           std::size_t{index} * list.stride);
}

float thud_noise_level(const thud_cue* cue, thud_pos position) {
  if (cue == nullptr) return 0;
  const double distance =
      std::hypot(position.x - cue->position.x, position.y - cue->position.y, position.z - cue->position.z);
  return distance < cue->radius ? static_cast<float>(cue->loudness * (1 - distance / cue->radius)) : 0;
}

thud_result thud_voice_finish(thud_engine* engine, thud_voice_id voice) {
  return locked(engine, [&](Engine& core) {
    core.voices.finish(voice.value);
    record(core, kVoiceFinish, {voice.value});
  });
}
