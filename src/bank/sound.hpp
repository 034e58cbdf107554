// One sound of a bank, with every default and inherited key filled in. schema/sound_keys.cpp has each key's
// default, unit and meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "base/range.hpp"
#include "dsp/pcm.hpp"
#include "synth/recipe.hpp"
#include "thud/walkers.h"

namespace thud::bank {

inline constexpr std::uint32_t kMaxClipsInSound = 256;
inline constexpr std::uint32_t kMaxAvoidLast = 32;
inline constexpr float kLargestSample = 1000;  // a float file may hold anything

struct Clip {
  std::string path;  // in the bank, with forward slashes
  Pcm pcm;           // its length is known even when the bank was loaded without audio
  std::vector<float> samples;
  std::uint32_t index = 0;  // of the file's clip, in Bank::clips
};

enum class Order : std::uint8_t { kRandom, kShuffle, kSequential };
enum class Falloff : std::uint8_t { kInverse, kInverseSquare, kLinear, kNone };

struct Sound;
struct Surface;

// A sound that replaces its parent in some circumstances. The first that applies is taken, and then
// its own variants are tried.
struct Variant {
  enum class When : std::uint8_t { kAgainst, kSoft, kFootwear, kStance, kFromSpeed };  // in order of rank
  When when = When::kAgainst;
  Name name = kNoName;  // kAgainst: the other surface, or one of its bases. kFootwear: the footwear
  thud_stance stance = THUD_STANCE_UPRIGHT;
  float speed = 0;  // kFromSpeed; the fastest comes first
  const Sound* sound = nullptr;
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

  // These apply to impacts only.
  float reference_mass = 0;  // 0 means that mass changes nothing
  float cooldown = 0;
  float merge_time = 0;
  float merge_distance = 0;

  std::vector<Variant> variants;

  bool silent() const { return clips.empty() && !synth && event.empty(); }
  float gain_at(float at_speed) const { return gain.at(speed.fraction(at_speed)); }
  float pitch_at(float at_speed) const { return pitch.at(speed.fraction(at_speed)); }
};

// What variants are chosen by.
struct Circumstances {
  const Surface* other = nullptr;
  Name footwear = kNoName;
  thud_stance stance = THUD_STANCE_UPRIGHT;
  float speed = -1;
};

const Sound& variant_for(const Sound& sound, const Circumstances& now);

}  // namespace thud::bank
