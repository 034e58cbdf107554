// The mixer's rows of the table, beside OpenAL Soft. Each goes through its public API, updates included: 256
// moving loops from 64 clips at 44.1 kHz, all changed 60 times a second, mixed to 48 kHz stereo in blocks of
// 256 frames.
#include <memory>

#include "openal_mixer.hpp"
#include "thud_mixer.hpp"

namespace thud::bench {
namespace {

constexpr int kRounds = 31;
constexpr std::array kInstructionSets{THUD_SIMD_AVX512, THUD_SIMD_AVX2, THUD_SIMD_SSE4};

// How many times as fast as the peer Thud is at that work, for each instruction set that the processor has.
std::string ratios_for(const Work& work) {
  Workload<OpenAlMixer> peer(work);
  std::vector<std::function<void()>> contenders{[&] { peer.turn(); }};
  std::vector<std::string> names;
  for (const thud_simd simd : kInstructionSets) {
    const auto own = std::make_shared<Workload<ThudMixer>>(work, simd);
    if (!names.empty() && names.back() == own->mixer.stats().simd) continue;
    names.emplace_back(own->mixer.stats().simd);
    contenders.emplace_back([own] { own->turn(); });
  }
  const std::vector<double> costs = race(kRounds, contenders);
  std::string ratios;
  for (std::size_t i = 0; i < names.size(); ++i)
    ratios += fmt::format("{}{:.1f} ({})", i > 0 ? ", " : "", costs[0] / costs[i + 1], names[i]);
  return ratios;
}

// The block in which every voice starts, as a share of the time that it lasts.
double share_of_a_start() {
  std::vector<double> costs;
  ThudMixer mixer({.kind = "impact"}, THUD_SIMD_AVX512);
  std::array<float, 2 * kBlock> samples{};
  for (int round = 0; round < kRounds; ++round) {
    mixer.fall_silent();
    mixer.start_all();
    // The mixer works one block behind the game, so the voices start in the costlier of the next two.
    costs.push_back(std::max(cost_of([&] { mixer.render(samples.data()); }),
                             cost_of([&] { mixer.render(samples.data()); })));
  }
  return percentile(costs, 0.5) * kSampleRate / kBlock;
}

double worst_block_over_median() {
  Workload<ThudMixer> own(Work(), THUD_SIMD_AVX512);
  std::vector<double> blocks(20000);
  for (double& cost : blocks) {
    own.catch_up();
    cost = cost_of([&] { own.render(); });
  }
  return percentile(blocks, 0.999) / percentile(blocks, 0.5);
}

double growth_for_each_voice() {
  Workload<ThudMixer> usual(Work(), THUD_SIMD_AVX512);
  Workload<ThudMixer> crowd(Work{.voices = 10 * kVoices}, THUD_SIMD_AVX512);
  const std::vector<double> costs = race(kRounds, {[&] { usual.turn(); }, [&] { crowd.turn(); }});
  return costs[1] / costs[0] / 10;
}

void measure_mixers() {
  fmt::print("| Work | Beside | Result | Target |\n|---|---|---|---|\n");
  print_row("clips, cubic", "OpenAL Soft's default", ratios_for({}), "7 times as fast");
  print_row("the same, each low-passed", "OpenAL Soft with its low-pass", ratios_for({.muffled = true}), "6");
  print_row("sinc at pitches from 0.5 to 2", "bsinc12", ratios_for({.pitch = {0.5F, 2}, .sinc = true}), "4");
  for (const char* kind : {"slide", "roll", "impact", "step"})
    print_row(fmt::format("a built-in {}", kind), "an OpenAL Soft voice that plays a clip",
              ratios_for({.kind = kind}), "1");
  print_row("the block in which 256 built-in voices start", "its length in real time",
            fmt::format("{:.1f}%", 100 * share_of_a_start()), "7%");
  print_row("the 99.9th percentile block of clips", "the median block",
            fmt::format("{:.2f} times", worst_block_over_median()), "");
  print_row("each of 2,560 clips", "each of 256",
            fmt::format("{:.2f} times the cost", growth_for_each_voice()), "");
}

}  // namespace
}  // namespace thud::bench

int main() { thud::bench::measure_mixers(); }  // NOLINT(bugprone-exception-escape): a failure should end it
