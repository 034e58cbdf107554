// Wraps the few parts of Godot's C interface that the add-on needs in types that free what they hold.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

#include "thud/types.h"

namespace thud::godot {

// Set once, when Godot loads the library.
inline GDExtensionInterfaceGetProcAddress find_function = nullptr;

// GODOT(VariantCall, variant_call) is that function of the interface, looked up on first use.
#define GODOT(Type, name)                                                                         \
  ([] {                                                                                           \
    static const auto found = reinterpret_cast<GDExtensionInterface##Type>(find_function(#name)); \
    return found;                                                                                 \
  }())

// Prints a warning in Godot's output and debugger.
inline void warn(const std::string& text) {
  GODOT(PrintWarning, print_warning)(("Thud: " + text).c_str(), "", "", 0, 0);
}

struct Rid {
  std::uint64_t id = 0;
};

// A String or a StringName, each of which is one pointer.
template <GDExtensionVariantType kType>
class Text {
 public:
  Text() = default;
  explicit Text(const char* text) {
    if constexpr (kType == GDEXTENSION_VARIANT_TYPE_STRING) {
      GODOT(StringNewWithUtf8Chars, string_new_with_utf8_chars)(&data_, text);
    } else {
      GODOT(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)(&data_, text);
    }
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { GODOT(VariantGetPtrDestructor, variant_get_ptr_destructor)(kType)(&data_); }

  void* get() { return &data_; }
  // Godot keeps one copy of each name, so equal names have equal pointers.
  bool is(GDExtensionConstStringNamePtr name) const { return data_ == *static_cast<void* const*>(name); }

 private:
  void* data_ = nullptr;
};

using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using Name = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

// Gives the type that a script sees for a C++ type. A thud_vec is laid out as a Vector3 is.
template <typename T>
constexpr GDExtensionVariantType type_of() {
  if (std::is_same_v<T, bool>) return GDEXTENSION_VARIANT_TYPE_BOOL;
  if (std::is_integral_v<T>) return GDEXTENSION_VARIANT_TYPE_INT;
  if (std::is_floating_point_v<T>) return GDEXTENSION_VARIANT_TYPE_FLOAT;
  if (std::is_same_v<T, std::string>) return GDEXTENSION_VARIANT_TYPE_STRING;
  if (std::is_same_v<T, thud_vec> || std::is_same_v<T, thud_pos>) return GDEXTENSION_VARIANT_TYPE_VECTOR3;
  if (std::is_same_v<T, Rid>) return GDEXTENSION_VARIANT_TYPE_RID;
  return GDEXTENSION_VARIANT_TYPE_NIL;
}

inline thud_pos as_position(thud_vec at) { return {at.x, at.y, at.z}; }

// Godot keeps an object's instance under the address of this variable.
template <typename Class>
inline char binding_token = 0;

class Variant {
 public:
  Variant() = default;
  Variant(const Variant& other) { other.copy_to(this); }
  Variant(Variant&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  Variant& operator=(Variant other) noexcept;
  ~Variant();

  Variant(const char* text);
  Variant(thud_pos position);
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Variant(Number number) {
    auto wide = static_cast<Wide<Number>>(number);
    wrap(type_of<Number>(), &wide);
  }

  static Variant array();
  static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);

  // A value of another type is converted as a script would convert it, or else is zero.
  template <typename T>
  T as() const {
    if constexpr (std::is_same_v<T, Variant>) {
      return *this;
    } else if constexpr (std::is_same_v<T, std::string>) {
      return text();
    } else if constexpr (std::is_same_v<T, thud_pos>) {
      return as_position(as<thud_vec>());
    } else {
      Wide<T> value{};
      unwrap(type_of<T>(), &value);
      return static_cast<T>(value);
    }
  }

  // Leaves `field` as it is if this dictionary lacks the key.
  template <typename T>
  void read(const char* key, T& field) const {
    if (const Variant value = (*this)[key]; !value.is_nil()) field = value.as<T>();
  }

  // The instance behind an object of one of the add-on's own classes, or null for anything else.
  template <typename Class>
  Class* instance() const {
    GDExtensionObjectPtr object = nullptr;
    unwrap(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
    if (object == nullptr) return nullptr;
    const auto binding = GODOT(ObjectGetInstanceBinding, object_get_instance_binding);
    return static_cast<Class*>(binding(object, &binding_token<Class>, nullptr));
  }

  bool is_nil() const { return type() == GDEXTENSION_VARIANT_TYPE_NIL; }
  std::uint32_t size() const { return call("size").as<std::uint32_t>(); }
  std::span<const std::uint8_t> bytes() const;   // of a PackedByteArray, for as long as it lasts
  Variant operator[](const Variant& key) const;  // nil if there is none
  void append(const Variant& item) const { call("append", item); }
  void copy_to(GDExtensionUninitializedVariantPtr place) const;

  template <typename... Arguments>
  Variant call(const char* method, const Arguments&... arguments) const {
    const std::array<Variant, sizeof...(Arguments)> values{arguments...};
    return call_with(method, values);
  }

 private:
  template <typename T>
  using Wide =
      std::conditional_t<std::is_floating_point_v<T>, double,
                         std::conditional_t<type_of<T>() == GDEXTENSION_VARIANT_TYPE_INT, std::int64_t, T>>;

  static Variant empty(GDExtensionVariantType type);
  GDExtensionVariantType type() const;
  void wrap(GDExtensionVariantType type, void* value);
  void unwrap(GDExtensionVariantType wanted, void* value) const;
  std::string text() const;
  Variant call_with(const char* method, std::span<const Variant> arguments) const;

  alignas(8) std::array<std::byte, 24> bytes_{};  // all zero is nil
};

}  // namespace thud::godot
