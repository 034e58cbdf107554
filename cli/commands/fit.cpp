#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/mode_fitting.hpp"
#include "commands/commands.hpp"
#include "import/draft.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

struct FitOptions {
  std::string clip;
  std::string name;
  std::uint32_t modes = 24;
};

double decibels(double energy) { return std::clamp(10 * std::log10(std::max(energy, 1e-30)), -120.0, 24.0); }

int fit(const FitOptions& options) {
  const FittedHit hit = fit_modes(load_mono(options.clip), options.modes);
  if (hit.modes.empty())
    throw BadInput(options.clip + ": nothing in it rings; give a recording of one clean hit");
  const std::string name =
      toml_text(options.name.empty() ? to_utf8(to_path(options.clip).stem()) : options.name);
  fmt::print("# These modes hold {:.0f}% of the hit's energy, and the rest is noise.\n[synth.{}]\n",
             100 * hit.ringing_share, name);
  fmt::print("modes = [  # Hz, seconds to fall 60 dB, dB\n");
  const double loudest = std::ranges::max(hit.modes, {}, &FittedMode::amplitude).amplitude;
  for (const FittedMode& mode : hit.modes) {
    fmt::print("  [{:.1f}, {:.4f}, {:.1f}],\n", mode.hz, std::max(6.9078 / mode.decay, 0.001),
               decibels(std::pow(mode.amplitude / loudest, 2)));
  }
  std::vector<double> noise(hit.noise_shares.size());
  std::ranges::transform(hit.noise_shares, noise.begin(), decibels);
  const double seconds = std::clamp(hit.noise_seconds, 0.01, 1.0);
  fmt::print(
      "]\nring_db = {:.1f}\nnoise_db = [{:.0f}]\nnoise_time = [{:.3f}, {:.3f}]\nhardness = 0.9\nlevel_db = "
      "4\n",
      decibels(hit.ringing_share), fmt::join(noise, ", "), seconds, seconds / 2);
  fmt::print("\n[surfaces.{0}]\nsynth = {0}\n", name);
  return kDone;
}

}  // namespace

void add_fit(Program& program) {
  auto [arguments, options] = program.add<FitOptions>({"fit",
                                                       "Print the modes of a recorded hit as bank text",
                                                       {"thud fit anvil.wav --name anvil >> bank.toml"}},
                                                      fit);
  arguments.add("CLIP", options.clip, "One clean hit").required();
  arguments.add("--name", options.name, "Of the surface; by default the clip's");
  arguments.add("--modes", options.modes, "The most to keep").range(1, 32);
}

}  // namespace thud::cli
