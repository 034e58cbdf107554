#include "import/importers.hpp"
#include "messages.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace thud::cli;
  static ClipLocator locator(THUD_SOURCE_DIR "/tests/fixtures/v1");
  const ImportedFile file{"fuzz", std::string(data, data + size)};
  Draft draft;
  try {
    if (file.text.starts_with('%')) {
      import_unity(file, locator, draft);
    } else if (file.text.starts_with('[')) {
      import_godot(file, locator, draft);
    } else {
      import_source({file}, locator, draft);
    }
  } catch (const BadInput&) {
    // A refusal is a right answer.
  }
  return 0;
}
