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

const Node* Tables::value(std::string_view key) const {
  const Node* node = find(key);
  return node != nullptr && node->type != Node::Type::kFaulty && node->type != Node::Type::kTable ? node
                                                                                                  : nullptr;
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

}  // namespace thud::bank
