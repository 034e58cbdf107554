#include "files/trace/record_reader.hpp"

#include <algorithm>
#include <charconv>

#include "thud/world.h"

namespace thud::files {
namespace {

using command::Field;
using command::Shape;
using command::store;
using command::Type;

bool is_number(Type type) {
  return type == Type::kInt32 || type == Type::kUint32 || type == Type::kFloat || type == Type::kDouble;
}

// `c_path` is such as "a.velocity.y" or "parts[2].tag". What the table does not know is left as it is.
std::string trace_path(const command::Layout& layout, std::string_view c_path) {
  const std::string_view name = c_path.substr(0, c_path.find_first_of(".["));
  const auto field = std::ranges::find_if(layout.fields, [&](const Field& row) { return row.name == name; });
  if (field == layout.fields.end() || field->tracing == command::Tracing::kNever) return std::string(c_path);

  const std::size_t dot = std::min(c_path.find('.'), c_path.size());
  const std::string_view index = c_path.substr(name.size(), dot - name.size());
  const std::string_view member = c_path.substr(std::min(dot + 1, c_path.size()));
  std::string path(field->trace_group);
  path.append(path.empty() ? "" : ".").append(field->trace_name).append(index);
  if (member.empty()) return path;
  if (field->type == Type::kStruct) {
    return path.append(path.empty() ? "" : ".").append(trace_path(*field->members, member));
  }
  return path + '[' + static_cast<char>('0' + (member.front() - 'x')) + ']';
}

}  // namespace

bool RecordReader::read_fields(JsonObject& json, std::span<const Field> fields, std::byte* object) {
  bool any_given = false;
  for (const Field& field : fields) {
    if (!field.is_traced()) continue;
    if (field.trace_group.empty()) {
      any_given |= read_field(json, field, object);
      continue;
    }
    // The rows of a group need not be neighbours. The first brings the others with it.
    const auto goes_with_it = [&](const Field& other) {
      return other.is_traced() && other.trace_group == field.trace_group;
    };
    if (&*std::ranges::find_if(fields, goes_with_it) != &field) continue;
    JsonObject group = json.object(json.find(field.trace_group));
    for (const Field& member : fields) {
      if (goes_with_it(member)) any_given |= read_field(group, member, object);
    }
    group.finish();
  }
  return any_given;
}

bool RecordReader::read_field(JsonObject& json, const Field& field, std::byte* object) {
  bool given = false;
  if (field.is_flattened()) {
    given = read_fields(json, field.members->fields, object + field.offset);
  } else if (JsonNode* const node = field.tracing == command::Tracing::kRequired
                                        ? &json.require(field.trace_name)
                                        : json.find(field.trace_name)) {
    given = true;
    if (field.shape == Shape::kSingle) {
      read_value(json, *node, field, object + field.offset);
    } else if (field.is_map) {
      read_map(json, *node, field, object);
    } else {
      read_items(json, *node, field, object);
    }
  }
  if (field.flag && given) store(object + field.flag.offset, true);
  return given;
}

void RecordReader::read_value(JsonObject& json, JsonNode& node, const Field& field, std::byte* at) {
  switch (field.type) {
    case Type::kBool:
      return store(at, json.flag(node));
    case Type::kInt32:
      return store(at, json.int32(node));
    case Type::kUint32:
      return store(at, json.uint32(node));
    case Type::kUint64:
      return store(at, json.uint64(node));
    case Type::kFloat:
      return store(at, json.float32(node));
    case Type::kDouble:
      return store(at, json.number(node));
    case Type::kChoice:
      return store(at, json.choice(node, field.words));
    case Type::kSwitch:
      return store<thud_switch>(at, json.flag(node) ? THUD_SWITCH_ON : THUD_SWITCH_OFF);
    case Type::kText:
      return store(at, json.text(node));
    case Type::kPosition:
      return store(at, json.position(node));
    case Type::kVector:
      return store(at, json.vector(node));
    case Type::kStruct: {
      JsonObject members = json.object(&node);
      read_fields(members, field.members->fields, at);
      return members.finish();
    }
    case Type::kPointer:
      return;
  }
}

std::byte* RecordReader::place_items(JsonObject& json, const Field& field, std::size_t count,
                                     std::byte* object) {
  if (field.count) store(object + field.count.offset, static_cast<std::uint32_t>(count));
  if (field.stride) store(object + field.stride.offset, field.item_size);
  if (field.shape == Shape::kArray) {
    if (field.count ? count <= field.length : count == field.length) return object + field.offset;
    json.fail(field.trace_name, "has " + std::to_string(count) + " items; write " +
                                    (field.count ? "at most " : "") + std::to_string(field.length));
  }
  std::byte* const first = lists_.emplace_back(count * field.item_size).data();
  for (std::size_t index = 0; field.type == Type::kStruct && index < count; ++index) {
    store_defaults(*field.members, first + index * field.item_size, command::DefaultsOf::kTrace);
  }
  store(object + field.offset, first);
  return first;
}

void RecordReader::read_items(JsonObject& json, JsonNode& list, const Field& field, std::byte* object) {
  if (is_number(field.type)) {
    // The numbers of a list have no nodes of their own, so one node stands for each in turn.
    const std::span numbers = json.numbers(list);
    JsonNode item{.type = JsonNode::Type::kNumber, .key = list.key, .key_length = list.key_length};
    std::byte* at = place_items(json, field, numbers.size(), object);
    for (const double number : numbers) {
      item.number = number;
      read_value(json, item, field, at);
      at += field.item_size;
    }
    return;
  }
  const std::vector items = json.items(list);
  std::byte* at = place_items(json, field, items.size(), object);
  for (JsonNode* const item : items) {
    read_value(json, *item, field, at);
    at += field.item_size;
  }
}

void RecordReader::read_map(JsonObject& json, JsonNode& map, const Field& field, std::byte* object) {
  const std::span<const Field> columns = field.members->fields;
  JsonObject entries = json.object(&map);
  const std::vector members = entries.members();
  std::byte* item = place_items(json, field, members.size(), object);
  for (JsonNode* const member : members) {
    const std::string_view key = entries.key_of(*member);
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), number);
    if (error != std::errc() || end != key.data() + key.size()) {
      entries.fail(
          key, std::string("is not a ") + columns[0].name + R"('s number; write one such as {"3": "metal"})");
    }
    store(item + columns[0].offset, number);
    if (member->type == JsonNode::Type::kText) {
      read_value(entries, *member, columns[1], item + columns[1].offset);
    } else {
      JsonObject values = entries.object(member);
      read_fields(values, columns.subspan(1), item);
      values.finish();
    }
    item += field.item_size;
  }
}

std::string with_trace_names(const command::Layout& layout, const std::string& message) {
  const std::size_t closing_quote = message.find('"', 1);
  if (!message.starts_with('"') || closing_quote == std::string::npos) return message;
  const std::string_view c_path = std::string_view(message).substr(1, closing_quote - 1);
  return '"' + trace_path(layout, c_path) + message.substr(closing_quote);
}

}  // namespace thud::files
