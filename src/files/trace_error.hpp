#pragma once

#include <stdexcept>
#include <string>

#include "thud/types.h"

namespace thud::traces {

// Reads "what is wrong; what to do". The player adds the file and the line.
struct TraceError : std::runtime_error {
  explicit TraceError(const std::string& text, thud_result code = THUD_ERROR_DATA)
      : std::runtime_error(text), result(code) {}

  thud_result result;
};

}  // namespace thud::traces
