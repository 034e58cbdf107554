#include "mixer/cue_reader.hpp"

#include <algorithm>

namespace thud::mixer {
namespace {

// A synthesised voice that reaches the listener with less gain than this is rendered with fewer modes.
constexpr float kFullDetailGain = 1.0F / 16;

constexpr float kHighestGain = 1000;
constexpr float kLargestQuantity = 1e9F;  // of seconds, metres, kilograms or m/s

// Unlike std::clamp, this turns NaN into the lowest value.
template <typename T>
T within(T value, T lowest, T highest) {
  return value >= lowest ? std::min(value, highest) : lowest;
}

float quantity(float value) { return within(value, 0.0F, kLargestQuantity); }

const bank::Clip* clip_of(const thud_cue& play, const bank::Sound& sound) {
  const auto found = std::ranges::find(sound.clips, play.clip_index, &bank::Clip::index);
  return found != sound.clips.end() ? *found : nullptr;
}

// Every field of an Excitation comes from the cue or the bank. CueList::cue_for writes the cue's side of
// this.
Excitation excitation_of(const thud_cue& play, const bank::Bank& bank) {
  const bank::Surface* const partner = play.other_name != kNoName ? bank.surface(play.other_name) : nullptr;
  Excitation excitation;
  excitation.seed = play.seed;
  excitation.footwear = play.footwear_name;
  excitation.speed = play.has_speed ? quantity(play.speed) : -1;
  excitation.mass = quantity(play.mass);
  excitation.radius = quantity(play.body_radius);
  excitation.size = quantity(play.body_size);
  set_partner(excitation, partner);
  excitation.depth = quantity(play.depth);
  excitation.stance =
      static_cast<std::uint8_t>(within<thud_stance>(play.stance, THUD_STANCE_UPRIGHT, THUD_STANCE_SNEAK));
  excitation.held = play.held;
  excitation.partner_sounds = play.other_sounds;
  excitation.is_ground = play.is_ground;
  excitation.submerged = play.submerged;
  return excitation;
}

}  // namespace

bool fits(const thud_cue& play, const bank::Bank& bank) {
  return play.bank_id == bank.id && play.sound_index < bank.sounds.size() &&
         play.bus_index < bank.buses.size() &&
         (play.clip_index == THUD_NO_INDEX || clip_of(play, bank.sounds[play.sound_index]) != nullptr);
}

std::optional<Start> start_of(const thud_cue& play, const bank::Bank& bank) {
  const bank::Sound& sound = bank.sounds[play.sound_index];
  const bank::Clip* const clip = clip_of(play, sound);
  const bool has_clip = clip != nullptr && clip->pcm.samples != nullptr;
  if (!has_clip && !sound.synth) return std::nullopt;
  return Start{.clip = has_clip ? &clip->pcm : nullptr,
               .recipe = sound.synth ? &*sound.synth : nullptr,
               .excitation = excitation_of(play, bank),
               .offset = quantity(play.offset),
               .fade_in = fade_of(play),
               .fade_start = sound.loop ? -1 : sound.fade_start,
               .fade_time = sound.fade_time,
               .loop = sound.loop,
               .stereo = has_clip && clip->pcm.side != nullptr && sound.stereo && !play.panned};
}

Controls controls_of(const thud_cue& cue, const bank::Sound& sound, bool dry) {
  const float speed = cue.has_speed ? quantity(cue.speed) : -1;
  const float gain = dry ? cue.gain : cue.gain * cue.distance_gain * cue.bus_gain;
  return {.gain = within(gain, 0.0F, kHighestGain),
          .pitch = within(cue.rate, 1.0F / 16, 16.0F),
          .speed = speed,
          .cutoff_hz = dry ? sound.cutoff_at(speed) : quantity(cue.cutoff_hz),
          .right = within(cue.right, -1.0F, 1.0F),
          .front = within(cue.front, -1.0F, 1.0F),
          .paused = cue.paused,
          .detail = static_cast<std::uint8_t>(
              255 * within(cue.gain * cue.distance_gain / kFullDetailGain, 0.0F, 1.0F))};
}

float fade_of(const thud_cue& cue) { return quantity(cue.fade); }
double time_of(const thud_cue& cue) { return within(cue.time, 0.0, 1e12); }

}  // namespace thud::mixer
