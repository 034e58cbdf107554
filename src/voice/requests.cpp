#include "voice/requests.hpp"

namespace thud::voice {

Requests::Requests(Memory& memory, const thud_config& config, const Hearing& hearing, const Buses& buses,
                   CueList& cues)
    : capacity{"new sounds", "max_sounds", config.max_voices + config.max_sounds},
      voice_capacity{"voices", "max_voices", config.max_voices},
      hearing_(hearing),
      buses_(buses),
      cues_(cues),
      one_shots_(reserved<Ranked>(memory, capacity.size)) {}

void Requests::begin_update(double audio_time) {
  audio_time_ = audio_time;
  one_shots_.clear();
  is_heap_ = false;
}

void Requests::add(Request request) {
  request.time = std::max(request.time, audio_time_);
  if (request.sound->silent()) return explain(request, "silent");
  if (request.makes_noise) add_noise(request);
  const Heard heard = hearing_.hear(request);
  if (!heard.in_range) return explain(request, "too_far");
  // If the steps of a paused world were held back, they would all sound together when it resumed.
  if (request.source_type != THUD_SOURCE_PLAY && buses_[request.bus].paused)
    return explain(request, "paused");

  const Ranked ranked{rank_of(request, heard), request};
  if (capacity.has_room(one_shots_.size())) return one_shots_.push_back(ranked);
  const auto rank = [](const Ranked& one_shot) { return one_shot.rank; };
  lose_waiting(displace_weakest<Ranked>(one_shots_, is_heap_, ranked, rank).request, capacity);
}

void Requests::add_noise(const Request& request) {
  cues_.add_noise(request, std::max(request.time, audio_time_));
}

void Requests::explain(const Request& request, const char* why) {
  if (explains()) cues_.add_drop(request, std::max(request.time, audio_time_), why);
}

void Requests::lose(const Request& request, Capacity& store) {
  ++store.dropped;
  explain(request, &store == &voice_capacity ? "no_voice" : store.setting);
}

void Requests::lose_waiting(const Request& request, Capacity& store) {
  lose(request, store.size >= 2 * voice_capacity.size ? voice_capacity : store);
}

Rank Requests::rank_of(const Request& request, const Heard& heard) const {
  const float loudness = request.gain * request.sound->volume;
  return {loudness * heard.gain * buses_[request.bus].gain * priority_gain(request.priority), loudness,
          request.position, request.source};
}

}  // namespace thud::voice
