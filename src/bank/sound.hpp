// One sound of a bank, with every default and inherited key filled in. schema/sound_keys.cpp has each key's
// default, unit and meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bank/clip.hpp"
#include "bank/variant.hpp"
#include "base/names.hpp"
#include "base/range.hpp"
#include "synth/recipe.hpp"

namespace thud::bank {

inline constexpr std::uint32_t kMaxAvoidLast = 32;
inline constexpr std::uint32_t kMaxLayers = 8;  // in one table

enum class Order : std::uint8_t { kRandom, kShuffle, kSequential };
enum class Falloff : std::uint8_t { kInverse, kInverseSquare, kLinear, kNone };

struct Sound;

// A sound that plays together with another, as a voice of its own.
struct Layer {
  const Sound* sound = nullptr;  // it has its parent's settings, but for those in the layer's table
  float delay = 0;
  float chance = 0;
};

struct Sound {
  std::string path;         // of its table, such as "wood.impact.soft"
  Name id = kNoName;        // of that path: unique in the bank, and the same after a reload
  std::uint32_t index = 0;  // in Bank::sounds
  std::uint32_t line = 0;
  const char* surface = "";
  Label kind;
  bool is_variant = false;

  std::vector<const Clip*> clips;
  Name clips_id =
      kNoName;  // the id of the sound that named the clips; variants that share them share their order
  bool stereo = false;
  std::vector<float> weights;  // one for each clip, or empty
  Order order = Order::kRandom;
  std::uint32_t avoid_last = 0;  // as written; the chooser lowers it to what the clips allow
  std::optional<SynthRecipe> synth;
  std::string event;
  float duration = 0;
  bool loop = false;
  float loop_fade = 0;

  float volume_db = 0;
  float volume = 1;  // volume_db as a linear gain
  Range random_db;
  Range random_cents;

  Range speed;
  Range gain;
  Range pitch;
  Range cutoff_hz;  // of a low-pass, at the two ends of `speed`; 0 means no filter
  float gain_rate = 0;
  float pitch_rate = 0;
  float fade_start = -1;  // negative if it never fades
  float fade_time = 0;

  Range distance;
  Falloff falloff = Falloff::kInverse;
  float far_cutoff_hz = 0;  // 0 means no filter

  std::uint32_t bus = 0;  // an index into Bank::buses
  int priority = 0;
  std::uint32_t max_voices = 0;  // 0 means no limit
  bool restart = false;

  // How the level of a contact follows its body, in dB for each doubling.
  float mass_db = 0;
  float size_db = 0;

  // These apply to impacts only.
  float reference_mass = 0;  // 0 means that mass changes nothing
  float cooldown = 0;
  float merge_time = 0;
  float merge_distance = 0;

  std::vector<Layer> layers;
  std::vector<Variant> variants;  // the first that applies is taken, and then its own are tried

  bool silent() const { return clips.empty() && !synth && event.empty(); }
  float gain_at(float at_speed) const { return gain.at(speed.fraction(at_speed)); }
  float pitch_at(float at_speed) const { return pitch.at(speed.fraction(at_speed)); }

  // It moves by octaves, as the ear does. It is 0 for a sound without the filter, and a negative speed is
  // unknown.
  float cutoff_at(float at_speed) const {
    if (cutoff_hz.low == 0) return 0;
    if (at_speed < 0) return cutoff_hz.high;
    return cutoff_hz.low * std::pow(cutoff_hz.high / cutoff_hz.low, speed.fraction(at_speed));
  }
};

}  // namespace thud::bank
