#include "voice/cue_list.hpp"

#include <algorithm>

namespace thud::voice {

void CueList::begin_update(const bank::Bank& bank, Pos shift) {
  bank_ = &bank;
  shift_ = shift;
  entries_.clear();
}

void CueList::end_update() {
  const auto rank = [](const Entry& entry) { return std::pair(entry.cue.time, entry.order); };
  if (!std::ranges::is_sorted(entries_, {}, rank)) std::ranges::sort(entries_, {}, rank);
}

thud_cue* CueList::begin_cue(thud_cue_op op, const voice::Request& request, double time) {
  if (entries_.size() == entries_.capacity()) return nullptr;
  const Label surface = request.surface != nullptr ? request.surface->label() : Label();
  const Label other = request.other != nullptr ? request.other->label() : Label();
  const bank::Sound* const sound = request.sound;
  const float loudness = sound != nullptr ? request.gain * sound->volume : request.gain;
  const float radius = request.surface != nullptr ? request.surface->noise_radius * loudness : 0;
  entries_.push_back({{.op = op,
                       .source_type = request.source_type,
                       .source = request.source,
                       .time = time,
                       .position = request.position + shift_,
                       .kind = request.kind.text,
                       .surface = surface.text,
                       .other = other.text,
                       .kind_name = request.kind.name,
                       .surface_name = surface.name,
                       .other_name = other.name,
                       .clip = "",
                       .event = sound != nullptr ? sound->event.c_str() : "",
                       .bus = bank_->buses[request.bus].path.c_str(),
                       .why = "",
                       .decided_by = request.decided_by,
                       .foot = request.foot,
                       .speed = std::max(request.excitation.speed, 0.0F),
                       .mass = request.excitation.mass,
                       .gain = loudness,
                       .pitch = request.pitch,
                       .loudness = loudness,
                       .radius = static_cast<float>(radius / space_.metres_per_unit),
                       .loop = sound != nullptr && sound->loop,
                       .panned = request.panned},
                      static_cast<std::uint32_t>(entries_.size())});
  return &entries_.back().cue;
}

void CueList::add_noise(const voice::Request& request, double time) {
  begin_cue(THUD_CUE_NOISE, request, time);
}

void CueList::add_drop(const voice::Request& request, const char* why) {
  if (thud_cue* cue = begin_cue(THUD_CUE_DROP, request, request.time)) cue->why = why;
}

void CueList::add(thud_cue_op op, const Voice& voice, double time) {
  thud_cue* const cue = begin_cue(op, voice.request, time);
  if (cue == nullptr) return;
  cue->voice = {voice.id};
  cue->gain = voice.gain();
  cue->pitch = voice.pitch();
  if (voice.clip != nullptr) cue->clip = voice.clip->path.c_str();
  if (op == THUD_CUE_PLAY) cue->offset = static_cast<float>(voice.played);
}

}  // namespace thud::voice
