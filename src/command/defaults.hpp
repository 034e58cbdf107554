// The defaults of a described struct, and what lets a program that was built with older headers go on
// working.
#pragma once

#include <algorithm>

#include "command/description.hpp"

namespace thud::command {

// A trace's defaults are the C API's, except where a row says otherwise.
enum class DefaultsOf : std::uint8_t { kApi, kTrace };

inline void store_value(Type type, const Value& value, std::byte* at) {
  const auto [x, y, z] = value.numbers;
  switch (type) {
    case Type::kBool:
      return store(at, value.whole != 0);
    case Type::kInt32:
    case Type::kUint32:
    case Type::kChoice:
    case Type::kSwitch:
      return store(at, static_cast<std::uint32_t>(value.whole));
    case Type::kUint64:
      return store(at, value.whole);
    case Type::kFloat:
      return store(at, static_cast<float>(x));
    case Type::kDouble:
      return store(at, x);
    case Type::kText:
      return store(at, value.text);
    case Type::kPosition:
      return store(at, thud_pos{x, y, z});
    case Type::kVector:
      return store(at, thud_vec{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
    case Type::kStruct:
    case Type::kPointer:
      return;
  }
}

// Pointers are left as they are. So is what a trace does not hold, if these are the trace's defaults.
inline void store_defaults(const Layout& layout, std::byte* object, DefaultsOf whose) {
  if (layout.has_struct_size) store(object, layout.size);
  const bool of_trace = whose == DefaultsOf::kTrace;
  for (const Field& field : layout.fields) {
    if (field.shape == Shape::kList || (of_trace && field.tracing == Tracing::kNever)) continue;
    for (std::uint32_t index = 0; index < field.length; ++index) {
      std::byte* const at = object + field.offset + std::size_t{index} * field.item_size;
      if (field.type == Type::kStruct) store_defaults(*field.members, at, whose);
      store_value(field.type, of_trace ? field.trace_default() : field.initial, at);
    }
  }
}

template <typename T>
std::byte* bytes_of(T& object) {
  return reinterpret_cast<std::byte*>(&object);
}

template <typename T>
const std::byte* bytes_of(const T& object) {
  return reinterpret_cast<const std::byte*>(&object);
}

// Games call init functions for every report, so the table is walked only once.
template <typename T>
const T& defaults() {
  static const T kDefaults = [] {
    T made;
    std::memset(static_cast<void*>(&made), 0, sizeof made);
    store_defaults(kLayout<T>, bytes_of(made), DefaultsOf::kApi);
    return made;
  }();
  return kDefaults;
}

// The body of every init function. `size` is the struct's size in the caller's version of the headers.
template <typename T>
void initialise(T* target, std::size_t size) {
  if (target == nullptr || size < sizeof target->struct_size) return;
  if (size == sizeof(T)) {
    std::memcpy(target, &defaults<T>(), sizeof(T));
  } else {
    std::memset(static_cast<void*>(target), 0, size);
    std::memcpy(target, &defaults<T>(), std::min(size, sizeof(T)));
  }
  target->struct_size = static_cast<std::uint32_t>(size);
}

// The caller's struct at this version's size, with defaults for the fields that an older version lacks.
template <typename T>
T completed(const T& given) {
  if (given.struct_size >= sizeof(T)) return given;
  T result = defaults<T>();
  std::memcpy(&result, &given, given.struct_size);
  return result;
}

// Where the items of an array or a list are.
struct Items {
  Items(const Field& field, const std::byte* object)
      : first(field.shape == Shape::kList ? load<const std::byte*>(object + field.offset)
                                          : object + field.offset),
        count(field.count ? load<std::uint32_t>(object + field.count.offset) : field.length),
        stride(field.stride ? load<std::uint32_t>(object + field.stride.offset) : field.item_size) {}

  const std::byte* operator[](std::uint32_t index) const { return first + std::size_t{index} * stride; }

  const std::byte* first;
  std::uint32_t count;
  std::uint32_t stride;
};

// Copies a struct of a list to `whole`, with defaults for the fields that an older version lacks.
inline void complete_item(const Layout& layout, const std::byte* item, std::uint32_t stride,
                          std::byte* whole) {
  const std::uint32_t size = layout.has_struct_size ? std::min(stride, load<std::uint32_t>(item)) : stride;
  if (size >= layout.size) {
    std::memcpy(whole, item, layout.size);
    return;
  }
  std::memset(whole, 0, layout.size);
  store_defaults(layout, whole, DefaultsOf::kApi);
  std::memcpy(whole, item, size);
}

}  // namespace thud::command
