#include "commands/banks.hpp"
#include "import/importers.hpp"
#include "messages.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace thud::cli;
  static ClipLocator locator(THUD_SOURCE_DIR "/tests/fixtures/v1");
  static const thud::Bank vocabulary = load_bank("", false);
  const ImportedFile file{"fuzz", std::string(data, data + size)};
  Draft draft;
  try {
    if (file.text.starts_with('%')) {
      add_containers(read_unity(file, locator, draft), vocabulary.get(), draft);
    } else if (file.text.starts_with('[')) {
      add_containers(read_godot(file, locator, draft), vocabulary.get(), draft);
    } else {
      import_source({file}, locator, draft);
    }
  } catch (const BadInput&) {
    // A refusal is a right answer.
  }
  return 0;
}
