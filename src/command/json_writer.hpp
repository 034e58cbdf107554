// Writes lines of JSON in a fixed buffer, so that recording a trace never allocates.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <string_view>

#include "thud/engine.h"

namespace thud::command {

// The game's hook gets one piece of text for each line, or several if the line outgrows the buffer.
// Commas are put in as they are needed.
class JsonWriter {
 public:
  JsonWriter(thud_record_fn output, void* user) : output_(output), user_(user) {}

  // Each line is one object, whose first member is "op".
  void begin_record(const char* op);
  void end_record();

  // `name` is written as it is, so it must need no escapes.
  void key(std::string_view name);
  void open(char bracket);
  void close(char bracket);

  // Numbers are written with the fewest digits that read back as the same value.
  void value(bool on);
  void value(float number);
  void value(double number);
  void value(std::signed_integral auto number) { integer(static_cast<std::int64_t>(number)); }
  void value(std::unsigned_integral auto number) { integer(static_cast<std::uint64_t>(number)); }
  void value(thud_pos position) { list(std::array{position.x, position.y, position.z}); }
  void value(thud_vec vector) { list(std::array{vector.x, vector.y, vector.z}); }

  // A byte that is not UTF-8 becomes U+FFFD, since JSON cannot hold it.
  void text(std::string_view utf8);

  void list(const auto& values) {
    open('[');
    for (const auto item : values) value(item);
    close(']');
  }

 private:
  void integer(std::int64_t number);
  void integer(std::uint64_t number);
  template <typename Number>
  void print(Number number);
  void separate();
  void put(std::string_view piece);
  void flush();

  thud_record_fn output_;
  void* user_;
  std::array<char, 2048> buffer_{};
  std::size_t used_ = 0;
  bool after_value_ = false;
};

}  // namespace thud::command
