#include "command/record_writer.hpp"

#include <charconv>
#include <cmath>

namespace thud::engine {
namespace {

// The bytes in the character that starts `text`, or 0 if it is not UTF-8 (Unicode, table 3-7).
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

void RecordWriter::begin(const char* op) {
  after_value_ = false;
  open('{');
  field("op", op);
}

void RecordWriter::end() {
  put("}\n");
  flush();
}

void RecordWriter::key(std::string_view name) {
  separate();
  put("\"");
  put(name);
  put("\":");
  after_value_ = false;
}

void RecordWriter::open(char bracket) {
  separate();
  put({&bracket, 1});
  after_value_ = false;
}

void RecordWriter::close(char bracket) {
  put({&bracket, 1});
  after_value_ = true;
}

void RecordWriter::value(bool on) {
  separate();
  put(on ? "true" : "false");
}

template <typename Number>
void RecordWriter::print(Number number) {
  std::array<char, 32> text{};
  separate();
  put({text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr});
}

void RecordWriter::digits(std::int64_t number) { print(number); }
void RecordWriter::digits(std::uint64_t number) { print(number); }

void RecordWriter::value(float number) {
  // Readers go through a double, and rounding twice would move the float written as 7.038531e-26.
  if (std::isfinite(number) && std::abs(number) > 1e-20F) {
    print(number);
  } else {
    value(static_cast<double>(number));
  }
}

void RecordWriter::value(double number) {
  if (!std::isfinite(number)) {
    print(0);  // only the game's own memory, in a view, is unchecked; JSON has no such number
  } else if (number == 0 && std::signbit(number)) {
    separate();
    put("-0.0");  // "-0" would be read as an integer
  } else {
    print(number);
  }
}

void RecordWriter::value(const char* text) {
  separate();
  put("\"");
  for (std::string_view rest = text != nullptr ? text : ""; !rest.empty();) {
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

void RecordWriter::separate() {
  if (after_value_) put(",");
  after_value_ = true;
}

void RecordWriter::put(std::string_view text) {
  if (text.size() > buffer_.size() - used_) flush();
  std::memcpy(buffer_.data() + used_, text.data(), text.size());
  used_ += text.size();
}

void RecordWriter::flush() {
  if (output_ != nullptr) output_(user_, buffer_.data(), used_);
  used_ = 0;
}

}  // namespace thud::engine
