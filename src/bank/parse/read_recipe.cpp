#include "bank/parse/read_recipe.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "synth/hertz.hpp"
#include "synth/shape_modes.hpp"

namespace thud::bank {
namespace {

constexpr float kEnergyAtZeroDb = 5e-4F;  // a hit with this much peaks near half of full scale
constexpr float kFaintShare = 1e-6F;      // of that: what is left when a part is cut off
constexpr float kLongestSeconds = 12;
constexpr float kHighestModeHz = 18000;

float value_or(const Tables& keys, std::string_view key, float value) {
  keys.read(key, value);
  return value;
}

Range range_or(const Tables& keys, std::string_view key, Range value) {
  keys.read(key, value);
  return value;
}

float octave_hz(std::uint32_t octave) { return kLowestOctaveHz * static_cast<float>(1U << octave); }

float usual_blow(Gesture gesture, float hardness, float size) {
  if (is_footwork(gesture))
    return blow_time(hardness, hardness_of(Shoe::kBoot), kSizeOfAHeel, kUsualHitSpeed);
  return blow_time(hardness, kUsualPartnerHardness, size, kUsualHitSpeed);
}

class RecipeMaker {
 public:
  RecipeMaker(const Tables& keys, const Tables& material, Gesture gesture)
      : keys_(keys), material_(material) {
    recipe_.gesture = gesture;
    keys.read_word("shoe", recipe_.shoe);
    keys.read("size", recipe_.size);
    keys.read("hardness", recipe_.hardness);
    keys.read("roughness", recipe_.roughness);
    keys.read("rattle", recipe_.rattle);
    keys.read("wetness", wetness_);
    std::vector<float> balance(kinds::kAll.size());
    keys.read("balance_db", balance);
    unit_ = kEnergyAtZeroDb *
            energy_from_db(value_or(keys, "level_db", 0) + balance[static_cast<std::size_t>(gesture)]);
    recipe_.usual_blow = usual_blow(gesture, value_or(material, "hardness", recipe_.hardness),
                                    value_or(material, "size", recipe_.size));
  }

  SynthRecipe make(Report& report) {
    const Node* written = keys_.find("modes");
    if (written != nullptr) {
      add_written_modes(*written, report);
    } else {
      add_shape_modes();
    }
    level_modes(written != nullptr);
    add_body_noise();
    add_layer();
    add_wetness();
    recipe_.seconds = std::min(last_push_of(recipe_.gesture) + longest_tail(), kLongestSeconds);
    return recipe_;
  }

 private:
  void add_written_modes(const Node& list, Report& report) {
    for (const Node& mode : list.children) {
      if (list.type == Node::Type::kFaulty) return;
      const auto number = [&](std::size_t index) { return static_cast<float>(mode.children[index].number); };
      if (number(0) < 20 || number(1) < 0.001F || number(1) > 60 || number(2) > 24) {
        report.error(mode,
                     "a mode is out of range; write [Hz from 20, seconds from 0.001 to 60, dB up to 24]");
        continue;
      }
      recipe_.modes[recipe_.mode_count++] = {number(0), kDecayOfT60 / number(1), gain_from_db(number(2))};
    }
  }

  void add_shape_modes() {
    Solid solid{.size = recipe_.size};
    keys_.read_word("shape", solid.form);
    keys_.read("thickness", solid.thickness);
    keys_.read("density", solid.density);
    keys_.read("stiffness", solid.stiffness);
    const float alpha = value_or(keys_, "alpha", 60);
    const float beta = value_or(keys_, "beta", 2e-6F);
    const float loss = value_or(keys_, "loss", 0.01F) + 0.02F * wetness_;
    const std::vector<float> frequencies = frequencies_of(solid);
    for (const float hz : frequencies) {
      if (hz < 25 || hz > kHighestModeHz) continue;
      const float omega = 2 * std::numbers::pi_v<float> * hz;
      const float decay = std::max((alpha + beta * omega * omega + loss * omega) / 2, 0.5F);
      const float radiated = hz / std::hypot(hz, 160.0F);  // a body is a poor loudspeaker for long waves
      recipe_.modes[recipe_.mode_count++] = {hz, decay,
                                             radiated * std::pow(hz / frequencies.front(), -0.15F)};
    }
  }

