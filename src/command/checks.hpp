// The checks that stop bad input at the C boundary. Each throws a Failure whose message starts with the
// caller's own name for the field, in quotes. A replay finds the name there and gives the trace's instead.
//
// A table is unrolled while compiling, so checking a struct costs one comparison or so for each field that
// can be wrong. Everything that builds a message is out of line, in checks.cpp.
#pragma once

#include <cmath>
#include <utility>

#include "base/failure.hpp"
#include "base/names.hpp"
#include "command/defaults.hpp"

namespace thud::command {

// A larger `struct_size` means that the struct was never initialised.
inline constexpr std::uint32_t kLargestStruct = 4096;

// The index of a field that is not an item of an array or a list.
inline constexpr std::uint32_t kNoIndex = UINT32_MAX;

// How a message names a field: "size", or "size[1]" for one of its items.
struct FieldName {
  FieldName(const char* field, std::uint32_t item = kNoIndex) : name(field), index(item) {}

  const char* name;
  std::uint32_t index;
};

// `problem` continues the sentence and gives the cure, as in "is null; give one".
[[noreturn]] void refuse(FieldName field, const char* problem);
[[noreturn]] void refuse_number(FieldName field, double value, Limits limits);
[[noreturn]] void refuse_vector(FieldName field, double x, double y, double z);
[[noreturn]] void refuse_long_name(FieldName field, const char* text);

// Throws `failure` again with the struct that holds the field in front: "mass" becomes "a.mass".
[[noreturn]] void rethrow_within(FieldName holder, const Failure& failure);

// ---- Checks for the rules that a table cannot state, such as those between two fields ----

inline void check_present(const void* pointer, FieldName field) {
  if (pointer == nullptr) refuse(field, "is null; give one");
}

// NaN fails every comparison, so it is refused too.
inline void check_range(double value, Limits limits, FieldName field) {
  if (!(value >= limits.lowest && value <= limits.highest)) refuse_number(field, value, limits);
}

void check_corners(const thud_box& box, const char* field);

inline void check_struct_size(std::uint32_t size, FieldName field) {
  if (size < sizeof size || size > kLargestStruct) {
    refuse(field, "has no struct_size; call its init function first");
  }
}

template <typename T>
void check_struct(const T* given, const char* field) {
  check_present(given, field);
  check_struct_size(given->struct_size, field);
}

// Fills as much of a caller's struct as its version of the headers has room for.
template <typename T>
void give(T* target, T result, const char* field) {
  check_struct(target, field);
  result.struct_size = target->struct_size;
  std::memcpy(target, &result, std::min<std::size_t>(target->struct_size, sizeof result));
}

// ---- Checks that follow from a table ----

template <const Layout& Table>
void check_fields(std::byte* object);

template <const Layout& Table>
void check_inner_struct(std::byte* object, FieldName name) {
  try {
    check_fields<Table>(object);
  } catch (const Failure& failure) {
    rethrow_within(name, failure);
  }
}

template <const Layout& Table, std::size_t Row>
inline void check_number(std::byte* at, FieldName name) {
  constexpr const Field& kField = Table.fields[Row];
  constexpr Limits kLimits = kField.limits;
  if constexpr (kField.type == Type::kFloat) {
    constexpr auto kLowest = static_cast<float>(kField.clamp.lowest);
    constexpr auto kHighest = static_cast<float>(kField.clamp.highest);
    const auto value = load<float>(at);
    check_range(value, kLimits, name);
    if constexpr (kField.clamp.is_set()) store(at, std::clamp(value, kLowest, kHighest));
  } else if constexpr (kField.type == Type::kDouble) {
    check_range(load<double>(at), kLimits, name);
  } else if constexpr (kLimits.is_set()) {
    using Unsigned = std::conditional_t<kField.type == Type::kUint64, std::uint64_t, std::uint32_t>;
    constexpr bool kIsUnsigned = kField.type == Type::kUint32 || kField.type == Type::kUint64;
    check_range(static_cast<double>(load<std::conditional_t<kIsUnsigned, Unsigned, std::int32_t>>(at)),
                kLimits, name);
  }
}

template <typename Vector>
inline void check_vector(Vector value, FieldName name) {
  constexpr decltype(value.x) kLargest = std::numeric_limits<float>::max();
  if (std::abs(value.x) <= kLargest && std::abs(value.y) <= kLargest && std::abs(value.z) <= kLargest) return;
  refuse_vector(name, value.x, value.y, value.z);
}

inline void check_name(const char* text, FieldName name) {
  if (text != nullptr && std::strlen(text) > kMaxNameBytes) refuse_long_name(name, text);
}

template <const Layout& Table, std::size_t Row>
inline void check_value(std::byte* at, std::uint32_t index) {
  constexpr const Field& kField = Table.fields[Row];
  const FieldName name(kField.name, index);
  if constexpr (kField.type == Type::kStruct) {
    check_inner_struct<*kField.members>(at, name);
  } else if constexpr (kField.type == Type::kPosition) {
    check_vector(load<thud_pos>(at), name);
  } else if constexpr (kField.type == Type::kVector) {
    check_vector(load<thud_vec>(at), name);
  } else if constexpr (kField.type == Type::kText || kField.type == Type::kPointer) {
    if constexpr (!kField.may_be_null) check_present(load<const void*>(at), name);
    if constexpr (kField.type == Type::kText && kField.is_name) check_name(load<const char*>(at), name);
  } else if constexpr (kField.type == Type::kUint64 && !kField.may_be_null) {
    if (load<thud_key>(at) == THUD_NO_KEY) refuse(name, "is THUD_NO_KEY; give any other number");
  } else {
    check_number<Table, Row>(at, name);
  }
}

// Checks that a list's pointer, count and stride allow its items to be read.
void check_list(const Field& field, const Items& items);

template <const Layout& Table>
void check_struct_item(const std::byte* item, std::uint32_t stride, FieldName name, std::byte* whole) {
  if constexpr (Table.has_struct_size) check_struct_size(load<std::uint32_t>(item), name);
  complete_item(Table, item, stride, whole);
  check_inner_struct<Table>(whole, name);
}

template <const Layout& Table, std::size_t Row>
void check_items(std::byte* object) {
  constexpr const Field& kField = Table.fields[Row];
  const Items items(kField, object);
  if constexpr (kField.shape == Shape::kArray) {
    if constexpr (!kField.count.name.empty()) {
      check_range(items.count, {0, kField.length}, kField.count.name.data());
    }
    for (std::uint32_t index = 0; index < items.count; ++index) {
      check_value<Table, Row>(object + kField.offset + std::size_t{index} * kField.item_size, index);
    }
  } else {
    check_list(kField, items);
    // A list is the game's own memory, which is never written, so a copy of each item is checked.
    std::array<std::byte, kField.item_size> copy;
    for (std::uint32_t index = 0; kField.checks_items && index < items.count; ++index) {
      if constexpr (kField.type == Type::kStruct) {
        check_struct_item<*kField.members>(items[index], items.stride, {kField.name, index}, copy.data());
      } else {
        std::memcpy(copy.data(), items[index], copy.size());
        check_value<Table, Row>(copy.data(), index);
      }
    }
  }
}

template <const Layout& Table, std::size_t Row, bool SingleValues>
inline void check_field([[maybe_unused]] std::byte* object) {
  constexpr const Field& kField = Table.fields[Row];
  if constexpr ((kField.shape == Shape::kSingle) == SingleValues) {
    if constexpr (!kField.flag.name.empty()) {
      if (!load<bool>(object + kField.flag.offset)) return;
    }
    if constexpr (SingleValues) {
      check_value<Table, Row>(object + kField.offset, kNoIndex);
    } else {
      check_items<Table, Row>(object);
    }
  }
}

// Single values come first, so that a list is not read before its count has been checked.
template <const Layout& Table>
void check_fields([[maybe_unused]] std::byte* object) {
  [&]<std::size_t... Row>(std::index_sequence<Row...>) {
    (check_field<Table, Row, true>(object), ...);
    (check_field<Table, Row, false>(object), ...);
  }(std::make_index_sequence<Table.fields.size()>());
}

// The arguments of a call, checked against their table and clamped.
template <IsDescribed T>
T checked(T arguments) {
  check_fields<kLayout<T>>(bytes_of(arguments));
  return arguments;
}

// The same for a struct that the caller points to, which may come from an older version of the headers.
template <IsDescribed T>
T checked(const T* given, const char* parameter) {
  check_struct(given, parameter);
  T whole = completed(*given);
  check_fields<kLayout<T>>(bytes_of(whole));
  return whole;
}

// The same for one item of a list that has been checked. `list` is the name of the list's field.
template <IsDescribed T>
T checked_item(const T* first, std::uint32_t stride, std::uint32_t index, const char* list) {
  T whole;
  const std::byte* const item = reinterpret_cast<const std::byte*>(first) + std::size_t{index} * stride;
  check_struct_item<kLayout<T>>(item, stride, {list, index}, bytes_of(whole));
  return whole;
}

}  // namespace thud::command
