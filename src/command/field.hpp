// One row of a command's table: all that Thud knows about one field of one struct.
//
// A row starts as THUD_FIELD(name), which takes the name, type and offset from the struct itself. The member
// functions of Field then add to it, as in THUD_FIELD(gain).defaults_to(1).at_least(0). A row with nothing
// added defaults to zero, must be finite, and has its C name in a trace.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "thud/types.h"

namespace thud::command {

struct Layout;

// The mixer works in floats, so even a double counts as infinite beyond this.
inline constexpr double kLargestFloat = std::numeric_limits<float>::max();

// The type of a field, or of each item if it is an array or a list.
enum class Type : std::uint8_t {
  kBool,
  kInt32,
  kUint32,
  kUint64,
  kFloat,
  kDouble,
  kChoice,  // An enumeration, which a trace spells as a word.
  kSwitch,  // A thud_switch, which a trace spells as true or false, or leaves out for "auto".
  kText,
  kPosition,
  kVector,
  kStruct,
  kPointer,  // A callback, a handle or memory that Thud does not look into here.
};

enum class Shape : std::uint8_t {
  kSingle,
  kArray,  // A C array inside the struct.
  kList,   // A pointer to items whose count is in another field.
};

// When a field appears in a trace.
enum class Tracing : std::uint8_t {
  kUnlessDefault,
  kAlways,
  kRequired,  // It is always written, and a record without it is an error.
  kImplied,   // It is another field's flag, count or stride, so it follows from that field.
  kByHand,    // The writer and the reader each have code for it.
  kNever,
};

// A default of any type.
struct Value {
  constexpr Value() = default;
  constexpr Value(std::integral auto given)
      : numbers{static_cast<double>(given)}, whole(static_cast<std::uint64_t>(given)) {}
  constexpr Value(double given) : numbers{given} {}
  constexpr Value(double x, double y, double z) : numbers{x, y, z} {}
  constexpr Value(const char* given) : text(given) {}
  template <typename Enum>
    requires std::is_enum_v<Enum>
  constexpr Value(Enum given) : Value(static_cast<std::int32_t>(given)) {}

  std::array<double, 3> numbers{};
  std::uint64_t whole = 0;  // A double cannot hold every 64-bit key.
  const char* text = nullptr;
};

struct Limits {
  double lowest = -kLargestFloat;
  double highest = kLargestFloat;

  constexpr bool is_set() const { return lowest > -kLargestFloat || highest < kLargestFloat; }
};

// Another field of the same struct. A row gives its name, and description.hpp finds its offset.
struct Sibling {
  std::string_view name;
  std::uint32_t offset = 0;

  constexpr explicit operator bool() const { return !name.empty(); }
};

struct Field {
  // A copy of this row with one member changed. Clang needs it defined above the functions that use it.
  template <typename Member, typename Given>
  constexpr Field with(Member Field::*member, Given value) const {
    Field changed = *this;
    changed.*member = Member(value);
    return changed;
  }

  // ---- Defaults ----

  // What the init function writes, and what a trace means by leaving the field out.
  constexpr Field defaults_to(Value value) const { return with(&Field::initial, value); }

  // What a trace means by leaving the field out, where that differs. Stored traces rely on it, so when a
  // C default changes, give the earlier one here.
  constexpr Field trace_defaults_to(Value value) const { return with(&Field::trace_initial, value); }

  // ---- Checks. Every number must be finite, and a name has at most 255 bytes, without any of these. ----

  // A call with a number outside these limits is refused.
  constexpr Field within(double lowest, double highest) const {
    return with(&Field::limits, Limits{lowest, highest});
  }
  constexpr Field at_least(double lowest) const { return within(lowest, kLargestFloat); }

  // A float that was not refused is then brought inside these limits, silently.
  constexpr Field clamped_to(double lowest, double highest) const {
    return with(&Field::clamp, Limits{lowest, highest});
  }

  // An enumeration whose values count up from 0. `list` has a trace's word for each: "upright, crouch".
  constexpr Field one_of(std::string_view list) const {
    int last = 0;
    for (const char letter : list) last += letter == ',' ? 1 : 0;
    return with(&Field::type, Type::kChoice).with(&Field::words, list).within(0, last);
  }
  constexpr Field as_switch() const { return with(&Field::type, Type::kSwitch).within(0, 2); }

  // Text or a pointer may not be null, and a key may not be THUD_NO_KEY. For a list, this is about its items.
  constexpr Field not_null() const { return with(&Field::may_be_null, false); }