  // Gives the modes `ring_db` of energy in the usual blow. Written ones then have their written balance too.
  void level_modes(bool written) {
    const std::span modes(recipe_.modes.data(), recipe_.mode_count);
    const auto struck = [&](const Mode& mode) {
      return mode.amplitude * mode.amplitude / (4 * mode.decay) * blow_energy_at(mode.hz, recipe_.usual_blow);
    };
    float total = 0;
    for (Mode& mode : modes) {
      // Real contacts are gritty, and reach higher modes than Hertz's smooth spheres would.
      mode.amplitude /=
          std::pow(std::max(blow_energy_at(mode.hz, recipe_.usual_blow), 0.01F), written ? 0.5F : 0.36F);
      // Without a floor, a soft body's modes would be raised without limit for a hard blow to find.
      total += std::max(struck(mode), 0.01F * mode.amplitude * mode.amplitude / (4 * mode.decay));
    }
    const float wanted = unit_ * energy_from_db(value_or(keys_, "ring_db", 0));
    for (Mode& mode : modes) {
      mode.amplitude *= std::sqrt(wanted / total);
      mode.life = life_of(mode.amplitude * mode.amplitude / (4 * mode.decay), mode.decay);
    }
    std::ranges::stable_sort(modes, std::greater(), &Mode::life);
    recipe_.mode_count -= static_cast<std::uint32_t>(std::ranges::count(modes, 0.0F, &Mode::life));
  }

  void add_body_noise() {
    std::vector<float> levels{-12, -12, -13, -15, -18, -22, -27, -34};
    keys_.read("noise_db", levels);
    const Range times = range_or(keys_, "noise_time", {0.15F, 0.04F});
    const float scale = std::clamp(value_or(material_, "size", recipe_.size) / recipe_.size, 0.25F, 16.0F);
    for (std::uint32_t octave = 0; octave < kOctaves; ++octave) {
      const float time =
          times.low * std::pow(times.high / times.low, static_cast<float>(octave) / (kOctaves - 1));
      recipe_.body[octave] = {octave_hz(octave) * scale, kDecayOfT60 / time * std::sqrt(scale),
                              unit_ * energy_from_db(levels[octave])};
    }
  }

  void add_layer() {
    const Range times = range_or(keys_, "crunch_time", {0.03F, 0.3F});
    recipe_.crunch_rise = times.low;
    recipe_.crunch_decay = kDecayOfT60 * 2 / 3 / times.high;  // it has settled at 40 dB down
    std::vector<float> levels;
    if (keys_.read("crunch_db", levels)) recipe_.grains = value_or(keys_, "grains", 200);
    const float decay = kDecayOfT60 / value_or(keys_, "grain_time", 0.015F);
    for (std::uint32_t octave = 0; octave < kOctaves; ++octave) {
      recipe_.crunch[octave] = {octave_hz(octave), decay,
                                levels.empty() ? 0 : unit_ * energy_from_db(levels[octave])};
    }
    recipe_.pebbles = {value_or(keys_, "pebbles", 0),
                       unit_ * energy_from_db(value_or(keys_, "pebble_db", -6)),
                       range_or(keys_, "pebble_hz", {1500, 7000})};
    const Range radii = range_or(keys_, "bubble_mm", {0.7F, 7});
    recipe_.bubbles = {value_or(keys_, "bubbles", 0),
                       unit_ * energy_from_db(value_or(keys_, "bubble_db", -6)),
                       {3000 / radii.high, 3000 / radii.low}};
  }

  // A film of water sprays and pops.
  void add_wetness() {
    if (wetness_ == 0) return;
    constexpr std::array kSprayDb{-40.0F, -30.0F, -21.0F, -15.0F, -11.0F, -10.0F, -12.0F, -18.0F};
    for (std::uint32_t octave = 0; octave < kOctaves; ++octave) {
      recipe_.crunch[octave].energy += unit_ * wetness_ * wetness_ * energy_from_db(kSprayDb[octave]);
    }
    recipe_.grains = std::max(recipe_.grains, 150.0F);
    if (recipe_.bubbles.count == 0) recipe_.bubbles = {14 * wetness_, 0.1F * unit_ * wetness_, {900, 6000}};
  }

  float life_of(float energy, float decay) const {
    return std::max(0.0F, std::log(energy / (unit_ * kFaintShare)) / (2 * decay));
  }

  float longest_tail() const {
    float longest = std::max(0.03F, recipe_.modes.front().life);
    for (const NoiseBand& band : recipe_.body) longest = std::max(longest, life_of(band.energy, band.decay));
    if (!recipe_.has_layer()) return longest;
    return std::max(longest, kMostStretch * (recipe_.crunch_rise + 6 / recipe_.crunch_decay));
  }

  const Tables& keys_;
  const Tables& material_;
  SynthRecipe recipe_;
  float wetness_ = 0;
  float unit_ = 0;  // the energy of 0 dB
};

}  // namespace

SynthRecipe make_recipe(const Tables& keys, const Tables& material, Gesture gesture, Report& report) {
  return RecipeMaker(keys, material, gesture).make(report);
}

}  // namespace thud::bank
