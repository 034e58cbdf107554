#include <fmt/core.h>

#include <fstream>

#include "commands/banks.hpp"
#include "commands/commands.hpp"
#include "messages.hpp"
#include "output/outputs.hpp"

namespace thud::cli {
namespace {

struct PackOptions {
  std::string bank;
  std::string output;
  bool no_audio = false;
};

bool write_piece(void* file, const void* data, std::size_t size) {
  return static_cast<std::ofstream*>(file)
      ->write(static_cast<const char*>(data), static_cast<std::streamsize>(size))
      .good();
}

int pack(const PackOptions& options) {
  Outputs outputs({options.bank});
  const Output output = outputs.add(options.output);
  const Bank bank = load_bank(options.bank, !options.no_audio);
  std::ofstream file(output.temporary, std::ios::binary);
  const thud_result result = thud_bank_pack(bank.get(), write_piece, &file, nullptr);
  const auto bytes = static_cast<double>(file.tellp());
  file.close();
  if (result != THUD_OK || !file) fail_to_write(output.name);
  outputs.commit();
  fmt::print(outputs.uses_stdout() ? stderr : stdout, "{}: {} clips, {:.1f} MB\n", printable(output.name),
             thud_bank_count(bank.get(), THUD_BANK_CLIPS), bytes / 1e6);
  return kDone;
}

}  // namespace

void add_pack(Program& program) {
  auto [arguments, options] = program.add<PackOptions>(
      {"pack", "Write a bank and its clips as one file to ship", {"thud pack bank.toml -o game.thud"}}, pack);
  arguments.add("BANK", options.bank, "The bank").required();
  arguments.add("-o,--output", options.output, "The pack, which needs no decoder")
      .required()
      .shown_as("OUT.thud");
  arguments.add("--no-audio", options.no_audio, "Keep only the clips' lengths, for a server");
}

}  // namespace thud::cli
