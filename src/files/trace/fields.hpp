// The fields of one JSON object, as the API's types. Each mistake throws a FileError that names the field.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/trace/json.hpp"
#include "thud/types.h"

namespace thud::files {

bool equal_in_any_case(std::string_view text, std::string_view lower);

// Infinite where a float cannot hold it, for the engine to refuse.
float to_float(double number);

class Fields {
 public:
  // `parent` is the object that holds this one, for messages. A null `object` has no fields.
  Fields(JsonLine& line, JsonNode* object, const Fields* parent = nullptr)
      : line_(line), object_(object), parent_(parent) {}

  // False, with `value` as it was, if the field is left out or null.
  template <typename T>
  bool read(std::string_view name, T& value) {
    JsonNode* node = find(name);
    if (node != nullptr) convert(*node, value);
    return node != nullptr;
  }

  template <typename T>
  T require(std::string_view name) {
    T value{};
    if (!read(name, value)) fail_missing(name);
    return value;
  }

  template <typename T>
  T value_or(std::string_view name, T value) {
    read(name, value);
    return value;
  }

  // Which of `words` it is, in any letter case.
  std::int32_t choice(std::string_view name, std::span<const std::string_view> words, std::int32_t standard);

  Fields object(std::string_view name);
  Fields object(JsonNode& member);

  // For an object whose keys are data.
  std::vector<JsonNode*> members();
  std::string_view key_of(const JsonNode& member) const { return line_.key_of(member); }
  const char* text_of(const JsonNode& member) const { return line_.text_of(member); }

  // Refuses any field that was not asked for.
  void finish() const;

  [[noreturn]] void fail(std::string_view name, const std::string& problem) const;
  [[noreturn]] void fail_missing(std::string_view name) const;

 private:
  JsonNode* find(std::string_view name);
  std::string path(std::string_view name) const;
  [[noreturn]] void fail_type(const JsonNode& node, const std::string& wanted) const;
  std::span<const double> numbers(const JsonNode& node, std::size_t count) const;
  void whole_numbers(const JsonNode& node, std::span<std::uint32_t> values) const;

  void convert(const JsonNode& node, bool& value) const;
  void convert(const JsonNode& node, double& value) const;
  void convert(const JsonNode& node, float& value) const;
  void convert(const JsonNode& node, std::uint64_t& value) const;
  void convert(const JsonNode& node, std::uint32_t& value) const;
  void convert(const JsonNode& node, std::int32_t& value) const;
  void convert(const JsonNode& node, const char*& value) const;
  void convert(const JsonNode& node, thud_pos& value) const;
  void convert(const JsonNode& node, thud_vec& value) const;
  void convert(const JsonNode& node, std::array<double, 2>& value) const;
  void convert(const JsonNode& node, std::span<const double>& value) const;
  void convert(const JsonNode& node, std::vector<const char*>& value) const;
  template <std::size_t Count>
  void convert(const JsonNode& node, std::array<std::uint32_t, Count>& value) const {
    whole_numbers(node, value);
  }

  JsonLine& line_;
  JsonNode* object_;
  const Fields* parent_;
  std::array<std::string_view, 20> asked_;
  std::size_t asked_count_ = 0;
};

}  // namespace thud::files
