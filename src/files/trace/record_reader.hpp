// Reads a record of a trace into the struct that its table describes.
#pragma once

#include <string>
#include <vector>

#include "command/defaults.hpp"
#include "files/trace/json_object.hpp"

namespace thud::files {

// The text and the lists of a struct last as long as this reader and the line that it read.
class RecordReader {
 public:
  explicit RecordReader(JsonObject& record) : record_(record) {}

  // Fields that a trace does not hold keep the values that they have in `arguments`.
  template <typename T>
  T read(T arguments = {}) {
    command::store_defaults(command::kLayout<T>, command::bytes_of(arguments), command::DefaultsOf::kTrace);
    read_fields(record_, command::kLayout<T>.fields, command::bytes_of(arguments));
    return arguments;
  }

 private:
  // These return whether the trace gave any value.
  bool read_fields(JsonObject& json, std::span<const command::Field> fields, std::byte* object);
  bool read_field(JsonObject& json, const command::Field& field, std::byte* object);

  void read_value(JsonObject& json, JsonNode& node, const command::Field& field, std::byte* at);
  void read_items(JsonObject& json, JsonNode& list, const command::Field& field, std::byte* object);
  void read_map(JsonObject& json, JsonNode& map, const command::Field& field, std::byte* object);

  // Makes room for the items of an array or a list, sets its pointer, count and stride, and returns the
  // first.
  std::byte* place_items(JsonObject& json, const command::Field& field, std::size_t count, std::byte* object);

  JsonObject& record_;
  std::vector<std::vector<std::byte>> lists_;
};

// The engine's messages start with the C name of a field, such as "ground_velocity.y". This gives the same
// message with the trace's name, such as "ground.velocity[1]".
std::string with_trace_names(const command::Layout& layout, const std::string& message);

}  // namespace thud::files
