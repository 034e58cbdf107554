// Where the cues and the audio of a run go: a file, the audio device, a summary.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "thud/thud.hpp"

namespace thud::cli {

struct RunInfo {
  std::string title;  // such as "demo gym" or the trace's path
  std::string bank;   // its path; "" for the built-in bank
  std::uint32_t rate = 48000;
  std::uint32_t channels = 2;
};

// A run may last for hours, so a sink should not keep all that it is given. Its failures throw BadInput.
class Sink {
 public:
  virtual ~Sink() = default;

  // Called after each update, with its cues and the statistics so far. Their text lasts only for this call.
  virtual void update(const Cues& /*cues*/, const thud_stats& /*stats*/) {}

  // The next interleaved samples, in blocks of any size. The sounds' tails follow the last update.
  virtual void audio(std::span<const float> /*samples*/) {}

  // Called once, at the end of a run that succeeded. Close any file here.
  virtual void finish() {}
};

}  // namespace thud::cli
