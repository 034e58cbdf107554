#include <array>
#include <sstream>

#include "files/boundary.hpp"
#include "files/trace/player.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const thud::Bank bank = [] {
    thud_bank* loaded = nullptr;
    thud_bank_load_built_in(&loaded, nullptr);
    return thud::Bank(loaded);
  }();
  // A small engine, so that the time goes on the records.
  std::istringstream text(
      R"({"op":"start","voices":4,"loops":4,"walkers":4,"bodies":4,"contacts":8,"sounds":4})"
      "\n" +
      std::string(data, data + size).substr(std::string(data, data + size).find('\n') + 1));
  thud::files::Player player(text, "fuzz", [](const std::string& /*name*/) { return bank.get(); });
  thud::Config config;
  config.bank = bank.get();
  try {
    player.start(config);
    std::array<float, 2 * 256> samples{};
    while (player.next()) thud_render(player.engine(), samples.data(), 256);
  } catch (const thud::files::FileError&) {
    // A refusal is a right answer.
  }
  return 0;
}
