#include <fmt/core.h>

#include <array>
#include <map>

#include "analysis/clips.hpp"
#include "commands/commands.hpp"
#include "import/draft.hpp"
#include "import/naming.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostClipsInASound = 256;

constexpr std::string_view kStarter = R"(
# A surface of your own, synthesised. The game's physics materials and terrain layers map to it by name.
[surfaces.boardwalk]
synth = "hollow_wood"
size = 1.8
materials = ["Boardwalk*"]

# Your recordings in place of a synthesised sound:
# [surfaces.wood.step]
# clips = ["wood/step_*.wav"]
# avoid_last = 2
)";

// From the weakest, with the m/s from which each plays.
constexpr std::array<std::pair<const char*, double>, 5> kStrengthSpeeds{
    {{"light", 0}, {"", 1.5}, {"medium", 2.5}, {"heavy", 5}, {"run", 4}}};

struct InitOptions {
  std::string folder;
  std::string output;
};

using ByStrength = std::map<std::string, std::vector<fs::path>>;

// Why it cannot be used, or "".
std::string problem_with(const fs::path& file, const Placement& placement) {
  if (placement.surface.empty()) return "its name and folders give no surface that Thud knows";
  if (placement.kind.empty()) return "its name and folders give no kind, such as step or impact";
  try {
    load_mono(to_utf8(file));
    return "";
  } catch (const BadInput& error) {
    return std::string(error.what())
        .substr(std::min(to_utf8(file).size() + 2, std::string(error.what()).size()));
  }
}

void add_sound(Draft& draft, const std::string& surface, const std::string& kind, const ByStrength& clips) {
  std::vector<std::string> path{surface, kind};
  for (const auto& [strength, speed] : kStrengthSpeeds) {
    const auto found = clips.find(strength);
    if (found == clips.end()) continue;
    const bool is_variant = path.size() > 2;
    if (is_variant) path.back() = found->first.empty() ? "plain" : strength;
    DraftTable& table = draft.table(path);
    table.clips = found->second;
    if (table.clips.size() >= 4) table.keys["avoid_last"] = "2";
    if (is_variant) table.keys["from_speed"] = fmt::format("{}", speed);
    if (is_variant) continue;
    // The built-in bank holds its pitch still, which suits only synthesis.
    if (kind == "impact") table.keys["pitch"] = "[0.9, 1.1]";
    if (kind == "slide" || kind == "roll") table.keys["pitch"] = "[0.8, 1.2]";
    path = {surface, kind, "strength", ""};
  }
}

Draft draft_from(const fs::path& folder) {
  Draft draft;
  std::map<std::pair<std::string, std::string>, ByStrength> sounds;
  const fs::path above = fs::canonical(folder).parent_path();  // the folder's own name may say what it holds
  for (const fs::path& file : audio_files_in(folder)) {
    const Placement placement = place_by_name(as_seen_from(above, file));
    std::string problem = problem_with(file, placement);
    if (problem.empty()) {
      std::vector<fs::path>& clips = sounds[{placement.surface, placement.kind}][placement.strength];
      if (clips.size() == kMostClipsInASound) problem = "its sound has the limit of 256 clips already";
      if (problem.empty()) clips.push_back(file);
    }
    if (!problem.empty())
      draft.notes.push_back(fmt::format("not placed: {}: {}", as_seen_from(folder, file), problem));
  }
  if (sounds.empty() && draft.notes.empty()) {
    throw BadInput(to_utf8(folder) +
                   ": has no WAV, AIFF, FLAC, Ogg, Opus or MP3 file; name the folder of your recordings");
  }
  for (const auto& [name, clips] : sounds) add_sound(draft, name.first, name.second, clips);
  return draft;
}

int init(const InitOptions& options) {
  const fs::path folder = to_path(options.folder);
  if (!folder.empty() && !fs::is_directory(folder))
    throw BadInput(options.folder + ": is not a folder; name the one with your recordings");
  const std::string bank = options.output.empty() ? to_utf8(folder / "bank.toml") : options.output;
  refuse_to_overwrite(bank);
  write_draft(folder.empty() ? Draft() : draft_from(folder), bank, folder.empty() ? kStarter : "");
  return kDone;
}

}  // namespace

void add_init(Program& program) {
  auto [arguments, options] =
      program.add<InitOptions>({"init",
                                "Write a bank for a folder of recordings, or a starter bank",
                                {"thud init sounds", "thud init sounds -o game.toml"}},
                               init);
  arguments.add("FOLDER", options.folder,
                "Its files are placed by their names, such as footstep_wood_01.wav");
  arguments
      .add("-o,--output", options.output, "The bank, which must be new; by default bank.toml in the folder")
      .shown_as("BANK");
}

}  // namespace thud::cli
