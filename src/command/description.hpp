// How a struct and a command are described. The tables themselves are in command/tables/, with one file for
// each public header, and CONTRIBUTING.md has the steps for adding to them.
//
// The init functions, the checks, the trace's writer and reader, the C# binding's notes and the reference
// all follow from these tables. This header needs no library, so the files library and the scripts use it
// too.
#pragma once

#include <cstddef>
#include <type_traits>

#include "command/field.hpp"

// Starts the table of a struct. A function body follows, which returns a std::array of THUD_FIELD rows.
#define THUD_DESCRIBE(Struct)                     \
  template <>                                     \
  struct Description<Struct> {                    \
    using Described = Struct;                     \
    static constexpr const char* kName = #Struct; \
    static constexpr auto rows();                 \
  };                                              \
  constexpr auto Description<Struct>::rows()

// The row for one field of the struct that is being described. See field.hpp for what can be added to it.
#define THUD_FIELD(name) row_for<decltype(Described::name)>(#name, offsetof(Described, name))

// A C function, with the `op` of its record in a trace. `Arguments` is the struct that the function takes a
// pointer to, or else a struct of its parameters after the engine, whose rows are in the same order.
#define THUD_COMMAND(op, function, Arguments) \
  Command<Arguments, function> { op, #function }

namespace thud::command {

template <typename T>
struct Description;

template <typename T>
concept IsDescribed = requires { Description<T>::kName; };

// The largest struct that a list may hold. The trace's writer copies one to its stack.
inline constexpr std::size_t kMaxItemBytes = 1024;

// A mistake in a table calls this while compiling. It is not constexpr, so the compiler stops and shows why.
void table_is_wrong(const char* why);

// Finds the flag, count or stride that `owner` names, and marks it as following from `owner` in a trace.
constexpr void link_sibling(std::span<Field> rows, const Field& owner, Sibling& sibling, Type type) {
  if (!sibling) return;
  for (Field& row : rows) {
    if (row.name != sibling.name || row.type != type) continue;
    sibling.offset = row.offset;
    row.tracing = owner.tracing == Tracing::kNever ? Tracing::kNever : Tracing::kImplied;
    row.trace_group = owner.trace_group;
    row.trace_name = owner.trace_name;
    return;
  }
  table_is_wrong("only_if needs the row of a bool, and counted_by and strided_by that of a uint32_t");
}

template <std::size_t Count>
constexpr std::array<Field, Count> linked(std::array<Field, Count> rows) {
  for (Field& row : rows) {
    link_sibling(rows, row, row.flag, Type::kBool);
    link_sibling(rows, row, row.count, Type::kUint32);
    link_sibling(rows, row, row.stride, Type::kUint32);
    if (row.shape == Shape::kList && !row.count) table_is_wrong("a pointer to items needs counted_by");
    if (row.shape == Shape::kList && row.item_size > kMaxItemBytes) table_is_wrong("the item is too large");
    if (row.type == Type::kPointer && row.is_traced()) table_is_wrong("a pointer needs untraced");
    if (row.type == Type::kUint64 && row.shape != Shape::kSingle && row.is_traced()) {
      table_is_wrong("a trace reads a list of numbers as doubles, so put each key in a struct");
    }
    if (row.clamp.is_set() && row.type != Type::kFloat) table_is_wrong("only a float can be clamped");
  }
  return rows;
}

template <typename T>
inline constexpr auto kFields = linked(Description<T>::rows());

template <typename T>
concept HasStructSize = requires(T value) { value.struct_size; };

template <typename T>
inline constexpr Layout kLayout{Description<T>::kName, sizeof(T), HasStructSize<T>, kFields<T>};

// Anything that is not listed here, and has no table, is an opaque pointer.
template <typename T>
inline constexpr Type kTypeOf = Type::kPointer;
template <>
inline constexpr Type kTypeOf<bool> = Type::kBool;
template <>
inline constexpr Type kTypeOf<std::int32_t> = Type::kInt32;
template <>
inline constexpr Type kTypeOf<std::uint32_t> = Type::kUint32;
template <>
inline constexpr Type kTypeOf<std::uint64_t> = Type::kUint64;
template <>
inline constexpr Type kTypeOf<float> = Type::kFloat;
template <>
inline constexpr Type kTypeOf<double> = Type::kDouble;
template <>
inline constexpr Type kTypeOf<const char*> = Type::kText;
template <>
inline constexpr Type kTypeOf<thud_pos> = Type::kPosition;
template <>
inline constexpr Type kTypeOf<thud_vec> = Type::kVector;

template <typename T>
concept IsItem = IsDescribed<T> || kTypeOf<T> != Type::kPointer;

template <typename T>
constexpr Field row_for(const char* name, std::size_t offset) {
  using Pointee = std::remove_cv_t<std::remove_pointer_t<T>>;
  if constexpr (std::is_array_v<T>) {
    Field row = row_for<std::remove_extent_t<T>>(name, offset);
    row.shape = Shape::kArray;
    row.length = std::extent_v<T>;
    return row;
  } else if constexpr (!IsItem<T> && std::is_pointer_v<T> && IsItem<Pointee>) {
    return row_for<Pointee>(name, offset).with(&Field::shape, Shape::kList);
  } else {
    Field row{.name = name, .offset = static_cast<std::uint32_t>(offset), .trace_name = name};
    row.item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression): the size of a pointer is meant.
    if constexpr (IsDescribed<T>) {
      row.type = Type::kStruct;
      row.members = &kLayout<T>;
    } else if constexpr (std::is_same_v<T, std::size_t> && !IsItem<T>) {
      // On some platforms size_t is a type of its own, with the size of one of these.
      row.type = sizeof(T) == sizeof(std::uint64_t) ? Type::kUint64 : Type::kUint32;
    } else {
      static_assert(IsItem<T> || std::is_pointer_v<T>, "describe this struct before the one that holds it");
      row.type = kTypeOf<T>;
    }
    return row;
  }
}

// One kind of record in a trace. Replaying it calls `Function`. A record that is not simply one C function
// has none, and files/trace/replay.cpp says what it does.
template <typename Arguments, auto Function = nullptr>
struct Command {
  const char* op;
  const char* source;  // The C function, or in a few words where the record comes from, for the manual.
};

}  // namespace thud::command
