// One line of JSON, parsed into a flat array of nodes. The storage is used again for each line, and the
// numbers of a list have no nodes, so that a large grid costs only eight bytes for each number.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace thud::files {

struct JsonNode {
  enum class Type : std::uint8_t { kNull, kFlag, kNumber, kText, kList, kObject };

  Type type = Type::kNull;
  bool exact = false;     // `whole` holds the number, which a double might not.
  bool read = false;      // It was asked for. A member that never is will be reported as unknown.
  std::uint32_t key = 0;  // Where its key starts in JsonLine::text.
  std::uint32_t key_length = 0;
  std::uint32_t span = 1;   // How many nodes it covers: itself, and all inside it, which follow it.
  std::uint32_t first = 0;  // Where its text starts in JsonLine::text, or a list's numbers in `numbers`.
  std::uint32_t count = 0;  // How many numbers a list holds.
  double number = 0;        // A flag is 0 or 1.
  std::uint64_t whole = 0;
};

struct JsonLine {
  enum class Outcome { kParsed, kNotFinite, kUnfinished, kMalformed };

  static constexpr std::size_t kMaxDepth = 8;
  static constexpr std::size_t kMaxNodes = 1U << 20;
  static constexpr std::size_t kMaxNumbers = 1U << 25;
  static constexpr std::size_t kMaxTextBytes = 4096;

  // Throws a FileError if the line is past one of the limits above.
  Outcome parse(std::string_view line);

  std::string_view key_of(const JsonNode& node) const { return {text.data() + node.key, node.key_length}; }
  const char* text_of(const JsonNode& node) const { return text.data() + node.first; }
  std::span<const double> numbers_of(const JsonNode& node) const {
    return std::span(numbers).subspan(node.first, node.count);
  }

  std::vector<JsonNode> nodes;
  std::vector<double> numbers;
  std::string text;              // Every key and text of the line, each ending in a zero.
  std::size_t error_column = 0;  // Where parsing failed, in bytes from 1.
};

}  // namespace thud::files
