#pragma once

#include <cstdio>

#include "thud/types.h"

namespace thud {

// Passes messages to the game's log hook. They are formatted on the stack, so logging never allocates.
struct Log {
  thud_log_fn hook = nullptr;
  void* user = nullptr;

  void say(thud_severity severity, const char* text) const {
    const thud_message message{sizeof message, severity, "", 0, text};
    if (hook != nullptr) hook(user, &message);
  }

  template <typename... Values>
  void warn(const char* format, Values... values) const {
    char text[640];
    std::snprintf(text, sizeof text, format, values...);
    say(THUD_SEVERITY_WARNING, text);
  }
};

}  // namespace thud
