// One line of JSON as a flat tree. Its storage is used again for each line, and a grid costs eight bytes
// a number.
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
  bool exact = false;        // `whole` holds the number, which a double might not
  bool read = false;         // so that what no one asked for can be reported
  std::uint32_t key = 0;     // in JsonLine::text
  std::uint32_t length = 0;  // of the key
  std::uint32_t span = 1;    // this node and all inside it, which follow it
  std::uint32_t first = 0;   // of its text, or of a list's numbers, which have no nodes
  std::uint32_t count = 0;   // of those numbers
  double number = 0;         // a flag is 0 or 1
  std::uint64_t whole = 0;
};

struct JsonLine {
  enum class Outcome { kParsed, kNotFinite, kUnfinished, kMalformed };

  static constexpr std::size_t kMaxDepth = 8;
  static constexpr std::size_t kMaxNodes = 1U << 20;
  static constexpr std::size_t kMaxNumbers = 1U << 25;
  static constexpr std::size_t kMaxTextBytes = 4096;

  // Throws FileError past a limit.
  Outcome parse(std::string_view line);

  std::string_view key_of(const JsonNode& node) const { return {text.data() + node.key, node.length}; }
  const char* text_of(const JsonNode& node) const { return text.data() + node.first; }
  std::span<const double> numbers_of(const JsonNode& node) const {
    return std::span(numbers).subspan(node.first, node.count);
  }

  std::vector<JsonNode> nodes;
  std::vector<double> numbers;
  std::string text;              // each piece ends in a zero
  std::size_t error_column = 0;  // in bytes, from 1
};

}  // namespace thud::files
