// The few lines that end a run.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "output/sink.hpp"

namespace thud::cli {

// What a drop's `why` means, and what to do about it.
const char* advice_for(std::string_view why);

class Summary : public Sink {
 public:
  Summary(RunInfo info, bool explain) : info_(std::move(info)), explain_(explain) {}

  void update(const Cues& cues, const thud_stats& stats) override;
  void audio(std::span<const float> samples) override;

  // A thud_log_fn for a Summary. It keeps the warnings of unknown names for the explanation, and prints the
  // others.
  static void log(void* summary, const thud_message* message);

  // `busy` is the seconds spent making it.
  std::string text(const thud_stats& stats, double busy) const;

 private:
  struct Tally {
    std::uint64_t count = 0;
    double first_time = 0;
  };

  using Tallies = std::map<std::tuple<std::string, std::string>, Tally>;

  std::string heard() const;
  std::string explanation() const;

  RunInfo info_;
  bool explain_;
  Tallies plays_;     // by kind and surface
  Tallies deciders_;  // by surface and what decided it
  Tallies drops_;     // by reason and kind
  std::string unknown_names_;
  float peak_ = 0;
};

}  // namespace thud::cli
