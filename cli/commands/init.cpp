// `thud init` writes a bank for a folder of recordings, or adds the folder's new files to one.
#include "commands/banks.hpp"
#include "commands/commands.hpp"
#include "import/existing_bank.hpp"
#include "import/folder.hpp"
#include "import/save_draft.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStarter = R"(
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

struct InitOptions {
  std::string folder;
  std::string output;
  bool add = false;
};

void add_new_files(const fs::path& folder, const std::string& bank) {
  const ExistingBank existing(bank);
  const Bank built_in = load_bank("", false);
  Draft draft = draft_from_folder(folder, {existing.get(), built_in.get()},
                                  [&](const fs::path& file) { return !existing.knows(file); });
  const std::string text = existing.text_with(draft);
  save_draft(draft, text, bank);
}

void write_new_bank(const fs::path& folder, const std::string& bank) {
  constexpr std::string_view kCure = "give --add to put the new files in it, or name another with -o";
  refuse_to_overwrite(bank, kCure);
  if (folder.empty()) return save_draft({}, text_of(Draft(), folder) + kStarter, bank);
  const Bank built_in = load_bank("", false);
  const Draft draft =
      draft_from_folder(folder, {built_in.get()}, [](const fs::path& /*file*/) { return true; });
  const fs::path beside = to_path(bank).parent_path();
  // Reading a large folder takes long enough for the file to have appeared.
  refuse_to_overwrite(bank, kCure);
  save_draft(draft, text_of(draft, beside) + fingerprint_comment(draft, beside), bank);
}

int init(const InitOptions& options) {
  const fs::path folder = to_path(options.folder);
  if (options.add && folder.empty()) throw BadUsage("--add needs the FOLDER of the recordings");
  if (!folder.empty() && !fs::is_directory(folder))
    throw BadInput(options.folder + ": is not a folder; name the one with your recordings");
  const std::string bank = options.output.empty() ? to_utf8(folder / "bank.toml") : options.output;
  (options.add ? add_new_files : write_new_bank)(folder, bank);
  return kDone;
}

}  // namespace

void add_init(Program& program) {
  auto [arguments, options] = program.add<InitOptions>(
      {"init",
       "Write a bank for a folder of recordings, or a starter bank",
       {"thud init sounds", "thud init sounds --add", "thud init sounds -o game.toml"}},
      init);
  arguments.add("FOLDER", options.folder,
                "Its files are placed by their names, such as footstep_wood_01.wav");
  arguments.add("-o,--output", options.output, "The bank; by default bank.toml in the folder")
      .shown_as("BANK");
  arguments.add("--add", options.add,
                "Add the new files to the existing bank, and keep its edits and comments");
}

}  // namespace thud::cli
