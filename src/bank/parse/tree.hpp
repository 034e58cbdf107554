// A bank's text as a tree that remembers its lines, and the messages about it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/names.hpp"
#include "base/range.hpp"
#include "thud/types.h"

namespace thud::bank {

// A table, an array or a value.
struct Node {
  // A faulty node has had its error reported. It still counts as written, so that it causes no second error,
  // but readers skip its value.
  enum class Type : std::uint8_t { kTable, kArray, kText, kNumber, kFlag, kDate, kFaulty };

  Type type = Type::kTable;
  bool built_in = false;  // it is from the built-in bank's text
  bool flag = false;
  std::uint32_t line = 0;
  double number = 0;
  std::string key;  // the items of an array have the array's key, for messages
  std::string text;
  std::vector<Node> children;  // in the file's order

  const Node* find(std::string_view name) const;
  const Node* find_table(Name name) const;  // for names that the designer chose, which ignore case
};

// Converts a checked value to the type of the variable that keeps it. A word becomes the enum value at the
// same place in its list, and a text becomes its hash when the variable is a Name.
template <typename Value>
void assign(Value& value, const Node& node) {
  if constexpr (std::is_same_v<Value, bool>) {
    value = node.flag;
  } else if constexpr (std::is_same_v<Value, Name>) {
    value = name_of(node.text);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = node.text;
  } else if constexpr (std::is_same_v<Value, Range>) {
    value = {static_cast<float>(node.children.front().number),
             static_cast<float>(node.children.back().number)};
  } else if constexpr (std::is_enum_v<Value>) {
    value = static_cast<Value>(static_cast<int>(node.number));
  } else {
    value = static_cast<Value>(node.number);
  }
}

template <typename Value>
void assign(std::optional<Value>& value, const Node& node) {
  assign(value.emplace(), node);
}

template <typename Value>
void assign(std::vector<Value>& values, const Node& node) {
  values.clear();
  for (const Node& item : node.children) assign(values.emplace_back(), item);
}

struct Message {
  std::uint32_t line = 0;
  bool built_in = false;
  thud_severity severity = THUD_SEVERITY_ERROR;
  std::string text;  // "what is wrong; what to do"

  bool operator<(const Message& other) const;
};

// Collects messages in line order. One that repeats, because many sounds inherit a key, is kept once.
class Report {
 public:
  void error(const Node& where, std::string text);
  void warn(const Node& where, std::string text);
  void add(Message message);

  bool failed() const { return errors_ > 0; }
  bool full() const;  // there are so many errors that no more are kept
  const std::set<Message>& messages() const { return messages_; }

 private:
  std::set<Message> messages_;
  std::size_t errors_ = 0;
};

// Checked tables that inherit from each other, nearest first. Each `read` takes the nearest table's value,
// and leaves `value` as it is when none has the key.
class Tables {
 public:
  Tables() = default;
  Tables(std::initializer_list<const Node*> tables);

  void append(const Node* table);  // anything but a table is skipped
  void append(const Tables& further);

  const Node* find(std::string_view key) const;
  const Node* value(std::string_view key) const;  // as find, but null for a table or a faulty value
  Tables inside(std::string_view key) const;      // the tables that these hold under `key`
  Tables named(Name name) const;                  // as inside, for a name that the designer chose

  // The tables that these hold, in the order written, and only the nearest of each name.
  std::vector<const Node*> entries() const;

  template <typename Value>
  bool read(std::string_view key, Value& value) const {
    const Node* node = this->value(key);
    if (node != nullptr) assign(value, *node);
    return node != nullptr;
  }

  bool empty() const { return tables_.empty(); }
  std::size_t size() const { return tables_.size(); }
  const Node& front() const { return *tables_.front(); }
  auto begin() const { return tables_.begin(); }
  auto end() const { return tables_.end(); }

 private:
  std::vector<const Node*> tables_;
};

}  // namespace thud::bank
