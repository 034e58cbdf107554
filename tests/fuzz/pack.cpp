// Packs and banks. What loads is also played.
#include <array>
#include <cstring>
#include <string>

#include "thud/thud.hpp"

namespace {

// Otherwise no changed pack would get past its checksum.
void seal(std::string& pack) {
  std::uint64_t sum = 0xcbf29ce484222325ULL;
  const std::size_t end = pack.size() - sizeof sum;
  for (std::size_t i = 0; i < end; ++i) sum = (sum ^ static_cast<unsigned char>(pack[i])) * 0x100000001b3ULL;
  std::memcpy(&pack[end], &sum, sizeof sum);
}

void play(const thud_bank* bank) {
  thud::Config config;
  config.bank = bank;
  const thud::Engine engine(config);
  thud_sound_entry entry{.struct_size = sizeof entry};
  for (std::uint32_t index = 0; thud_bank_sound(bank, index, &entry) == THUD_OK; ++index) {
    thud::Sound sound;
    sound.surface = entry.surface;
    sound.kind = entry.kind;
    if (entry.line > 0) thud_sound_play(engine, &sound);
  }
  thud_update(engine, 0.05);
  std::array<float, 2 * 2400> samples{};
  thud_render(engine, samples.data(), 2400);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes(data, data + size);
  if (bytes.starts_with("\x89THUD") && size > 16) seal(bytes);
  const thud_bank_source source{sizeof source, bytes.data(), size, "fuzz", bytes.starts_with('\x89')};
  thud_bank* loaded = nullptr;
  thud_bank_load(&source, &loaded, nullptr);
  if (const thud::Bank bank{loaded}) play(loaded);
  return 0;
}
