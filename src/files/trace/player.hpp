// Plays a trace into an engine of its own, one update at a time, holding one line at a time.
#pragma once

#include <functional>
#include <istream>
#include <optional>
#include <string>

#include "files/trace/json.hpp"
#include "files/trace/lines.hpp"
#include "files/trace/records.hpp"
#include "thud/thud.hpp"

namespace thud::files {

// Failures throw FileError, and line() is then the place.
class Player {
 public:
  // Gives the bank that a `reload` record names, or null. The bank lasts until the next call.
  using BankFinder = std::function<const thud_bank*(const std::string& name)>;

  // `name` is the trace's, for warnings.
  Player(std::istream& stream, std::string name, BankFinder find_bank);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  // Reads the first record and makes the engine.
  void start(thud_config config);

  // Plays up to the next update and gives its real time, or nothing at the end.
  std::optional<double> next();

  thud_result set_bank(const thud_bank* bank);

  thud_engine* engine() const { return *engine_; }
  const std::string& name() const { return name_; }
  std::uint32_t line() const { return lines_.number(); }
  std::uint64_t bytes_passed() const { return lines_.bytes_passed(); }
  std::uint64_t rejected() const { return rejected_; }  // those that never reached the engine

 private:
  static void relay_log(void* self, const thud_message* message);

  std::optional<Fields> next_record();
  std::optional<double> play(Fields& fields);
  thud_result reload(Fields& fields);
  bool accepted(thud_result result);
  void warn(const std::string& text);

  LineReader lines_;
  JsonLine json_;
  std::string name_;
  BankFinder find_bank_;
  thud_log_fn log_ = nullptr;
  void* log_user_ = nullptr;

  const thud_bank* bank_ = nullptr;
  std::string first_bank_;  // the name of the recording's, for which bank_ stands
  bool bank_fixed_ = false;

  std::optional<Stage> stage_;  // outlives the engine, which reads its views
  std::optional<Engine> engine_;
  std::uint64_t rejected_ = 0;
  std::uint64_t warnings_ = 0;
  bool play_waits_ = false;  // for an update
};

}  // namespace thud::files
