#include "bank/parse/tree.hpp"

#include <tuple>
#include <unordered_set>
#include <utility>

namespace thud::bank {
namespace {

constexpr std::size_t kMaxMessages = 500;  // of each severity

}  // namespace

const Node* Node::find(std::string_view name) const {
  for (const Node& child : children) {
    if (child.key == name) return &child;
  }
  return nullptr;
}

const Node* Node::find_table(Name name) const {
  for (const Node& child : children) {
    if (child.type == Type::kTable && name_of_path(child.key) == name) return &child;
  }
  return nullptr;
}

bool Message::operator<(const Message& other) const {
  return std::tie(built_in, line, severity, text) <
         std::tie(other.built_in, other.line, other.severity, other.text);
}

void Report::error(const Node& where, std::string text) {
  add({where.line, where.built_in, THUD_SEVERITY_ERROR, std::move(text)});
}

void Report::warn(const Node& where, std::string text) {
  add({where.line, where.built_in, THUD_SEVERITY_WARNING, std::move(text)});
}

void Report::add(Message message) {
  const bool is_error = message.severity == THUD_SEVERITY_ERROR;
  if ((is_error ? errors_ : messages_.size() - errors_) >= kMaxMessages) return;
  if (messages_.insert(std::move(message)).second && is_error) ++errors_;
}

bool Report::full() const { return errors_ >= kMaxMessages; }

Tables::Tables(std::initializer_list<const Node*> tables) {
  for (const Node* table : tables) append(table);
}

void Tables::append(const Node* table) {
  if (table != nullptr && table->type == Node::Type::kTable) tables_.push_back(table);
}

void Tables::append(const Tables& further) { tables_.insert(tables_.end(), further.begin(), further.end()); }

const Node* Tables::find(std::string_view key) const {
  for (const Node* table : tables_) {
    if (const Node* node = table->find(key)) return node;
  }
  return nullptr;
}

const Node* Tables::find(std::string_view key, Node::Type type) const {
  const Node* node = find(key);
  return node != nullptr && node->type == type ? node : nullptr;
}

Tables Tables::inside(std::string_view key) const {
  Tables result;
  for (const Node* table : tables_) result.append(table->find(key));
  return result;
}

Tables Tables::named(Name name) const {
  Tables result;
  for (const Node* table : tables_) result.append(table->find_table(name));
  return result;
}

std::vector<const Node*> Tables::entries() const {
  std::vector<const Node*> result;
  std::unordered_set<Name> seen;
  for (const Node* table : tables_) {
    for (const Node& child : table->children) {
      if (child.type == Node::Type::kTable && seen.insert(name_of_path(child.key)).second)
        result.push_back(&child);
    }
  }
  return result;
}

bool Tables::read(std::string_view key, float& value) const {
  const Node* node = find(key, Node::Type::kNumber);
  if (node != nullptr) value = static_cast<float>(node->number);
  return node != nullptr;
}

bool Tables::read(std::string_view key, int& value) const {
  const Node* node = find(key, Node::Type::kNumber);
  if (node != nullptr) value = static_cast<int>(node->number);
  return node != nullptr;
}

bool Tables::read(std::string_view key, std::uint32_t& value) const {
  const Node* node = find(key, Node::Type::kNumber);
  if (node != nullptr) value = static_cast<std::uint32_t>(node->number);
  return node != nullptr;
}

bool Tables::read(std::string_view key, bool& value) const {
  const Node* node = find(key, Node::Type::kFlag);
  if (node != nullptr) value = node->flag;
  return node != nullptr;
}

bool Tables::read(std::string_view key, std::string& value) const {
  const Node* node = find(key, Node::Type::kText);
  if (node != nullptr) value = node->text;
  return node != nullptr;
}

bool Tables::read(std::string_view key, Range& value) const {
  const Node* node = find(key, Node::Type::kArray);
  if (node == nullptr) return false;
  value = {static_cast<float>(node->children.front().number),
           static_cast<float>(node->children.back().number)};
  return true;
}

bool Tables::read(std::string_view key, std::vector<float>& value) const {
  const Node* node = find(key, Node::Type::kArray);
  if (node == nullptr) return false;
  value.clear();
  for (const Node& item : node->children) value.push_back(static_cast<float>(item.number));
  return true;
}

}  // namespace thud::bank
