// The resonator bank beside STK, what live voices cost, and how soon the built-in bank is ready.
#include <malloc.h>
#include <stk/BiQuad.h>

#include <array>
#include <filesystem>

#include "dsp/resonators.hpp"
#include "measure.hpp"
#include "thud/files.h"

namespace thud::bench {
namespace {

constexpr int kVoices = 64;
constexpr std::uint32_t kFrames = 9600;

void measure_resonators() {
  constexpr std::uint32_t kModes = 32;
  dsp::RingingBank modes{};
  dsp::NoiseBands bands{};
  const std::array<float, dsp::kNoiseForATick> noise{};
  std::array<stk::BiQuad, kModes> peers;
  for (std::uint32_t mode = 0; mode < kModes; ++mode) {
    modes.tune(mode, 0.05F * static_cast<float>(mode + 1), 1e-3F);
    peers[mode].setResonance(380.0 * (mode + 1), 0.999);
  }
  std::array<float, dsp::kTickFrames> force{1};
  std::array<float, dsp::kTickFrames> out{};
  const dsp::RingFn ring = dsp::ring_for(dsp::best_target());
  const auto ours = [&] {
    modes.velocity.fill(1e-3F);
    for (std::uint32_t done = 0; done < kFrames; done += dsp::kTickFrames)
      ring({&modes, 0, kModes, &bands, noise.data()}, out.data());
  };
  const auto theirs = [&] {
    for (std::uint32_t frame = 0; frame < kFrames; ++frame) {
      stk::StkFloat sum = 0;
      for (stk::BiQuad& peer : peers) sum += peer.tick(force[frame % force.size()]);
      benchmark::DoNotOptimize(sum);
    }
  };
  const std::vector<double> costs = race(101, {ours, theirs});
  fmt::print(
      "Resonators, in ns for each mode and frame\n  Thud {:.3f}; STK's BiQuad {:.2f}; {:.0f} times as fast\n",
      costs[0] * 1e9 / kModes / kFrames, costs[1] * 1e9 / kModes / kFrames, costs[1] / costs[0]);
}

// A turn is the first 0.2 s of 64 new playings, when a one-shot costs most.
class Playings {
 public:
  Playings(const thud_bank* bank, const char* surface, const char* kind) : engine_(config_for(bank)) {
    sound_.surface = surface;
    sound_.kind = kind;
    sound_.gain = 0.01F;
  }

  double turn() {
    for (sound_.id = 0; sound_.id < kVoices; ++sound_.id) thud_sound_play(engine_, &sound_);
    const double cost = cost_of([&] { play(); });
    for (thud_key id = 0; id < kVoices; ++id) thud_sound_stop(engine_, id);
    play();
    return cost;
  }

 private:
  static Config config_for(const thud_bank* bank) {
    Config config;
    config.bank = bank;
    return config;
  }

  void play() {
    thud_update(engine_, 0.2);
    thud_render(engine_, samples_.data(), kFrames);
  }

  Engine engine_;
  Sound sound_;
  std::vector<float> samples_ = std::vector<float>(2 * kFrames);
};

void measure_voices() {
  std::string text =
      "built_in = true\ndefaults.max_voices = 0\n[surfaces.sampled]\nstep.clips = "
      "'1'\n[surfaces.modes.impact]\nsynth.modes = [";
  for (int mode = 1; mode <= 32; ++mode) text += fmt::format("[{}, 2, 0], ", 311 * mode);
  const Bank bank = bank_of(text + "]");
  Playings sampled(bank.get(), "sampled", "step");
  fmt::print("A live voice, in sampled voices\n");
  for (const auto& [surface, kind] : {std::pair("modes", "impact"),
                                      {"wood", "impact"},
                                      {"wood", "step"},
                                      {"gravel", "step"},
                                      {"water", "step"},
                                      {"wood", "slide"},
                                      {"metal", "roll"}}) {
    Playings live(bank.get(), surface, kind);
    std::vector<double> ratios(31);
    for (double& ratio : ratios) ratio = live.turn() / sampled.turn();
    fmt::print("  {} {}: {:.1f}\n", surface == std::string("modes") ? "32-mode" : surface, kind,
               percentile(ratios, 0.5));
  }
}

void measure_start() {
  const auto held = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t before = held();
  const Engine engine;
  fmt::print("An engine with the built-in bank\n  {:.2f} MB\n", static_cast<double>(held() - before) / 1e6);
  std::error_code missing;
  const std::vector<std::filesystem::path> clips(
      std::filesystem::directory_iterator(THUD_SHARED_DIR "/recordings/kenney", missing), {});
  const auto decode = [&] {
    for (const std::filesystem::path& clip : clips) {
      thud_audio audio{.struct_size = sizeof audio};
      thud_audio_load_file(clip.c_str(), &audio, nullptr);
      thud_audio_release(&audio);
    }
  };
  const std::vector<double> costs = race(11, {[] { const Engine made; }, decode});
  fmt::print("  ready in {:.1f} ms{}\n", costs[0] * 1e3,
             clips.empty() ? "" : fmt::format("; decoding Kenney's clips takes {:.0f} ms", costs[1] * 1e3));
}

}  // namespace
}  // namespace thud::bench

int main() {  // NOLINT(bugprone-exception-escape): a failure should end it
  thud::bench::measure_resonators();
  thud::bench::measure_voices();
  thud::bench::measure_start();
}
