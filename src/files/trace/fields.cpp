#include "files/trace/fields.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "files/boundary.hpp"

namespace thud::files {
namespace {

using NodeType = JsonNode::Type;

bool is_whole_between(double number, double lowest, double highest) {
  return number >= lowest && number <= highest && number == std::floor(number);
}

std::string listed(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) list.append(list.empty() ? "" : ", ").append(word);
  return list;
}

}  // namespace

bool equal_in_any_case(std::string_view text, std::string_view lower) {
  return std::equal(text.begin(), text.end(), lower.begin(), lower.end(),
                    [](char a, char b) { return a == b || (a >= 'A' && a <= 'Z' && a - 'A' + 'a' == b); });
}

float to_float(double number) {
  constexpr double kRoundsToInfinity = 0x1.ffffffp127;
  return std::abs(number) < kRoundsToInfinity ? static_cast<float>(number)
                                              : std::numeric_limits<float>::infinity();
}

std::int32_t Fields::choice(std::string_view name, std::span<const std::string_view> words,
                            std::int32_t standard) {
  const char* text = nullptr;
  if (!read(name, text)) return standard;
  const std::string_view given = text;
  const auto found = std::find_if(words.begin(), words.end(),
                                  [&](std::string_view word) { return equal_in_any_case(given, word); });
  if (found == words.end()) {
    fail(name,
         "is \"" + std::string(given.substr(0, 80)) + "\", which is unknown; use one of " + listed(words));
  }
  return static_cast<std::int32_t>(found - words.begin());
}

Fields Fields::object(std::string_view name) {
  JsonNode* node = find(name);
  return node != nullptr ? object(*node) : Fields(line_, nullptr, this);
}

Fields Fields::object(JsonNode& member) {
  if (member.type != NodeType::kObject) fail_type(member, "an object in { }");
  return {line_, &member, this};
}

std::vector<JsonNode*> Fields::members() {
  std::vector<JsonNode*> found;
  if (object_ == nullptr) return found;
  for (JsonNode* node = object_ + 1; node < object_ + object_->span; node += node->span)
    found.push_back(node);
  return found;
}

void Fields::finish() const {
  if (object_ == nullptr) return;
  for (const JsonNode* node = object_ + 1; node < object_ + object_->span; node += node->span) {
    if (node->read) continue;
    const std::span known(asked_.data(), asked_count_);
    if (std::find(known.begin(), known.end(), key_of(*node)) != known.end()) {
      fail(key_of(*node), "is given twice; remove one");
    }
    fail(key_of(*node).substr(0, 80), "is not a field of this record; use one of " + listed(known));
  }
}

void Fields::fail(std::string_view name, const std::string& problem) const {
  throw FileError('"' + path(name) + "\" " + problem);
}

void Fields::fail_missing(std::string_view name) const { fail(name, "is missing; add it"); }

void Fields::fail_type(const JsonNode& node, const std::string& wanted) const {
  fail(key_of(node), "has the wrong type or size; write " + wanted);
}

JsonNode* Fields::find(std::string_view name) {
  asked_.at(asked_count_++) = name;
  if (object_ == nullptr) return nullptr;
  for (JsonNode* node = object_ + 1; node < object_ + object_->span; node += node->span) {
    if (node->read || !equal_in_any_case(key_of(*node), name)) continue;
    node->read = true;
    return node->type == NodeType::kNull ? nullptr : node;
  }
  return nullptr;
}

std::string Fields::path(std::string_view name) const {
  if (parent_ == nullptr || object_ == nullptr) return std::string(name);
  return parent_->path(key_of(*object_)) + '.' + std::string(name);
}

std::span<const double> Fields::numbers(const JsonNode& node, std::size_t count) const {
  if (node.type != NodeType::kList || node.span != 1 || node.count != count) {
    fail_type(node, count == 3 ? "three numbers, such as [1, 0, 2]" : "two numbers, such as [4, 8]");
  }
  return line_.numbers_of(node);
}

void Fields::whole_numbers(const JsonNode& node, std::span<std::uint32_t> values) const {
  const std::span given = numbers(node, values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_whole_between(given[i], 0, UINT32_MAX)) fail_type(node, "whole numbers from 0 to 4294967295");
    values[i] = static_cast<std::uint32_t>(given[i]);
  }
}

void Fields::convert(const JsonNode& node, bool& value) const {
  if (node.type != NodeType::kFlag) fail_type(node, "true or false");
  value = node.number != 0;
}

void Fields::convert(const JsonNode& node, double& value) const {
  if (node.type != NodeType::kNumber) fail_type(node, "a number");
  value = node.number;
}

void Fields::convert(const JsonNode& node, float& value) const {
  double number = 0;
  convert(node, number);
  value = to_float(number);
}

void Fields::convert(const JsonNode& node, std::uint64_t& value) const {
  constexpr double kLargestExact = 0x1p53;  // past it, a number with a point or an exponent has lost digits
  if (node.type != NodeType::kNumber || !(node.exact || is_whole_between(node.number, 0, kLargestExact))) {
    fail_type(node, "a whole number from 0 to 18446744073709551615, in digits");
  }
  value = node.exact ? node.whole : static_cast<std::uint64_t>(node.number);
}

void Fields::convert(const JsonNode& node, std::uint32_t& value) const {
  if (node.type != NodeType::kNumber || !is_whole_between(node.number, 0, UINT32_MAX)) {
    fail_type(node, "a whole number from 0 to 4294967295");
  }
  value = static_cast<std::uint32_t>(node.number);
}

void Fields::convert(const JsonNode& node, std::int32_t& value) const {
  if (node.type != NodeType::kNumber || !is_whole_between(node.number, INT32_MIN, INT32_MAX)) {
    fail_type(node, "a whole number that fits 32 bits");
  }
  value = static_cast<std::int32_t>(node.number);
}

void Fields::convert(const JsonNode& node, const char*& value) const {
  if (node.type != NodeType::kText) fail_type(node, "text in quotes");
  value = line_.text_of(node);
}

void Fields::convert(const JsonNode& node, thud_pos& value) const {
  const std::span given = numbers(node, 3);
  value = {given[0], given[1], given[2]};
}

void Fields::convert(const JsonNode& node, thud_vec& value) const {
  const std::span given = numbers(node, 3);
  value = {to_float(given[0]), to_float(given[1]), to_float(given[2])};
}

void Fields::convert(const JsonNode& node, std::array<double, 2>& value) const {
  const std::span given = numbers(node, 2);
  value = {given[0], given[1]};
}

void Fields::convert(const JsonNode& node, std::span<const double>& value) const {
  if (node.type != NodeType::kList || node.span != 1) fail_type(node, "one flat list of numbers");
  value = line_.numbers_of(node);
}

void Fields::convert(const JsonNode& node, std::vector<const char*>& value) const {
  if (node.type != NodeType::kList || node.count != 0) fail_type(node, "a list of names in quotes");
  for (const JsonNode& item : std::span(&node + 1, node.span - 1)) {
    if (item.type != NodeType::kText) fail_type(node, "a list of names in quotes");
    value.push_back(line_.text_of(item));
  }
}

}  // namespace thud::files
