#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string_view>
#include <vector>

namespace thud::files {

// Splits a stream into lines, holding no more than the longest.
class LineReader {
 public:
  static constexpr std::size_t kMaxLineBytes = 128U << 20;

  explicit LineReader(std::istream& stream) : stream_(stream) {}

  // The next line that is not blank. It lasts until the next call.
  std::optional<std::string_view> next();

  std::uint32_t number() const { return number_; }
  bool terminated() const { return terminated_; }  // a line end followed it
  std::uint64_t bytes_passed() const { return passed_; }

 private:
  std::string_view take_line();
  bool fill();

  std::istream& stream_;
  std::vector<char> buffer_;
  std::size_t start_ = 0;
  std::uint64_t passed_ = 0;
  std::uint32_t number_ = 0;
  bool terminated_ = true;
};

}  // namespace thud::files
