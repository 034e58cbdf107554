// Replays a trace while a game is still writing it. Use it from one thread at a time.
#pragma once

#include <cstdint>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "output/report_data.hpp"
#include "thud/traces.h"

namespace thud::cli {

// Counts the updates that a growing trace holds whole, so that a replay is never asked to read past them.
class UpdateCounter {
 public:
  explicit UpdateCounter(std::string trace) : trace_(std::move(trace)) {}

  // Reads some more of the file. Returns false if it has been replaced, as by a new run of the game.
  bool read_on();

  std::uint64_t updates() const { return updates_; }
  bool is_at_end() const { return is_at_end_; }

 private:
  std::string trace_;
  std::uint64_t updates_ = 0;
  std::uint64_t offset_ = 0;
  std::string last_read_;   // The bytes just before the offset, by which a new file is noticed.
  std::string line_start_;  // The first bytes of the line that is being read.
  bool is_at_end_ = true;
};

class Follower {
 public:
  // How much of the game's run the page has already.
  struct Cursor {
    std::uint64_t run = 0;
    std::size_t cues = 0;
    std::size_t voices = 0;
    std::size_t warnings = 0;
  };

  explicit Follower(std::string trace) : trace_(std::move(trace)), counter_(trace_) {}

  // The bank that the game has now, which decides the cues from here on.
  void set_bank(Bank bank);

  // Replays for a moment, and returns as JSON what the page does not have yet.
  std::string catch_up(Cursor cursor);

 private:
  void start_again();
  void replay_some();

  // One run of the game.
  struct Run {
    std::unique_ptr<thud_replay, decltype(&thud_replay_close)> replay{nullptr, thud_replay_close};
    std::uint64_t updates = 0;
    double seconds = 0;
    PageCues cues;
    std::vector<std::uint32_t> voices;  // the most in use during each column of time
    std::vector<std::string> warnings;
    std::string failure;
  };

  std::string trace_;
  UpdateCounter counter_;
  Bank bank_;
  std::uint64_t run_number_ = 1;
  Run run_;
};

// Renders the seconds from `from` to `to` of a trace with another bank, and returns the recorder's reply.
std::string render_stretch(const std::string& trace, const thud_bank* bank, double from, double to,
                           std::vector<std::string> metered_buses);

}  // namespace thud::cli
