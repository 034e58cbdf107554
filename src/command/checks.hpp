// What stops at the C boundary. Each check throws a Failure that names the field.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/failure.hpp"
#include "base/names.hpp"

namespace thud::api {

inline constexpr std::uint32_t kLargestStruct = 4096;  // anything larger was never initialised

[[noreturn]] inline void refuse(const char* field, const char* problem) {
  throw Failure(THUD_ERROR_ARGUMENT, "\"%s\" %s", field, problem);
}

inline void check_present(const void* pointer, const char* field) {
  if (pointer == nullptr) refuse(field, "is null; give one");
}

inline void check_finite(double value, const char* field) {
  if (std::abs(value) <= std::numeric_limits<float>::max()) return;
  throw Failure(THUD_ERROR_NOT_FINITE,
                "\"%s\" is not finite as a float; look for the NaN or overflow in the game", field);
}

inline void check_finite(thud_pos p, const char* field) {
  for (const double value : {p.x, p.y, p.z}) check_finite(value, field);
}

inline void check_finite(thud_vec v, const char* field) {
  check_finite(double{v.x} * 0 + double{v.y} * 0 + double{v.z} * 0, field);
}

inline void check_range(double value, double lowest, double highest, const char* field) {
  check_finite(value, field);
  if (value >= lowest && value <= highest) return;
  throw Failure(THUD_ERROR_ARGUMENT, "\"%s\" is %.10g, which is past its limit; give from %.10g to %.10g",
                field, value, lowest, highest);
}

// A value that only has to make sense: it is brought within `highest` rather than refused.
inline void limit(float& value, float highest, const char* field) {
  check_range(value, 0, std::numeric_limits<float>::max(), field);
  value = std::min(value, highest);
}

inline void check_box(const thud_box& box) {
  check_finite(box.min, "min");
  check_finite(box.max, "max");
  if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
    refuse("min", "is above \"max\" on some axis; give the lower corner first");
  }
}

// It may be null.
inline void check_name(const char* text, const char* field) {
  if (text != nullptr && std::strlen(text) > kMaxNameBytes)
    refuse(field, "is longer than the limit of 255 bytes; shorten it");
}

template <typename T>
void check_struct(const T* given, const char* field) {
  check_present(given, field);
  if (given->struct_size < sizeof given->struct_size || given->struct_size > kLargestStruct) {
    refuse(field, "has no struct_size; call its init function first");
  }
}

// Writes as much of `defaults` as the caller's version of the struct has room for.
template <typename T>
void initialise(T* target, std::size_t size, T defaults) {
  if (target == nullptr || size < sizeof defaults.struct_size) return;
  defaults.struct_size = static_cast<std::uint32_t>(size);
  std::memset(static_cast<void*>(target), 0, size);
  std::memcpy(target, &defaults, std::min(size, sizeof defaults));
}

// The caller's struct at this version's size, with defaults for what an older one lacks.
template <typename T>
T whole(const T* given, void (*init)(T*, std::size_t), const char* field) {
  check_struct(given, field);
  if (given->struct_size >= sizeof(T)) return *given;
  T result;
  init(&result, sizeof result);
  std::memcpy(&result, given, given->struct_size);
  return result;
}

template <typename T>
void give(T* target, T result, const char* field) {
  check_struct(target, field);
  result.struct_size = target->struct_size;
  std::memcpy(target, &result, std::min<std::size_t>(target->struct_size, sizeof result));
}

}  // namespace thud::api
