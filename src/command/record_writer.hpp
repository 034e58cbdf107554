// JSON text for the recorder, made in a fixed buffer.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "thud/engine.h"

namespace thud::engine {

// Gives the game one piece of text for each record, or several if the record outgrows the buffer.
class RecordWriter {
 public:
  RecordWriter(thud_record_fn output, void* user) : output_(output), user_(user) {}

  void begin(const char* op);
  void end();

  void key(std::string_view name);
  void open(char bracket);
  void close(char bracket);

  void value(bool on);
  void value(float number);
  void value(double number);
  void value(const char* text);
  void value(thud_pos position) { list(std::array{position.x, position.y, position.z}); }
  void value(thud_vec vector) { list(std::array{vector.x, vector.y, vector.z}); }
  void value(std::signed_integral auto number) { digits(static_cast<std::int64_t>(number)); }
  void value(std::unsigned_integral auto number) { digits(static_cast<std::uint64_t>(number)); }

  void list(const auto& values) {
    open('[');
    for (const auto item : values) value(item);
    close(']');
  }

  void field(std::string_view name, auto given) {
    key(name);
    value(given);
  }

  // Left out if it is the default, bit for bit: -0 is not 0.
  template <typename T>
  void field(std::string_view name, T given, std::type_identity_t<T> standard) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,bugprone-sizeof-expression): none has padding
    if (std::memcmp(&given, &standard, sizeof(T)) != 0) field(name, given);
  }

 private:
  void digits(std::int64_t number);
  void digits(std::uint64_t number);
  template <typename Number>
  void print(Number number);
  void separate();
  void put(std::string_view text);
  void flush();

  thud_record_fn output_;
  void* user_;
  std::array<char, 2048> buffer_{};
  std::size_t used_ = 0;
  bool after_value_ = false;
};

}  // namespace thud::engine
