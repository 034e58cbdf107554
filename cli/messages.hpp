// Exit statuses, and what the tool says on standard error.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "thud/types.h"

namespace thud::cli {

constexpr int kDone = 0;
constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;
constexpr int kInterrupted = 130;

// Reads "FILE:LINE: what is wrong; what to do". Empty when the log has said it all already.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct BadUsage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::exception {};

// Throws BadInput with the error's message unless the result is THUD_OK.
void require_ok(thud_result result, const thud_error& error);

// Control characters become '?', so that a name from a file cannot steer the terminal.
std::string printable(std::string_view text);

// One line on standard error.
void say(std::string_view line);

// A thud_log_fn that says "FILE:LINE: text" or "FILE:LINE: warning: text".
void log_to_stderr(void* user, const thud_message* message);

// The same for an engine, whose errors also come back as results.
void log_warnings(void* user, const thud_message* message);

}  // namespace thud::cli
