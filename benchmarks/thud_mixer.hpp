// Thud's side of the mixer's rows.
#pragma once

#include <string_view>

#include "workload.hpp"

namespace thud::bench {

class ThudMixer {
 public:
  ThudMixer(const Work& work, thud_simd simd)
      : work_(work),
        is_one_shot_(work.kind != nullptr &&
                     (work.kind == std::string_view("impact") || work.kind == std::string_view("step"))),
        engine_(config_for(work, simd, bank_for(work).get())) {
    start_all();
  }

  void start_all() {
    for (int voice = 0; voice < work_.voices; ++voice) play(voice, 0);
    thud_update(engine_, 0);
  }

  void fall_silent() {
    std::array<float, 2 * kBlock> samples{};
    for (int voice = 0; voice < work_.voices; ++voice) thud_sound_stop(engine_, voice);
    do {
      thud_update(engine_, static_cast<double>(kBlock) / kSampleRate);
      render(samples.data());
    } while (stats().mixer_voices > 0);
  }

  // A loop is changed. A one-shot is left alone, as a game leaves it, and each that ends is replaced by a new
  // one.
  void update(int number) {
    Sound sound;
    for (int voice = 0; voice < work_.voices && !is_one_shot_; ++voice) {
      const Change change = describe(voice, number, sound);
      thud_sound_set(engine_, &sound);
      if (work_.muffled) thud_occlusion_set(engine_, THUD_SOURCE_PLAY, sound.id, change.occlusion);
    }
    for (int playing = is_one_shot_ ? static_cast<int>(stats().voices) : work_.voices; playing < work_.voices;
         ++playing)
      play(work_.voices + replaced_++, number);
    thud_update(engine_, 1.0 / 60);
  }

  void render(float* samples) { thud_render(engine_, samples, kBlock); }
  thud_stats stats() const { return engine_.stats(); }

 private:
  // The built-in sounds take turns on surfaces of each sort: solid, ringing, loose and soft.
  static constexpr std::array kSurfaces{"wood",    "stone", "metal", "gravel",
                                        "plastic", "glass", "grass", "carpet"};

  Change describe(int voice, int update, Sound& sound) const {
    const Change change = change_of(work_, voice, update);
    sound.id = voice;
    sound.gain = change.gain;
    sound.position = {change.x, 0, change.z};
    // What a game changes about a built-in sound is its speed.
    (work_.kind != nullptr ? sound.speed : sound.pitch) = work_.kind != nullptr ? change.speed : change.pitch;
    return change;
  }

  void play(int voice, int update) {
    const std::string clip = fmt::format("loop{}", voice % kClips);
    Sound sound;
    describe(voice, update, sound);
    sound.kind = work_.kind != nullptr ? work_.kind : clip.c_str();
    if (work_.kind != nullptr) {
      sound.surface = kSurfaces[voice % kSurfaces.size()];
      if (work_.kind != std::string_view("step")) sound.other = "stone";
    }
    thud_sound_play(engine_, &sound);
  }

  // The built-in bank allows only a few slides and rolls of a surface at once, and here every voice must
  // sound.
  static Bank bank_for(const Work& work) {
    if (work.kind != nullptr)
      return bank_of("built_in = true\n[kinds]\nslide.max_voices = 0\nroll.max_voices = 0");
    std::string text = "defaults = { loop = true, random_cents = [0, 0] }\n[surfaces.any]\n";
    for (int clip = 0; clip < kClips; ++clip) text += fmt::format("loop{0}.clips = '{0}'\n", clip);
    return bank_of(text);
  }

  static Config config_for(const Work& work, thud_simd simd, const thud_bank* bank) {
    Config config;
    config.bank = bank;
    config.max_voices = work.voices;
    config.resampler = work.sinc ? THUD_RESAMPLER_SINC : THUD_RESAMPLER_CUBIC;
    config.max_simd = simd;
    return config;
  }

  Work work_;
  bool is_one_shot_;
  Engine engine_;
  int replaced_ = 0;
};

}  // namespace thud::bench
