// What render, demo and audition share: their flags, and the loop that turns updates into outputs.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "output/outputs.hpp"
#include "program.hpp"
#include "thud/thud.hpp"

namespace thud::cli {

struct RunOptions {
  std::string bank;
  std::string output;
  std::string cues;
  std::string stats;
  std::string report;
  std::uint32_t rate = 48000;
  std::uint32_t channels = 2;
  bool sinc = false;
  bool explain = false;
  bool full_cues = false;
  bool watch = false;
};

void add_run_flags(const Arguments& arguments, RunOptions& options);

// What a run plays: a trace, a demo scene or an audition. It owns an engine and makes the calls on it.
class Source {
 public:
  virtual ~Source() = default;

  virtual thud_engine* engine() = 0;

  // Makes one update, and gives the seconds of audio that it covers. It gives nothing once the source has
  // ended.
  virtual std::optional<double> update() = 0;

  virtual void set_bank(const thud_bank* bank) { thud_engine_set_bank(engine(), bank); }
  virtual double progress() const { return 0; }         // from 0 to 1, where that is known
  virtual std::uint64_t rejected() const { return 0; }  // records that never reached the engine
  virtual void finish() {}                              // the engine is not used after this
};

struct Run {
  std::string title;
  std::string input;     // a file that it reads, which no output may replace
  std::string fallback;  // where the audio goes with no -o and no device; "" if it then need not be heard
  std::function<std::unique_ptr<Source>(thud_config config, Outputs& outputs)> open;
};

int execute(const Run& run, const RunOptions& options);

}  // namespace thud::cli
