#include "files/trace/player.hpp"

#include <utility>

#include "command/tables/engine.hpp"
#include "files/boundary.hpp"
#include "files/trace/record_reader.hpp"

namespace thud::files {
namespace {

constexpr std::uint64_t kMaxWarnings = 20;
constexpr const char* kStartAdvice = R"(a trace begins with {"op": "start", "format": 1})";

void check_format(JsonObject& record, std::uint32_t format) {
  if (format > command::kTraceFormat) {
    record.fail("format", "is " + std::to_string(format) + ", which is newer than this Thud's " +
                              std::to_string(command::kTraceFormat) + "; update Thud");
  }
  if (format == 0) record.fail("format", "is 0, and there is no such format; write 1");
}

// The engine advises raising a field of thud_config. This adds the name that a trace has for that field.
std::string with_trace_setting(std::string text) {
  for (const command::Field& field : command::kFields<thud_config>) {
    const std::string advice = std::string("raise ") + field.name;
    const std::size_t found = text.find(advice);
    if (found == std::string::npos || !field.is_traced()) continue;
    text.insert(found + advice.size(),
                " (\"" + std::string(field.trace_name) + R"(" in the "start" record))");
  }
  return text;
}

}  // namespace

Player::Player(std::istream& stream, std::string name, BankFinder find_bank)
    : lines_(stream), name_(std::move(name)), find_bank_(std::move(find_bank)) {}

void Player::start(thud_config config) {
  log_ = std::exchange(config.log, relay_log);
  log_user_ = std::exchange(config.log_user, this);
  bank_ = config.bank;

  std::optional<JsonObject> record = next_record();
  if (!record) throw FileError(std::string("there is no record; ") + kStartAdvice);
  const JsonNode* const op = record->find("op");
  if (op == nullptr || !equal_in_any_case(record->text(*op), command::kStart.op)) {
    throw FileError(std::string("the first record is not \"start\"; ") + kStartAdvice);
  }
  command::Start start{.config = config};
  try {
    start = RecordReader(*record).read(start);
  } catch (const FileError& failure) {
    // No other record means anything without this one, so it cannot be dropped.
    throw FileError(failure.what());
  }
  check_format(*record, start.format);
  record->finish();
  first_bank_ = start.bank != nullptr ? start.bank : "";

  thud_error error{};
  if (engine_.emplace(start.config, &error) == nullptr) {
    throw FileError(with_trace_names(command::kLayout<thud_config>, error.message));
  }
  target_.emplace(engine(), 1 / static_cast<double>(start.config.metres_per_unit));
  if (bank_ == nullptr && !first_bank_.empty()) {
    warn("this was recorded with " + first_bank_ + " and is played with the built-in bank; give that bank " +
         "to hear the same");
  }
}

std::optional<double> Player::next() {
  while (std::optional<JsonObject> record = next_record()) {
    try {
      if (const std::optional<double> real_dt = play(*record)) return real_dt;
    } catch (const FileError& failure) {
      if (failure.result != THUD_ERROR_NOT_FINITE) throw;
      drop_record(failure.what());
    }
  }
  // A sound starts at the next update, so a trace that ends with `play` is given one more.
  if (!std::exchange(play_waits_, false)) return std::nullopt;
  accepted({thud_update(engine(), 0), &command::kLayout<command::Update>});
  return 0;
}

thud_result Player::set_bank(const thud_bank* bank) {
  const thud_result result = thud_engine_set_bank(engine(), bank);
  if (result == THUD_OK) {
    bank_ = bank;
    bank_fixed_ = true;
  }
  return result;
}

std::optional<JsonObject> Player::next_record() {
  using Outcome = JsonLine::Outcome;
  while (const std::optional<std::string_view> text = lines_.next()) {
    const Outcome outcome = json_.parse(*text);
    const bool is_object = !json_.nodes.empty() && json_.nodes.front().type == JsonNode::Type::kObject;
    if (!is_object) throw FileError("this is not a record; write one JSON object in { } on each line");
    if (outcome == Outcome::kParsed) return JsonObject(json_, json_.nodes.data());
    if (outcome == Outcome::kNotFinite) {
      if (!engine_) throw FileError("a number is not finite; correct it");
      drop_record("the number at column " + std::to_string(json_.error_column) + " is not finite");
    } else if (outcome == Outcome::kUnfinished && !lines_.terminated()) {
      play_waits_ = false;
      warn("the trace is cut short in this line, as by a crash; it was played up to the cut");
    } else if (outcome == Outcome::kUnfinished) {
      throw FileError("the record is not closed; write each record whole, on one line");
    } else if (text->find("}\r") != std::string_view::npos) {
      throw FileError("the lines end in CR alone; save the file with LF or CRLF line ends");
    } else {
      throw FileError("this is not valid JSON, at column " + std::to_string(json_.error_column) +
                      "; write one object on each line, with names in double quotes");
    }
  }
  return std::nullopt;
}

