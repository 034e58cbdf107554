#include "files/trace/player.hpp"

#include <utility>

#include "files/boundary.hpp"

namespace thud::files {
namespace {

constexpr std::uint64_t kMaxWarnings = 20;
constexpr const char* kStartAdvice = R"(a trace begins with {"op": "start", "format": 1})";

}  // namespace

Player::Player(std::istream& stream, std::string name, BankFinder find_bank)
    : lines_(stream), name_(std::move(name)), find_bank_(std::move(find_bank)) {}

void Player::start(thud_config config) {
  log_ = std::exchange(config.log, relay_log);
  log_user_ = std::exchange(config.log_user, this);
  bank_ = config.bank;

  std::optional<Fields> fields = next_record();
  if (!fields) throw FileError(std::string("there is no record; ") + kStartAdvice);
  if (!equal_in_any_case(fields->value_or<const char*>("op", ""), "start")) {
    throw FileError(std::string("the first record is not \"start\"; ") + kStartAdvice);
  }
  read_start(*fields, config);
  first_bank_ = fields->value_or<const char*>("bank", "");
  fields->finish();

  thud_error error{};
  if (engine_.emplace(config, &error) == nullptr) throw FileError(error.message);
  stage_.emplace(engine(), 1 / static_cast<double>(config.metres_per_unit));
  if (bank_ == nullptr && !first_bank_.empty()) {
    warn("this was recorded with " + first_bank_ + " and is played with the built-in bank; give that bank " +
         "to hear the same");
  }
}

std::optional<double> Player::next() {
  while (std::optional<Fields> fields = next_record()) {
    if (const std::optional<double> real_dt = play(*fields)) return real_dt;
  }
  // Whoever ends a trace with `play` means to hear it.
  if (!std::exchange(play_waits_, false)) return std::nullopt;
  accepted(thud_update(engine(), 0));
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

std::optional<Fields> Player::next_record() {
  using Outcome = JsonLine::Outcome;
  while (const std::optional<std::string_view> text = lines_.next()) {
    const Outcome outcome = json_.parse(*text);
    const bool is_object = !json_.nodes.empty() && json_.nodes.front().type == JsonNode::Type::kObject;
    if (!is_object) throw FileError("this is not a record; write one JSON object in { } on each line");
    if (outcome == Outcome::kParsed) return Fields(json_, json_.nodes.data());
    if (outcome == Outcome::kNotFinite) {
      if (!engine_) throw FileError("a number is not finite; correct it");
      ++rejected_;
      warn("a number is not finite; the record was dropped");
    } else if (outcome == Outcome::kUnfinished && !lines_.terminated()) {
      play_waits_ = false;
      warn("the trace is cut short in this line, as by a crash; it was played up to the cut");
    } else if (outcome == Outcome::kUnfinished) {
      throw FileError("the record is not closed; write each record whole, on one line");
    } else {
      throw FileError("this is not valid JSON, at column " + std::to_string(json_.error_column) +
                      "; write one object on each line, with names in double quotes");
    }
  }
  return std::nullopt;
}

std::optional<double> Player::play(Fields& fields) {
  const std::string_view op = fields.require<const char*>("op");
  if (equal_in_any_case(op, "update")) {
    const auto dt = fields.require<double>("dt");
    const double real_dt = fields.value_or("real", dt);
    fields.finish();
    if (!accepted(thud_update_scaled(engine(), dt, real_dt))) return std::nullopt;
    stage_->providers.answered();
    play_waits_ = false;
    return real_dt;
  }
  if (equal_in_any_case(op, "start")) {
    throw FileError("a second \"start\" record; keep each recording in a file of its own");
  }
  const std::optional<thud_result> result =
      equal_in_any_case(op, "reload") ? reload(fields) : play_record(op, fields, *stage_);
  if (!result) {
    fields.fail("op", "is \"" + std::string(op.substr(0, 80)) +
                          "\", which is unknown; see docs/traces.md for the records, or update Thud");
  }
  fields.finish();
  if (accepted(*result) && equal_in_any_case(op, "play")) play_waits_ = true;
  return std::nullopt;
}

thud_result Player::reload(Fields& fields) {
  const std::string name = fields.value_or<const char*>("bank", "");
  if (bank_fixed_ || name == first_bank_) return thud_engine_set_bank(engine(), bank_);
  if (name.empty()) return thud_engine_set_bank(engine(), nullptr);

  const thud_bank* named = find_bank_(name);
  if (named == nullptr) {
    warn("the bank " + name + " cannot be loaded, so the first plays instead; put it beside the trace");
  } else if (bank_ != nullptr) {
    warn("the trace changes to the bank " + name + "; remove this line to keep the bank that was given");
  }
  return thud_engine_set_bank(engine(), named != nullptr ? named : bank_);
}

// The game went on after these refusals, and so does its replay. Any other is a mistake in the trace.
bool Player::accepted(thud_result result) {
  if (result == THUD_OK) return true;
  const std::string reason = engine_->last_error().message;
  if (result == THUD_ERROR_NOT_FINITE || result == THUD_ERROR_NOT_FOUND) {
    warn(reason + " (the record was dropped)");
  } else if (result == THUD_ERROR_FULL) {
    warn(reason + " (a trace sets capacities in its \"start\" record)");
  } else {
    throw FileError(reason, result == THUD_ERROR_MEMORY ? result : THUD_ERROR_DATA);
  }
  return false;
}

void Player::warn(const std::string& text) {
  if (log_ == nullptr || warnings_ > kMaxWarnings) return;
  const char* shown = warnings_++ < kMaxWarnings ? text.c_str() : "further warnings are not shown";
  const thud_message message{sizeof message, THUD_SEVERITY_WARNING, name_.c_str(), line(), shown};
  log_(log_user_, &message);
}

// The engine's errors come back as results too, and are reported from there.
void Player::relay_log(void* self, const thud_message* message) {
  if (message->severity == THUD_SEVERITY_WARNING) static_cast<Player*>(self)->warn(message->text);
}

}  // namespace thud::files
