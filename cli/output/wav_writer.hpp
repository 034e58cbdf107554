#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "output/outputs.hpp"
#include "output/sound_file.hpp"

namespace thud::cli {

struct WavFormat {
  std::uint32_t rate = 48000;
  std::uint32_t channels = 2;
  std::uint32_t bits = 32;  // 32 is float; 16 and 24 are integers
  std::uint32_t loop_frames =
      0;  // if above 0, the file gets loop points around this many frames at its start
};

// The same samples always give the same bytes. Failures throw BadInput.
class WavWriter {
 public:
  WavWriter(const Output& output, const WavFormat& format);

  void write(std::span<const float> interleaved);
  void close();  // before Outputs::commit

 private:
  std::string name_;
  std::uint64_t samples_left_;
  SoundFile file_;
};

}  // namespace thud::cli