  // Text that is a path rather than a name.
  constexpr Field any_length() const { return with(&Field::is_name, false); }

  // The field is ignored, and left out of a trace, unless the bool of this name is true.
  constexpr Field only_if(std::string_view sibling) const { return with(&Field::flag, Sibling{sibling}); }

  // ---- Lists ----

  // The uint32_t of this name says how many items a pointer has, or how many of an array's are in use.
  constexpr Field counted_by(std::string_view sibling) const {
    return with(&Field::count, Sibling{sibling})
        .with(&Field::shape, shape == Shape::kArray ? shape : Shape::kList);
  }

  // The uint32_t of this name is the caller's size of one item, so that items can gain fields.
  constexpr Field strided_by(std::string_view sibling) const {
    return with(&Field::stride, Sibling{sibling});
  }

  // One bad item does not refuse the whole call, because the caller checks each with checked_item().
  constexpr Field items_checked_apart() const { return with(&Field::checks_items, false); }

  // A pointer to items that is not a list: its memory is neither checked nor traced.
  constexpr Field opaque() const {
    const Field single = with(&Field::shape, Shape::kSingle).with(&Field::item_size, sizeof(void*));
    return single.with(&Field::type, Type::kPointer).untraced();
  }

  // ---- Traces ----

  // Its name in a trace. "ground.point" is the field "point" of an object "ground".
  constexpr Field traced_as(std::string_view path) const {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) return with(&Field::trace_name, path);
    return with(&Field::trace_group, path.substr(0, dot)).with(&Field::trace_name, path.substr(dot + 1));
  }

  // A struct whose fields stand directly in the record, with no object of their own.
  constexpr Field flattened() const { return traced_as(""); }

  // A list of structs that a trace spells as an object. Each key is the item's first field, and a value
  // that is plain text is short for its second: {"3": "metal", "4": {"material": "Oak"}}.
  constexpr Field traced_as_map() const { return with(&Field::is_map, true); }

  constexpr Field required() const { return with(&Field::tracing, Tracing::kRequired); }
  constexpr Field always_traced() const { return with(&Field::tracing, Tracing::kAlways); }
  constexpr Field traced_by_hand() const { return with(&Field::tracing, Tracing::kByHand); }

  // For what changes no decision, such as a log hook or the number of channels.
  constexpr Field untraced() const { return with(&Field::tracing, Tracing::kNever); }

  // ---- The row itself ----

  const char* name = "";
  std::uint32_t offset = 0;
  std::uint32_t item_size = 0;  // The size of the field, or of one item of an array or a list.
  std::uint32_t length = 1;     // The number of items in an array.
  Type type = Type::kBool;
  Shape shape = Shape::kSingle;
  const Layout* members = nullptr;  // Set when the type is a struct.

  Value initial;
  std::optional<Value> trace_initial;

  Limits limits;
  Limits clamp;
  std::string_view words;
  bool may_be_null = true;
  bool is_name = true;
  bool checks_items = true;
  Sibling flag;
  Sibling count;
  Sibling stride;

  std::string_view trace_group;
  std::string_view trace_name;
  Tracing tracing = Tracing::kUnlessDefault;
  bool is_map = false;

  constexpr const Value& trace_default() const { return trace_initial ? *trace_initial : initial; }
  constexpr bool is_flattened() const { return trace_name.empty(); }

  // Whether the trace's writer and reader handle it from this row alone.
  constexpr bool is_traced() const { return tracing <= Tracing::kRequired; }
};

// A struct's whole table.
struct Layout {
  const char* name;
  std::uint32_t size;
  bool has_struct_size;  // Its first field is `struct_size`, which has no row.
  std::span<const Field> fields;
};

// Fields are reached by offset, and a game's lists need not be aligned, so values are copied in and out.
template <typename T>
T load(const std::byte* at) {
  T value;
  std::memcpy(static_cast<void*>(&value), at, sizeof value);  // NOLINT(bugprone-sizeof-expression)
  return value;
}

template <typename T>
void store(std::byte* at, T value) {
  std::memcpy(at, static_cast<const void*>(&value), sizeof value);  // NOLINT(bugprone-sizeof-expression)
}

// Takes the first word off a list such as Field::words.
constexpr std::string_view take_word(std::string_view& list) {
  const std::string_view word = list.substr(0, list.find(','));
  list.remove_prefix(word.size() < list.size() ? word.size() + 2 : word.size());
  return word;
}

}  // namespace thud::command
