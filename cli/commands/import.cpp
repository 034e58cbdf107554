// `thud import` writes a bank from the sound definitions of Unity, Godot or Source.
#include "commands/banks.hpp"
#include "commands/commands.hpp"
#include "import/importers.hpp"
#include "import/save_draft.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

struct ImportOptions {
  std::vector<std::string> files;
  std::string output = "bank.toml";
  std::string root;
};

int import_files(const ImportOptions& options) {
  refuse_to_overwrite(options.output);
  ClipLocator locator(to_path(options.root));
  Draft draft;
  std::vector<ImportedFile> of_source;
  std::vector<Container> containers;
  for (const std::string& name : options.files) {
    ImportedFile file = read_imported(to_path(name));
    if (file.text.starts_with("%YAML")) {
      std::ranges::move(read_unity(file, locator, draft), std::back_inserter(containers));
    } else if (file.text.starts_with("[gd_")) {
      std::ranges::move(read_godot(file, locator, draft), std::back_inserter(containers));
    } else {
      of_source.push_back(std::move(file));
    }
  }
  if (!of_source.empty()) import_source(of_source, locator, draft);
  add_containers(containers, load_bank("", false).get(), draft);
  if (draft.tables.empty()) {
    for (const std::string& note : draft.notes) say(note);
    throw BadInput(options.files.front() +
                   ": gave no sound, so no bank was written; mend what is said above");
  }
  refuse_to_overwrite(options.output);
  save_draft(draft, text_of(draft, to_path(options.output).parent_path()), options.output);
  return kDone;
}

}  // namespace

void add_import(Program& program) {
  auto [arguments, options] = program.add<ImportOptions>(
      {"import",
       "Make a bank of Unity containers, Godot randomizers or Source surface properties",
       {"thud import Assets/Audio/*.asset",
        "thud import scripts/surfaceproperties.txt scripts/game_sounds*.txt -o game.toml"}},
      import_files);
  arguments.add("FILE", options.files, ".asset, .tres, .tscn or .txt files").required();
  arguments.add("-o,--output", options.output, "The bank, which must be new").shown_as("BANK");
  arguments.add("--root", options.root, "The project's folder, if it is not above these files")
      .shown_as("FOLDER");
}

}  // namespace thud::cli
