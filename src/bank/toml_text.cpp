// toml++ 3.3 asserts on some typos, and with NDEBUG assumes that they cannot happen.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#define TOML_ENABLE_WINDOWS_COMPAT 0
#define TOML_MAX_NESTED_VALUES 16
// A game may link its own toml++, built another way.
#define toml thud_toml

#include "bank/toml_text.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "thud/bank.h"

namespace thud::bank {
namespace {

constexpr std::size_t kMaxLineBytes = 1U << 16;
constexpr std::ptrdiff_t kMaxDotsInLine = 1024;  // toml++ recurses for each part of a key
constexpr int kMaxDepth = 24;

void refuse(Report& report, std::uint32_t line, std::string text) {
  report.add({.line = line, .text = std::move(text)});
}

bool within_limits(std::string_view text, Report& report) {
  if (text.size() > THUD_MAX_BANK_TEXT) {
    refuse(report, 1, "the bank is larger than the limit of 8 MB; check that this is the right file");
  } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    refuse(report, 1, "the file is UTF-16; save it as UTF-8");
  }
  for (std::uint32_t number = 1; !text.empty() && !report.failed(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.size() > kMaxLineBytes || std::ranges::count(line, '.') > kMaxDotsInLine) {
      refuse(report, number, "the line is past the limit of 65536 bytes or 1024 dots; split it up");
    }
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return !report.failed();
}

void convert(const toml::node& from, Node& to, int depth, Report& report) {
  if (from.source().begin.line != 0) to.line = from.source().begin.line;
  const auto child = [&](std::string_view key) -> Node& {
    return to.children.emplace_back(Node{.built_in = to.built_in, .line = to.line, .key = std::string(key)});
  };
  if (depth > kMaxDepth) {
    report.error(to, "tables nest deeper than the limit of 24; flatten them");
    to.type = Node::Type::kFaulty;
  } else if (const toml::table* table = from.as_table()) {
    for (const auto& [key, value] : *table) convert(value, child(key.str()), depth + 1, report);
    std::ranges::stable_sort(to.children, {}, &Node::line);
  } else if (const toml::array* array = from.as_array()) {
    to.type = Node::Type::kArray;
    for (const toml::node& item : *array) convert(item, child(to.key), depth + 1, report);
  } else if (const auto* text = from.as_string()) {
    to.type = Node::Type::kText;
    to.text = text->get();
  } else if (const auto* flag = from.as_boolean()) {
    to.type = Node::Type::kFlag;
    to.flag = flag->get();
  } else if (from.is_number()) {
    to.type = Node::Type::kNumber;
    to.number =
        from.is_integer() ? static_cast<double>(from.as_integer()->get()) : from.as_floating_point()->get();
  } else {
    to.type = Node::Type::kDate;
  }
}

}  // namespace

Node parse_toml(std::string_view text, bool built_in, Report& report) {
  Node root{.built_in = built_in, .line = 1};
  if (!within_limits(text, report)) return root;
  const toml::parse_result parsed = toml::parse(text);
  if (parsed) {
    convert(parsed.table(), root, 0, report);
    return root;
  }
  const std::string problem(parsed.error().description());
  const char* cure = "correct the TOML";
  if (problem.find("escape") != std::string::npos || problem.find("hex digit") != std::string::npos) {
    cure = "in a path, use forward slashes or 'single quotes'";
  } else if (problem.find("utf-8") != std::string::npos) {
    cure = "save the file as UTF-8";
  }
  refuse(report, parsed.error().source().begin.line, problem + "; " + cure);
  return root;
}

}  // namespace thud::bank
