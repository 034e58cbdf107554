#include "command/trace_writer.hpp"

#include <charconv>

#include "command/tables/engine.hpp"
#include "command/tables/surfaces.hpp"
#include "command/tables/world.hpp"

namespace thud::command {
namespace {

// A larger view of the game's memory is not written out. The cells that were read are enough to replay it.
constexpr std::uint64_t kMaxSnapshotElements = 1U << 18;

void write_fields(JsonWriter& out, std::span<const Field> fields, const std::byte* object, bool every_field);

// The comparison is bit for bit, so that -0 is not taken for 0.
bool has_trace_default(const Field& field, const std::byte* at) {
  std::array<std::byte, sizeof(thud_pos)> standard{};
  store_value(field.type, field.trace_default(), standard.data());
  return std::memcmp(at, standard.data(), field.item_size) == 0;
}

bool is_written(const Field& field, const std::byte* object, bool every_field) {
  if (!field.is_traced()) return false;
  if (field.flag) return load<bool>(object + field.flag.offset);
  if (field.tracing != Tracing::kUnlessDefault) return true;
  if (field.shape != Shape::kSingle) return Items(field, object).count > 0;
  if (field.type == Type::kSwitch) return load<thud_switch>(object + field.offset) != THUD_SWITCH_AUTO;
  return every_field || field.type == Type::kStruct || !has_trace_default(field, object + field.offset);
}

void write_word(JsonWriter& out, std::string_view words, std::int32_t index) {
  for (; index > 0; --index) take_word(words);
  out.text(take_word(words));
}

void write_value(JsonWriter& out, const Field& field, const std::byte* at) {
  switch (field.type) {
    case Type::kBool:
      return out.value(load<bool>(at));
    case Type::kInt32:
      return out.value(load<std::int32_t>(at));
    case Type::kUint32:
      return out.value(load<std::uint32_t>(at));
    case Type::kUint64:
      return out.value(load<std::uint64_t>(at));
    case Type::kFloat:
      return out.value(load<float>(at));
    case Type::kDouble:
      return out.value(load<double>(at));
    case Type::kChoice:
      return write_word(out, field.words, load<std::int32_t>(at));
    case Type::kSwitch:
      return out.value(load<thud_switch>(at) == THUD_SWITCH_ON);
    case Type::kText:
      return out.text(load<const char*>(at) != nullptr ? load<const char*>(at) : "");
    case Type::kPosition:
      return out.value(load<thud_pos>(at));
    case Type::kVector:
      return out.value(load<thud_vec>(at));
    case Type::kStruct:
      out.open('{');
      write_fields(out, field.members->fields, at, false);
      return out.close('}');
    case Type::kPointer:
      return;
  }
}

void write_map_entry(JsonWriter& out, const Layout& layout, const std::byte* item) {
  std::array<char, 16> digits{};
  const auto number = load<std::uint32_t>(item + layout.fields.front().offset);
  out.key({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  out.open('{');
  write_fields(out, layout.fields.subspan(1), item, false);
  out.close('}');
}

void write_items(JsonWriter& out, const Field& field, const Items& items) {
  std::array<std::byte, kMaxItemBytes> whole;
  out.open(field.is_map ? '{' : '[');
  for (std::uint32_t index = 0; index < items.count; ++index) {
    const std::byte* item = items[index];
    if (field.type == Type::kStruct && field.shape == Shape::kList) {
      complete_item(*field.members, item, items.stride, whole.data());
      item = whole.data();
    }
    if (field.is_map) {
      write_map_entry(out, *field.members, item);
    } else {
      write_value(out, field, item);
    }
  }
  out.close(field.is_map ? '}' : ']');
}

void write_field(JsonWriter& out, const Field& field, const std::byte* object) {
  if (field.is_flattened()) {
    // A reader sets the flag when it meets a member, so with a flag even the defaults are written.
    return write_fields(out, field.members->fields, object + field.offset, static_cast<bool>(field.flag));
  }
  out.key(field.trace_name);
  if (field.shape == Shape::kSingle) return write_value(out, field, object + field.offset);
  write_items(out, field, Items(field, object));
}

void write_fields(JsonWriter& out, std::span<const Field> fields, const std::byte* object, bool every_field) {
  for (const Field& field : fields) {
    if (!is_written(field, object, every_field)) continue;
    if (field.trace_group.empty()) {
      write_field(out, field, object);
      continue;
    }
    // The rows of a group need not be neighbours. The first that is written brings the others with it.
    const auto goes_with_it = [&](const Field& other) {
      return other.trace_group == field.trace_group && is_written(other, object, every_field);
    };
    if (&*std::ranges::find_if(fields, goes_with_it) != &field) continue;
    out.key(field.trace_group);
    out.open('{');
    for (const Field& member : fields) {
      if (goes_with_it(member)) write_field(out, member, object);
    }
    out.close('}');
  }
}

void write_element(JsonWriter& out, const void* elements, thud_element type, std::size_t index) {
  const auto* const first = static_cast<const std::byte*>(elements);
  switch (type) {
    case THUD_ELEMENT_U8:
      return out.value(load<std::uint8_t>(first + index));
    case THUD_ELEMENT_U16:
      return out.value(load<std::uint16_t>(first + index * sizeof(std::uint16_t)));
    case THUD_ELEMENT_U32:
      return out.value(load<std::uint32_t>(first + index * sizeof(std::uint32_t)));
    default:
      return out.value(load<float>(first + index * sizeof(float)));
  }
}

}  // namespace

TraceWriter::TraceWriter(const thud_config& config, const char* bank)
    : out_(config.record, config.record_user) {
  write(kStart, {kTraceFormat, bank_in_trace(bank), config});
}

void TraceWriter::begin(const char* op, const Layout& layout, const std::byte* arguments) {
  out_.begin_record(op);
  write_fields(out_, layout.fields, arguments, false);
}

void TraceWriter::write_terrain(const thud_terrain& terrain) {
  begin(kTerrainSet.op, kLayout<thud_terrain>, bytes_of(terrain));
  const std::uint64_t count = std::uint64_t{terrain.cells[0]} * terrain.cells[1] * terrain.layer_count;
  if (!terrain.view || count <= kMaxSnapshotElements) {
    out_.key("weights");
    out_.open('[');
    for (std::size_t index = 0; index < count; ++index) {
      write_element(out_, terrain.weights, terrain.element, index);
    }
    out_.close(']');
  }
  out_.end_record();
}

// Whatever the game's strides are, a trace has X varying fastest, then Z, then Y.
void TraceWriter::write_voxels(const thud_voxels& voxels) {
  begin(kVoxelsSet.op, kLayout<thud_voxels>, bytes_of(voxels));
  const std::size_t width = voxels.cells[0];
  const std::size_t height = voxels.cells[1];
  const std::size_t depth = voxels.cells[2];
  if (!voxels.view || width * height * depth <= kMaxSnapshotElements) {
    std::array<std::size_t, 3> strides{1, width * depth, width};
    if (voxels.has_strides) strides = {voxels.strides[0], voxels.strides[1], voxels.strides[2]};
    out_.key("types");
    out_.open('[');
    for (std::size_t row = 0; row < height * depth; ++row) {
      const std::size_t first = row / depth * strides[1] + row % depth * strides[2];
      for (std::size_t x = 0; x < width; ++x) {
        write_element(out_, voxels.types, voxels.element, first + x * strides[0]);
      }
    }
    out_.close(']');
  }
  out_.end_record();
}

void TraceWriter::answer(thud_provider_type type, const thud_hit& where, const thud_answer& answer) {
  ProviderAnswer record{type, where, answer};
  if (answer.scope != THUD_SCOPE_BOX) record.answer.box = {};
  write(kAnswer, record);
}

void TraceWriter::terrain_cell(thud_key object, std::uint32_t tile, std::uint32_t x, std::uint32_t z,
                               std::span<const float> weights) {
  write(kTerrainCell, {object, tile, {x, z}, weights.data(), static_cast<std::uint32_t>(weights.size())});
}

void TraceWriter::voxel(thud_key object, std::uint32_t x, std::uint32_t y, std::uint32_t z,
                        std::uint32_t type) {
  write(kVoxelSet, {object, {x, y, z}, type});
}

}  // namespace thud::command
