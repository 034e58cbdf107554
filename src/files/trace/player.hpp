// Plays a trace into an engine of its own, one update at a time. It holds only one line in memory.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "files/trace/json.hpp"
#include "files/trace/lines.hpp"
#include "files/trace/replay.hpp"
#include "thud/thud.hpp"

namespace thud::files {

// A failure throws a FileError, and line() then says where it is.
class Player {
 public:
  // Gives the bank that a `reload` record names, or null. The bank lasts until the next call.
  using BankFinder = std::function<const thud_bank*(const std::string& name)>;

  // `name` is the trace's file, which warnings show.
  Player(std::istream& stream, std::string name, BankFinder find_bank);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // Reads the first record and makes the engine.
  void start(thud_config config);

  // Plays up to the next update and returns its real time in seconds, or nothing at the end of the trace.
  std::optional<double> next();

  // From now on, every `reload` record comes back to this bank.
  thud_result set_bank(const thud_bank* bank);

  thud_engine* engine() const { return *engine_; }
  const std::string& name() const { return name_; }
  std::uint32_t line() const { return lines_.number(); }
  std::uint64_t bytes_passed() const { return lines_.bytes_passed(); }

  // How many records were dropped before they reached the engine, which counts the others itself.
  std::uint64_t rejected() const { return rejected_; }

 private:
  static void relay_log(void* self, const thud_message* message);

  std::optional<JsonObject> next_record();
  std::optional<double> play(JsonObject& record);
  std::optional<double> update(JsonObject& record);
  ReplayedCall reload(JsonObject& record);
  const thud_bank* bank_for(const std::string& name);
  bool accepted(const ReplayedCall& call);
  void drop_record(const std::string& reason);
  void warn(const std::string& text);

  LineReader lines_;
  JsonLine json_;
  std::string name_;
  BankFinder find_bank_;
  thud_log_fn log_ = nullptr;
  void* log_user_ = nullptr;

  const thud_bank* bank_ = nullptr;
  std::string first_bank_;  // The name of the bank that the recording began with. `bank_` stands in for it.
  bool bank_fixed_ = false;

  std::optional<ReplayTarget> target_;  // It must outlive the engine, which reads its grids.
  std::optional<Engine> engine_;
  std::uint64_t rejected_ = 0;
  std::uint64_t warnings_ = 0;
  bool play_waits_ = false;  // A `play` record has had no update after it yet.
};

}  // namespace thud::files
