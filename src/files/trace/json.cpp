#include "files/trace/json.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "files/boundary.hpp"

namespace thud::files {
namespace {

// Receives the events of nlohmann's SAX parser, and appends the nodes for them. Each returns whether to go
// on.
class TreeBuilder {
 public:
  using Type = JsonNode::Type;

  explicit TreeBuilder(JsonLine& line) : line_(line) {}

  bool null() { return add({.type = Type::kNull}); }
  bool boolean(bool on) { return add({.type = Type::kFlag, .number = on ? 1.0 : 0.0}); }
  bool number_integer(std::int64_t value) { return number(static_cast<double>(value), false, 0); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value), true, value); }
  bool number_float(double value, const std::string& /*text*/) { return number(value, false, 0); }
  bool string(const std::string& text) { return add({.type = Type::kText, .first = keep(text)}); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Type::kObject); }
  bool start_array(std::size_t /*size*/) { return open(Type::kList); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& text) {
    key_ = keep(text);
    key_length_ = static_cast<std::uint32_t>(text.size());
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    constexpr int kNumberOverflow = 406;
    overflowed_ = error.id == kNumberOverflow;
    line_.error_column = position;
    return false;
  }

  bool overflowed() const { return overflowed_; }

 private:
  bool add(JsonNode node) {
    if (line_.nodes.size() == JsonLine::kMaxNodes) {
      throw FileError("the record has more than the limit of 1048576 fields; split it up");
    }
    node.key = key_;
    node.key_length = key_length_;
    line_.nodes.push_back(node);
    return true;
  }

  // A number inside a list is stored without a node.
  bool number(double value, bool exact, std::uint64_t whole) {
    JsonNode* parent = depth_ > 0 ? &line_.nodes[open_[depth_ - 1]] : nullptr;
    if (parent == nullptr || parent->type != Type::kList) {
      return add({.type = Type::kNumber, .exact = exact, .number = value, .whole = whole});
    }
    if (line_.numbers.size() == JsonLine::kMaxNumbers) {
      throw FileError(
          "the record has more than the limit of 33554432 numbers; split the grid, or use a view");
    }
    line_.numbers.push_back(value);
    ++parent->count;
    return true;
  }

  bool open(Type type) {
    if (depth_ == open_.size())
      throw FileError("brackets nest deeper than the limit of 8; flatten the record");
    open_[depth_++] = line_.nodes.size();
    return add({.type = type, .first = static_cast<std::uint32_t>(line_.numbers.size())});
  }

  bool close() {
    const std::size_t index = open_[--depth_];
    line_.nodes[index].span = static_cast<std::uint32_t>(line_.nodes.size() - index);
    return true;
  }

  // Appends the text to the line's store, and returns where it starts.
  std::uint32_t keep(const std::string& text) {
    if (text.size() > JsonLine::kMaxTextBytes) {
      throw FileError("a name is longer than the limit of 4096 bytes; shorten it");
    }
    if (text.find('\0') != std::string::npos) throw FileError("a name holds \\u0000; remove it");
    const auto at = static_cast<std::uint32_t>(line_.text.size());
    line_.text.append(text.c_str(), text.size() + 1);
    return at;
  }

  JsonLine& line_;
  std::array<std::size_t, JsonLine::kMaxDepth> open_{};
  std::size_t depth_ = 0;
  std::uint32_t key_ = 0;
  std::uint32_t key_length_ = 0;
  bool overflowed_ = false;
};

// JSON has no NaN or infinity, but Python and JavaScript programs write them with these words.
bool spells_non_finite(std::string_view text) {
  return text.starts_with("NaN") || text.starts_with("Infinity");
}

}  // namespace

JsonLine::Outcome JsonLine::parse(std::string_view line) {
  nodes.clear();
  numbers.clear();
  text.clear();
  // The parser would take a zero for the end of the line.
  if (const std::size_t zero = line.find('\0'); zero != std::string_view::npos) {
    error_column = zero + 1;
    return Outcome::kMalformed;
  }
  TreeBuilder builder(*this);
  if (nlohmann::json::sax_parse(line.data(), line.data() + line.size(), &builder)) return Outcome::kParsed;
  if (error_column > line.size()) return Outcome::kUnfinished;
  const std::string_view rest = line.substr(std::max<std::size_t>(error_column, 1) - 1);
  const bool in_record = !nodes.empty();
  return in_record && (builder.overflowed() || spells_non_finite(rest)) ? Outcome::kNotFinite
                                                                        : Outcome::kMalformed;
}

}  // namespace thud::files
