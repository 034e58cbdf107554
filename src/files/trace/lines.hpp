#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string_view>
#include <vector>

namespace thud::files {

// Splits a stream into lines. It holds little more than the longest line in memory.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = 128U << 20;

  explicit LineReader(std::istream& stream) : stream_(stream) {}

  // Returns the next line that is not blank, or nothing at the end. The text lasts until the next call.
  std::optional<std::string_view> next();

  std::uint32_t number() const { return number_; }
  bool terminated() const { return terminated_; }  // False if the file ended in the middle of the line.
  std::uint64_t bytes_passed() const { return passed_; }

 private:
  std::string_view take_line();

  // Reads another block into the buffer, and returns false at the end of the stream.
  bool fill();

  std::istream& stream_;
  std::vector<char> buffer_;
  std::size_t start_ = 0;  // Where the next line starts in the buffer.
  std::uint64_t passed_ = 0;
  std::uint32_t number_ = 0;
  bool terminated_ = true;
};

}  // namespace thud::files
