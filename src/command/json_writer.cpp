#include "command/json_writer.hpp"

#include <charconv>
#include <cmath>
#include <cstring>

namespace thud::command {
namespace {

// The number of bytes in the character that starts `text`, or 0 if it is not UTF-8 (Unicode, table 3-7).
std::size_t utf8_length(std::string_view text) {
  const auto byte = [&](std::size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  if ((lead == 0xE0 && byte(1) < 0xA0) || (lead == 0xED && byte(1) > 0x9F)) return 0;
  if ((lead == 0xF0 && byte(1) < 0x90) || (lead == 0xF4 && byte(1) > 0x8F)) return 0;
  const std::size_t length = 2 + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

void JsonWriter::begin_record(const char* op) {
  after_value_ = false;
  open('{');
  key("op");
  text(op);
}

void JsonWriter::end_record() {
  put("}\n");
  flush();
}

void JsonWriter::key(std::string_view name) {
  separate();
  put("\"");
  put(name);
  put("\":");
  after_value_ = false;
}

void JsonWriter::open(char bracket) {
  separate();
  put({&bracket, 1});
  after_value_ = false;
}

void JsonWriter::close(char bracket) {
  put({&bracket, 1});
  after_value_ = true;
}

void JsonWriter::value(bool on) {
  separate();
  put(on ? "true" : "false");
}

template <typename Number>
void JsonWriter::print(Number number) {
  std::array<char, 32> digits{};
  separate();
  put({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

void JsonWriter::integer(std::int64_t number) { print(number); }
void JsonWriter::integer(std::uint64_t number) { print(number); }

void JsonWriter::value(float number) {
  // A reader rounds to a double and then to a float. That changes one float, 7.038531e-26, if it is written
  // with its shortest digits, so very small numbers are written as doubles.
  if (std::isfinite(number) && std::abs(number) > 1e-20F) {
    print(number);
  } else {
    value(static_cast<double>(number));
  }
}

void JsonWriter::value(double number) {
  if (!std::isfinite(number)) {
    // JSON has no such number. It can only come from a view of the game's memory, which is not checked.
    print(0);
  } else if (number == 0 && std::signbit(number)) {
    separate();
    put("-0.0");  // "-0" would be read as an integer, and lose its sign.
  } else {
    print(number);
  }
}

void JsonWriter::text(std::string_view utf8) {
  separate();
  put("\"");
  for (std::string_view rest = utf8; !rest.empty();) {
    const auto lead = static_cast<unsigned char>(rest.front());
    const std::size_t length = utf8_length(rest);
    if (length == 0) {
      put("\\ufffd");
    } else if (lead < ' ') {
      put(lead < 16 ? "\\u000" : "\\u001");
      put(std::string_view("0123456789abcdef").substr(lead % 16, 1));
    } else {
      if (lead == '"' || lead == '\\') put("\\");
      put(rest.substr(0, length));
    }
    rest.remove_prefix(length == 0 ? 1 : length);
  }
  put("\"");
}

void JsonWriter::separate() {
  if (after_value_) put(",");
  after_value_ = true;
}

void JsonWriter::put(std::string_view piece) {
  if (piece.size() > buffer_.size() - used_) flush();
  std::memcpy(buffer_.data() + used_, piece.data(), piece.size());
  used_ += piece.size();
}

void JsonWriter::flush() {
  if (output_ != nullptr) output_(user_, buffer_.data(), used_);
  used_ = 0;
}

}  // namespace thud::command
