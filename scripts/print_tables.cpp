// Prints the tables of src/command/tables/ as JSON. scripts/tables.py compiles and runs it, with THUD_STRUCTS
// defined as every struct of the public headers. Sizes and offsets are those of the platform that it runs on.
#include <cstdio>
#include <set>
#include <string>

#include "command/tables/all.hpp"
#include "thud/thud.h"
#include "thud/traces.h"

namespace {

using namespace thud::command;

constexpr std::array kTypes{"bool",   "int32", "uint32",   "uint64", "float",  "double", "choice",
                            "switch", "text",  "position", "vector", "struct", "pointer"};
constexpr std::array kShapes{"single", "array", "list"};
constexpr std::array kTracings{"unless_default", "always", "required", "implied", "by_hand", "never"};

// No text in a table needs an escape.
std::string quoted(std::string_view text) { return '"' + std::string(text) + '"'; }

std::string number(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.15g", value);
  return digits.data();
}

std::string flag(bool on) { return on ? "true" : "false"; }

std::string json_of(Limits limits) {
  const auto bound = [](double value) {
    return value > -kLargestFloat && value < kLargestFloat ? number(value) : "null";
  };
  return '[' + bound(limits.lowest) + ", " + bound(limits.highest) + ']';
}

std::string json_of(const Field& field, const Value& value) {
  const auto [x, y, z] = value.numbers;
  if (field.shape == Shape::kList || field.type == Type::kStruct || field.type == Type::kPointer)
    return "null";
  if (field.type == Type::kText) return value.text != nullptr ? quoted(value.text) : "null";
  if (field.type == Type::kBool) return flag(value.whole != 0);
  if (field.type == Type::kUint64) return std::to_string(value.whole);
  if (field.type != Type::kPosition && field.type != Type::kVector) return number(x);
  return '[' + number(x) + ", " + number(y) + ", " + number(z) + ']';
}

std::string json_of(const Field& field) {
  std::string text;
  const auto add = [&](const char* key, const std::string& value) {
    text += (text.empty() ? "{" : ", ") + quoted(key) + ": " + value;
  };
  add("name", quoted(field.name));
  add("type", quoted(kTypes.at(static_cast<std::size_t>(field.type))));
  add("struct", quoted(field.members != nullptr ? field.members->name : ""));
  add("shape", quoted(kShapes.at(static_cast<std::size_t>(field.shape))));
  add("offset", number(field.offset));
  add("item_size", number(field.item_size));
  add("length", number(field.length));
  add("default", json_of(field, field.initial));
  add("trace_default", json_of(field, field.trace_default()));
  add("limits", json_of(field.limits));
  add("clamp", json_of(field.clamp));
  add("words", quoted(field.words));
  add("may_be_null", flag(field.may_be_null));
  add("flag", quoted(field.flag.name));
  add("count", quoted(field.count.name));
  add("stride", quoted(field.stride.name));
  add("trace_group", quoted(field.trace_group));
  add("trace_name", quoted(field.trace_name));
  add("tracing", quoted(kTracings.at(static_cast<std::size_t>(field.tracing))));
  add("is_map", flag(field.is_map));
  return text + '}';
}

// Each line of the output is one struct or one command.
void print_struct(const Layout& layout) {
  static std::set<const Layout*> printed;
  if (!printed.insert(&layout).second) return;
  std::string fields;
  for (const Field& field : layout.fields) {
    if (field.members != nullptr) print_struct(*field.members);
    fields += (fields.empty() ? "" : ", ") + json_of(field);
  }
  std::printf("{\"name\": \"%s\", \"size\": %u, \"fields\": [%s]}\n", layout.name, layout.size,
              fields.c_str());
}

template <typename T>
void print_if_described() {
  if constexpr (IsDescribed<T>) print_struct(kLayout<T>);
}

template <typename... Structs>
void print_structs() {
  (print_if_described<Structs>(), ...);
}

}  // namespace

int main() {
  print_structs<THUD_STRUCTS>();
  const auto print_command =
      []<typename Arguments, auto Function>(const Command<Arguments, Function>& command) {
        print_struct(kLayout<Arguments>);
        std::printf("{\"op\": \"%s\", \"source\": \"%s\", \"arguments\": \"%s\"}\n", command.op,
                    command.source, kLayout<Arguments>.name);
      };
  for_each_in(kPlayerCommands, print_command);
  for_each_command(print_command);
}