std::optional<double> Player::play(JsonObject& record) {
  const std::string_view op = record.text(record.require("op"));
  if (equal_in_any_case(op, command::kUpdate.op)) return update(record);
  if (equal_in_any_case(op, command::kStart.op)) {
    throw FileError("a second \"start\" record; keep each recording in a file of its own");
  }
  const std::optional<ReplayedCall> call =
      equal_in_any_case(op, command::kReload.op) ? reload(record) : replay_record(op, record, *target_);
  if (!call) {
    record.fail("op", "is \"" + shortened(op) +
                          "\", which is unknown; see docs/traces.md for the records, or update Thud");
  }
  record.finish();
  if (accepted(*call) && equal_in_any_case(op, "play")) play_waits_ = true;
  return std::nullopt;
}

std::optional<double> Player::update(JsonObject& record) {
  const auto given = RecordReader(record).read<command::Update>();
  record.finish();
  const double real_dt = given.is_scaled ? given.real_dt : given.dt;
  if (!accepted({thud_update_scaled(engine(), given.dt, real_dt), &command::kLayout<command::Update>})) {
    return std::nullopt;
  }
  target_->providers.answered();
  play_waits_ = false;
  return real_dt;
}

ReplayedCall Player::reload(JsonObject& record) {
  const char* const name = RecordReader(record).read<command::Reload>().bank;
  return {thud_engine_set_bank(engine(), bank_for(name != nullptr ? name : "")),
          &command::kLayout<command::Reload>};
}

// Null is the built-in bank.
const thud_bank* Player::bank_for(const std::string& name) {
  if (bank_fixed_ || name == first_bank_) return bank_;
  if (name.empty()) return nullptr;

  const thud_bank* named = find_bank_(name);
  if (named == nullptr) {
    warn("the bank " + name + " cannot be loaded, so the first plays instead; put it beside the trace");
  } else if (bank_ != nullptr) {
    warn("the trace changes to the bank " + name + "; remove this line to keep the bank that was given");
  }
  return named != nullptr ? named : bank_;
}

// A game goes on after a number that is not finite, an unknown name or a full store, and so does its replay.
// Any other refusal is a mistake in the trace.
bool Player::accepted(const ReplayedCall& call) {
  if (call.result == THUD_OK) return true;
  const std::string reason = with_trace_names(*call.arguments, engine_->last_error().message);
  // The engine has warned of an unknown kind itself, once.
  if (call.result == THUD_ERROR_NOT_FOUND && reason.starts_with("unknown ")) return false;
  if (call.result == THUD_ERROR_NOT_FINITE || call.result == THUD_ERROR_NOT_FOUND) {
    warn(reason + " (the record was dropped)");
  } else if (call.result == THUD_ERROR_FULL) {
    warn(with_trace_setting(reason));
  } else {
    throw FileError(reason, call.result == THUD_ERROR_MEMORY ? call.result : THUD_ERROR_DATA);
  }
  return false;
}

void Player::drop_record(const std::string& reason) {
  ++rejected_;
  warn(reason + " (the record was dropped)");
}

void Player::warn(const std::string& text) {
  // The engine names each unknown name only once, so none of those is held back.
  const bool is_counted = !text.starts_with("unknown ");
  if (log_ == nullptr || (is_counted && warnings_ > kMaxWarnings)) return;
  const char* shown =
      !is_counted || warnings_++ < kMaxWarnings ? text.c_str() : "further warnings are not shown";
  const thud_message message{sizeof message, THUD_SEVERITY_WARNING, name_.c_str(), line(), shown};
  log_(log_user_, &message);
}

// Only warnings are passed on. The engine's errors also come back as results, which accepted() reports.
void Player::relay_log(void* self, const thud_message* message) {
  if (message->severity != THUD_SEVERITY_WARNING) return;
  static_cast<Player*>(self)->warn(with_trace_setting(message->text));
}

}  // namespace thud::files
