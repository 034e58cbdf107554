// Checks a value against the description of its key.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <unordered_map>

#include "bank/parse/spelling.hpp"
#include "bank/schema/key_spec.hpp"
#include "base/names.hpp"

namespace thud::bank {
namespace {

using Type = Node::Type;

std::string shown(double number) {
  char text[32];
  std::snprintf(text, sizeof text, "%.10g", number);
  return text;
}

std::string bounds_of(const KeySpec& key) { return "from " + shown(key.min) + " to " + shown(key.max); }

bool is_within(const Node& node, const KeySpec& key) {
  return node.type == Type::kNumber && node.number >= key.min && node.number <= key.max;
}

bool is_name(std::string_view text) {
  return !text.empty() && text.size() <= kMaxNameBytes && text.find('\0') == std::string_view::npos;
}

void wrap_in_array(Node& node) {
  Node item = node;
  node.type = Type::kArray;
  node.children = {std::move(item)};
}

// Each of the check functions gives what is wrong with the node, or "" if nothing is.

std::string check_text(const Node& node) {
  if (node.type == Type::kText && node.text.find('\0') == std::string::npos) return "";
  return "is not plain text; write it in quotes";
}

std::string check_word(Node& node, const KeySpec& key) {
  const auto found = std::ranges::find(key.words, name_of(node.text), name_of);
  if (node.type != Type::kText)
    return "must be a word in quotes; " + suggestion("", {key.words.begin(), key.words.end()});
  if (found == key.words.end()) {
    return "cannot be " + in_quotes(node.text) + "; " +
           suggestion(node.text, {key.words.begin(), key.words.end()});
  }
  node.number = static_cast<double>(found - key.words.begin());
  return "";
}

std::string check_pair(Node& node, const KeySpec& key) {
  if (key.shape == Shape::kEnds && is_within(node, key)) {
    wrap_in_array(node);
    return "";
  }
  if (node.type != Type::kArray || node.children.size() != 2 || !is_within(node.children[0], key) ||
      !is_within(node.children[1], key)) {
    return "is not a pair of numbers " + bounds_of(key) + "; write it as [a, b]";
  }
  const double first = node.children[0].number;
  const double second = node.children[1].number;
  if (key.shape == Shape::kEnds || first <= second) return "";
  return "is a reversed range; write the lower number first: [" + shown(second) + ", " + shown(first) + "]";
}

std::string check_list(Node& node, const KeySpec& key, Report& report) {
  const bool is_one_table = node.type == Type::kTable && key.item->shape == Shape::kTableOrText;
  if (node.type == Type::kText || is_one_table) wrap_in_array(node);
  if (node.type != Type::kArray) return "is not a list; write it in [ ]";
  const auto count = static_cast<double>(node.children.size());
  if (count < key.min || count > key.max) {
    return "has " + shown(count) + " items, and its limits are " + bounds_of(key) + "; add or remove some";
  }
  for (Node& item : node.children) check(item, *key.item, report);
  if (std::ranges::count(node.children, Type::kFaulty, &Node::type) > 0) node.type = Type::kFaulty;
  return "";
}

void refuse_unknown(Node& child, Keys members, Report& report) {
  std::vector<std::string_view> names;
  for (const KeySpec& member : members) names.push_back(member.name);
  report.error(child, in_quotes(child.key) + " is not a known key here; " + suggestion(child.key, names));
  child.type = Type::kFaulty;
}

bool takes_table(const KeySpec& key) {
  return key.shape == Shape::kTable || key.shape == Shape::kTableOrFlag;
}

std::string check_table(Node& node, const KeySpec& key, Report& report) {
  if (key.shape == Shape::kTableOrFlag && node.type == Type::kFlag) return "";
  if (key.shape == Shape::kTableOrText && node.type != Type::kTable) return check_text(node);
  if (node.type != Type::kTable) return "must be a table; write it as a [heading] or in { }";
  if (key.max > 0 && static_cast<double>(node.children.size()) > key.max) {
    return "has more than the limit of " + shown(key.max) + " entries; remove some";
  }
  const Keys members = key.members != nullptr ? key.members() : Keys();
  std::unordered_map<Name, std::uint32_t> line_of_name;
  for (Node& child : node.children) {
    if (report.full()) child.type = Type::kFaulty;
    if (child.type == Type::kFaulty) continue;
    const auto member = std::ranges::find(members, std::string_view(child.key), &KeySpec::name);
    const bool fits_item = key.item != nullptr && (members.empty() || child.type == Type::kTable);
    if (member != members.end() && (takes_table(*member) || !fits_item)) {
      check(child, *member, report);
    } else if (!fits_item) {
      refuse_unknown(child, members, report);
    } else if (!is_name(child.key)) {
      report.error(child, "a name must be from 1 to 255 bytes long; rename it");
      child.type = Type::kFaulty;
    } else if (const auto [first, is_new] = line_of_name.emplace(name_of_path(child.key), child.line);
               !is_new) {
      report.error(child, in_quotes(child.key) + " is already on line " + std::to_string(first->second) +
                              ", since names ignore letter case; join the two or rename one");
      child.type = Type::kFaulty;
    } else {
      check(child, *key.item, report);
    }
  }
  return "";
}

std::string problem_with(Node& node, const KeySpec& key, Report& report) {
  switch (key.shape) {
    case Shape::kFlag:
      return node.type == Type::kFlag ? "" : "is not a switch; write true or false, without quotes";
    case Shape::kNumber:
      return is_within(node, key) ? "" : "is not a number " + bounds_of(key) + "; write one, without quotes";
    case Shape::kWhole:
      if (is_within(node, key) && node.number == std::floor(node.number)) return "";
      return "is not a whole number " + bounds_of(key) + "; write one, without quotes";
    case Shape::kText:
      return check_text(node);
    case Shape::kName:
      return node.type == Type::kText && is_name(node.text)
                 ? ""
                 : "is not a name of 1 to 255 bytes; write one in quotes";
    case Shape::kWord:
      return check_word(node, key);
    case Shape::kRange:
    case Shape::kEnds:
      return check_pair(node, key);
    case Shape::kList:
      return check_list(node, key, report);
    default:
      return check_table(node, key, report);
  }
}

}  // namespace

void check(Node& node, const KeySpec& key, Report& report) {
  if (node.type == Type::kFaulty) return;
  const std::string problem = problem_with(node, key, report);
  if (problem.empty()) return;
  report.error(node, in_quotes(node.key) + ' ' + problem);
  node.type = Type::kFaulty;
}

}  // namespace thud::bank
