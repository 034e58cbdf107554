#include "commands/commands.hpp"
#include "import/importers.hpp"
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
  for (const std::string& name : options.files) {
    ImportedFile file = read_imported(to_path(name));
    if (file.text.starts_with("%YAML")) {
      import_unity(file, locator, draft);
    } else if (file.text.starts_with("[gd_")) {
      import_godot(file, locator, draft);
    } else {
      of_source.push_back(std::move(file));
    }
  }
  if (!of_source.empty()) import_source(of_source, locator, draft);
  write_draft(draft, options.output);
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
