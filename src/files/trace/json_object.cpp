#include "files/trace/json_object.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>

#include "command/field.hpp"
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

JsonNode* JsonObject::find(std::string_view name) {
  asked_.at(asked_count_++) = name;
  if (object_ == nullptr) return nullptr;
  for (JsonNode* node = object_ + 1; node < object_ + object_->span; node += node->span) {
    if (node->read || !equal_in_any_case(key_of(*node), name)) continue;
    node->read = true;
    return node->type == NodeType::kNull ? nullptr : node;
  }
  return nullptr;
}

JsonNode& JsonObject::require(std::string_view name) {
  JsonNode* const node = find(name);
  if (node == nullptr) fail(name, "is missing; add it");
  return *node;
}

void JsonObject::finish() const {
  if (object_ == nullptr) return;
  for (const JsonNode* node = object_ + 1; node < object_ + object_->span; node += node->span) {
    if (node->read) continue;
    const std::span known(asked_.data(), asked_count_);
    const auto is_its_name = [&](std::string_view name) { return equal_in_any_case(key_of(*node), name); };
    if (std::ranges::any_of(known, is_its_name)) fail(key_of(*node), "is given twice; remove one");
    fail(key_of(*node), "is not a field of this record; use one of " + listed(known));
  }
}

std::vector<JsonNode*> JsonObject::members() {
  std::vector<JsonNode*> found;
  if (object_ == nullptr) return found;
  for (JsonNode* node = object_ + 1; node < object_ + object_->span; node += node->span)
    found.push_back(node);
  return found;
}

bool JsonObject::flag(const JsonNode& node) const {
  if (node.type != NodeType::kFlag) fail_type(node, "true or false");
  return node.number != 0;
}

double JsonObject::number(const JsonNode& node) const {
  if (node.type != NodeType::kNumber) fail_type(node, "a number");
  return node.number;
}

std::int32_t JsonObject::int32(const JsonNode& node) const {
  if (node.type != NodeType::kNumber || !is_whole_between(node.number, INT32_MIN, INT32_MAX)) {
    fail_type(node, "a whole number that fits 32 bits");
  }
  return static_cast<std::int32_t>(node.number);
}

std::uint32_t JsonObject::uint32(const JsonNode& node) const {
  if (node.type != NodeType::kNumber || !is_whole_between(node.number, 0, UINT32_MAX)) {
    fail_type(node, "a whole number from 0 to 4294967295");
  }
  return static_cast<std::uint32_t>(node.number);
}

std::uint64_t JsonObject::uint64(const JsonNode& node) const {
  // Beyond this, a number that was written with a point or an exponent has lost digits.
  constexpr double kLargestExact = 0x1p53;
  if (node.type != NodeType::kNumber || !(node.exact || is_whole_between(node.number, 0, kLargestExact))) {
    fail_type(node, "a whole number from 0 to 18446744073709551615, in digits");
  }
  return node.exact ? node.whole : static_cast<std::uint64_t>(node.number);
}

const char* JsonObject::text(const JsonNode& node) const {
  if (node.type != NodeType::kText) fail_type(node, "text in quotes");
  return line_.text_of(node);
}

thud_pos JsonObject::position(const JsonNode& node) const {
  if (node.type != NodeType::kList || node.span != 1 || node.count != 3) {
    fail_type(node, "three numbers, such as [1, 0, 2]");
  }
  const std::span given = line_.numbers_of(node);
  return {given[0], given[1], given[2]};
}

std::span<const double> JsonObject::numbers(const JsonNode& node) const {
  if (node.type != NodeType::kList || node.span != 1) fail_type(node, "one flat list of numbers");
  return line_.numbers_of(node);
}

JsonObject JsonObject::object(JsonNode* node) {
  if (node != nullptr && node->type != NodeType::kObject) fail_type(*node, "an object in { }");
  return {line_, node, this};
}

float JsonObject::float32(const JsonNode& node) const { return checked_float(node, number(node), ""); }

thud_vec JsonObject::vector(const JsonNode& node) const {
  const thud_pos given = position(node);
  return {checked_float(node, given.x, "[0]"), checked_float(node, given.y, "[1]"),
          checked_float(node, given.z, "[2]")};
}

// The engine would refuse the number too, but it would see only "inf", and not what the trace says.
float JsonObject::checked_float(const JsonNode& node, double value, std::string_view suffix) const {
  const float rounded = to_float(value);
  if (std::isfinite(rounded)) return rounded;
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.10g", value);
  throw FileError('"' + path(key_of(node)).append(suffix) + "\" is " + digits.data() +
                      ", which is not finite as a float; look for the overflow in the game",
                  THUD_ERROR_NOT_FINITE);
}

std::int32_t JsonObject::choice(const JsonNode& node, std::string_view words) const {
  const std::string_view given = text(node);
  std::string_view rest = words;
  for (std::int32_t index = 0; !rest.empty(); ++index) {
    if (equal_in_any_case(given, command::take_word(rest))) return index;
  }
  fail(key_of(node), "is \"" + shortened(given) + "\", which is unknown; use one of " + std::string(words));
}

std::vector<JsonNode*> JsonObject::items(JsonNode& list) const {
  if (list.type != NodeType::kList || list.count != 0) fail_type(list, "a list in [ ], with no bare numbers");
  std::vector<JsonNode*> found;
  for (JsonNode* node = &list + 1; node < &list + list.span; node += node->span) {
    node->key = list.key;
    node->key_length = list.key_length;
    found.push_back(node);
  }
  return found;
}

void JsonObject::fail(std::string_view name, const std::string& problem) const {
  throw FileError('"' + path(name) + "\" " + problem);
}

void JsonObject::fail_type(const JsonNode& node, const std::string& wanted) const {
  fail(key_of(node), "has the wrong type or size; write " + wanted);
}

std::string JsonObject::path(std::string_view name) const {
  if (parent_ == nullptr || object_ == nullptr) return shortened(name);
  return parent_->path(key_of(*object_)) + '.' + shortened(name);
}

}  // namespace thud::files
