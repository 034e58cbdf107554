// What the C functions of the files library share: their errors, and the wrapper that catches them.
#pragma once

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "thud/types.h"

namespace thud::files {

// Its text reads "what is wrong; what to do". at_boundary() puts the file and the line in front.
struct FileError : std::runtime_error {
  explicit FileError(const std::string& text, thud_result code = THUD_ERROR_DATA)
      : std::runtime_error(text), result(code) {}

  thud_result result;
};

// On Windows, a path that is made from plain chars would be read in the system's code page.
inline std::filesystem::path native_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

// As much of a user's text as a message shows. The cut never falls inside a UTF-8 character.
inline std::string shortened(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 80);
  while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80) --size;
  return std::string(text.substr(0, size));
}

inline std::string system_reason() { return std::generic_category().message(errno); }

// Writes the message and returns `result`. A `line` of 0 means that the error is about the whole file.
inline thud_result refuse(thud_error* error, thud_result result, const char* file, std::uint32_t line,
                          const char* text) {
  if (error == nullptr) return result;
  if (line == 0) {
    std::snprintf(error->message, sizeof error->message, "%s: %s", file, text);
  } else {
    std::snprintf(error->message, sizeof error->message, "%s:%u: %s", file, line, text);
  }
  return result;
}

inline thud_result refuse_arguments(thud_error* error, const char* function) {
  return refuse(error, THUD_ERROR_ARGUMENT, function, 0,
                "an argument is null or its struct_size is not set; see its header");
}

// Runs `work`, and turns any exception into a result and a message. `line` is a function, because the line
// is known only once the failure has happened.
template <typename Line, typename Work>
thud_result at_boundary(thud_error* error, const char* file, Line line, Work work) {
  try {
    work();
    return THUD_OK;
  } catch (const FileError& failure) {
    return refuse(error, failure.result, file, line(), failure.what());
  } catch (const std::bad_alloc&) {
    return refuse(error, THUD_ERROR_MEMORY, file, line(),
                  "out of memory; use smaller clips, grids and capacities");
  } catch (const std::exception& failure) {
    return refuse(error, THUD_ERROR_FILE, file, line(), failure.what());
  }
}

template <typename Work>
thud_result at_boundary(thud_error* error, const char* file, Work work) {
  return at_boundary(
      error, file, [] { return 0U; }, work);
}

}  // namespace thud::files
