#pragma once

#include <cstdio>
#include <exception>

#include "thud/types.h"

namespace thud {

// The exception that a refused call throws. The C API catches it and returns its result and message. The
// message is held in a fixed array, so that it can be made even when memory has run out.
class Failure : public std::exception {
 public:
  template <typename... Values>
  Failure(thud_result result, const char* format, Values... values) : result_(result) {
    if constexpr (sizeof...(Values) == 0) {
      std::snprintf(error_.message, sizeof error_.message, "%s", format);
    } else {
      std::snprintf(error_.message, sizeof error_.message, format, values...);
    }
  }

  thud_result result() const { return result_; }
  const char* what() const noexcept override { return error_.message; }

 private:
  thud_result result_;
  thud_error error_{};
};

}  // namespace thud
