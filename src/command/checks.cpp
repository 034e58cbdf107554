#include "command/checks.hpp"

#include <cstdio>

namespace thud::command {
namespace {

constexpr std::array kAxisSuffixes{".x", ".y", ".z"};

// How much of a name that is too long a message shows.
constexpr std::size_t kShownNameBytes = 40;

// A field's name as a message shows it, such as "points[2].y".
std::array<char, 128> spelled(FieldName field, const char* suffix = "") {
  std::array<char, 128> text{};
  if (field.index == kNoIndex) {
    std::snprintf(text.data(), text.size(), "%s%s", field.name, suffix);
  } else {
    std::snprintf(text.data(), text.size(), "%s[%u]%s", field.name, field.index, suffix);
  }
  return text;
}

bool fits_a_float(double value) { return std::abs(value) <= kLargestFloat; }

[[noreturn]] void refuse_not_finite(const char* name, double value) {
  // Each C library has its own way to print a NaN.
  std::array<char, 32> number{"NaN"};
  if (!std::isnan(value)) std::snprintf(number.data(), number.size(), "%.10g", value);
  throw Failure(THUD_ERROR_NOT_FINITE,
                "\"%s\" is %s, which is not finite as a float; look for the NaN or overflow in the game",
                name, number.data());
}

}  // namespace

void refuse(FieldName field, const char* problem) {
  throw Failure(THUD_ERROR_ARGUMENT, "\"%s\" %s", spelled(field).data(), problem);
}

void refuse_number(FieldName field, double value, Limits limits) {
  const auto name = spelled(field);
  if (!fits_a_float(value)) refuse_not_finite(name.data(), value);
  if (limits.highest >= kLargestFloat) {
    throw Failure(THUD_ERROR_ARGUMENT, "\"%s\" is %.10g, which is past its limit; give %.10g or more",
                  name.data(), value, limits.lowest);
  }
  throw Failure(THUD_ERROR_ARGUMENT, "\"%s\" is %.10g, which is past its limit; give from %.10g to %.10g",
                name.data(), value, limits.lowest, limits.highest);
}

void refuse_vector(FieldName field, double x, double y, double z) {
  const std::array values{x, y, z};
  std::size_t axis = 0;
  while (axis + 1 < values.size() && fits_a_float(values[axis])) ++axis;
  refuse_not_finite(spelled(field, kAxisSuffixes[axis]).data(), values[axis]);
}

void refuse_long_name(FieldName field, const char* text) {
  // The cut must not fall inside a UTF-8 character.
  std::size_t shown = kShownNameBytes;
  while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80) --shown;
  throw Failure(THUD_ERROR_ARGUMENT,
                "\"%s\" is \"%.*s...\", which is longer than the limit of %d bytes; shorten it",
                spelled(field).data(), static_cast<int>(shown), text, static_cast<int>(kMaxNameBytes));
}

void rethrow_within(FieldName holder, const Failure& failure) {
  const char* const after_opening_quote = failure.what() + 1;
  throw Failure(failure.result(), "\"%s.%s", spelled(holder).data(), after_opening_quote);
}

void check_corners(const thud_box& box, const char* field) {
  const std::array lower{box.min.x, box.min.y, box.min.z};
  const std::array upper{box.max.x, box.max.y, box.max.z};
  for (std::size_t axis = 0; axis < lower.size(); ++axis) {
    if (lower[axis] <= upper[axis]) continue;
    throw Failure(THUD_ERROR_ARGUMENT,
                  "\"%s.min%s\" is %.10g, which is above the %.10g of \"max\"; give the lower corner first",
                  field, kAxisSuffixes[axis], lower[axis], upper[axis]);
  }
}

void check_list(const Field& field, const Items& items) {
  if (items.count == 0) return;
  check_present(items.first, field.name);
  // An older program's struct may be shorter than this version's, but a number or a vector never is.
  const std::uint32_t shortest = field.type == Type::kStruct ? sizeof(std::uint32_t) : field.item_size;
  if (items.stride >= shortest) return;
  throw Failure(THUD_ERROR_ARGUMENT,
                "\"%s\" is %u, which is less than an item of \"%s\"; give sizeof one item",
                field.stride.name.data(), items.stride, field.name);
}

}  // namespace thud::command
