// The members of one JSON object, read as the API's types. Each mistake throws a FileError that names the
// member as the trace spells it.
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

// The result is infinite if a float cannot hold the number.
float to_float(double number);

class JsonObject {
 public:
  // `parent` is the object that holds this one, for messages. A null `object` has no members.
  JsonObject(JsonLine& line, JsonNode* object, const JsonObject* parent = nullptr)
      : line_(line), object_(object), parent_(parent) {}

  // The member of this name in any letter case, or null if it is left out or is JSON's null.
  JsonNode* find(std::string_view name);
  JsonNode& require(std::string_view name);

  // Refuses any member that was not asked for, since it is most likely a typing mistake.
  void finish() const;

  // All the members, for an object whose keys are data.
  std::vector<JsonNode*> members();
  std::string_view key_of(const JsonNode& member) const { return line_.key_of(member); }

  // ---- The value of a member, or of an item of a member's list ----

  bool flag(const JsonNode& node) const;
  double number(const JsonNode& node) const;
  std::int32_t int32(const JsonNode& node) const;
  std::uint32_t uint32(const JsonNode& node) const;
  std::uint64_t uint64(const JsonNode& node) const;
  const char* text(const JsonNode& node) const;
  thud_pos position(const JsonNode& node) const;
  std::span<const double> numbers(const JsonNode& node) const;
  JsonObject object(JsonNode* node);

  // A number that overflows a float throws with THUD_ERROR_NOT_FINITE, which drops only its record.
  float float32(const JsonNode& node) const;
  thud_vec vector(const JsonNode& node) const;

  // The place of the node's text, in any letter case, within a list such as "upright, crouch, sneak".
  std::int32_t choice(const JsonNode& node, std::string_view words) const;

  // The items of a list that holds no bare numbers. For messages, each takes the list's key.
  std::vector<JsonNode*> items(JsonNode& list) const;

  [[noreturn]] void fail(std::string_view name, const std::string& problem) const;
  [[noreturn]] void fail_type(const JsonNode& node, const std::string& wanted) const;

 private:
  static constexpr std::size_t kMaxMembers = 64;

  std::string path(std::string_view name) const;
  float checked_float(const JsonNode& node, double value, std::string_view suffix) const;

  JsonLine& line_;
  JsonNode* object_;
  const JsonObject* parent_;
  std::array<std::string_view, kMaxMembers> asked_;  // The names that the record may have, for messages.
  std::size_t asked_count_ = 0;
};

}  // namespace thud::files
