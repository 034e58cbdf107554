// Calls the methods of Godot's classes, and registers the add-on's own classes with Godot.
#pragma once

#include "variant.hpp"

namespace thud::godot {

// One of Godot's own methods, called without Variants.
template <typename Result, typename... Arguments>
class Method {
 public:
  // The hash is of the signature, from `godot --dump-extension-api`.
  Method(const char* owner, const char* name, GDExtensionInt hash)
      : bind_(GODOT(ClassdbGetMethodBind, classdb_get_method_bind)(Name(owner).get(), Name(name).get(),
                                                                   hash)) {}

  Result operator()(GDExtensionObjectPtr object, const Arguments&... arguments) const {
    const std::array<GDExtensionConstTypePtr, sizeof...(Arguments)> pointers{&arguments...};
    Result result{};
    call_(bind_, object, pointers.data(), &result);
    return result;
  }

 private:
  GDExtensionMethodBindPtr bind_;
  GDExtensionInterfaceObjectMethodBindPtrcall call_ =
      GODOT(ObjectMethodBindPtrcall, object_method_bind_ptrcall);
};

template <typename Class>
struct Made {
  GDExtensionObjectPtr object;
  Class* instance;
};

// A class names itself and its base in kName and kBase.
template <typename Class>
Made<Class> make(bool announce = true) {
  const Made<Class> made{GODOT(ClassdbConstructObject2, classdb_construct_object2)(Name(Class::kBase).get()),
                         new Class};
  GODOT(ObjectSetInstance, object_set_instance)(made.object, Name(Class::kName).get(), made.instance);
  const GDExtensionInstanceBindingCallbacks none{};
  const auto bind = GODOT(ObjectSetInstanceBinding, object_set_instance_binding);
  bind(made.object, &binding_token<Class>, made.instance, &none);
  if (announce) {
    constexpr int kPostInitialise = 0;
    Method<bool, std::int64_t, bool>("Object", "notification", 4023243586)(made.object, kPostInitialise,
                                                                           false);
  }
  return made;
}

template <typename Class>
class Binder {
 public:
  // `overrides` gives the function for a virtual method's name, or null.
  explicit Binder(GDExtensionClassLibraryPtr library, GDExtensionClassGetVirtual2 overrides = nullptr)
      : library_(library) {
    GDExtensionClassCreationInfo5 info{};
    info.is_exposed = 1;
    info.create_instance_func = [](void* /*user*/, GDExtensionBool announce) {
      return make<Class>(announce != 0).object;
    };
    info.free_instance_func = [](void* /*user*/, void* instance) { delete static_cast<Class*>(instance); };
    info.get_virtual_func = overrides;
    const auto add = GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5);
    add(library, Name(Class::kName).get(), Name(Class::kBase).get(), &info);
  }

  template <auto kMethod>
  void bind(const char* name) const {
    bind<kMethod>(name, kMethod);
  }

 private:
  template <auto kMethod, typename Result, typename... Arguments>
  void bind(const char* name, Result (Class::* /*signature*/)(Arguments...)) const {
    constexpr std::uint32_t kAnyType = 1U << 17U;  // PROPERTY_USAGE_NIL_IS_VARIANT
    Name method(name);
    Name unnamed("");
    String no_hint;
    const auto described = [&](GDExtensionVariantType type) {
      return GDExtensionPropertyInfo{type, unnamed.get(), unnamed.get(), 0, no_hint.get(), kAnyType};
    };
    GDExtensionPropertyInfo result = described(type_of<Result>());
    std::array<GDExtensionPropertyInfo, sizeof...(Arguments)> arguments{
        described(type_of<std::decay_t<Arguments>>())...};
    std::array<GDExtensionClassMethodArgumentMetadata, sizeof...(Arguments)> metadata{};

    GDExtensionClassMethodInfo info{};
    info.name = method.get();
    info.call_func = call<kMethod, Result, std::decay_t<Arguments>...>;
    // Godot passes such a method Variants only, which spares a second calling convention.
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = !std::is_void_v<Result>;
    info.return_value_info = &result;
    info.argument_count = arguments.size();
    info.arguments_info = arguments.data();
    info.arguments_metadata = metadata.data();
    const auto add = GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method);
    add(library_, Name(Class::kName).get(), &info);
  }

  template <auto kMethod, typename Result, typename... Arguments>
  static void call(void* /*user*/, void* instance, const GDExtensionConstVariantPtr* given,
                   GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    constexpr std::int32_t kWanted = sizeof...(Arguments);
    if (count != kWanted) {
      *error = {count < kWanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS,
                0, kWanted};
      return;
    }
    const auto invoke = [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      return (static_cast<Class*>(instance)->*kMethod)(
          static_cast<const Variant*>(given[kIndex])->as<Arguments>()...);
    };
    if constexpr (std::is_void_v<Result>) {
      invoke(std::index_sequence_for<Arguments...>());
    } else {
      *static_cast<Variant*>(result) = invoke(std::index_sequence_for<Arguments...>());
    }
  }

  GDExtensionClassLibraryPtr library_;
};

}  // namespace thud::godot
