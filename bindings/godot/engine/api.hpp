#pragma once

// The functions of Godot's C interface that the add-on uses. All are in Godot 4.4.

#include <riposte/result.hpp>

#include <gdextension_interface.h>

#include <stdexcept>

namespace riposte::godot {

using Type = GDExtensionVariantType;
using Object = GDExtensionObjectPtr;

/// One of the engine's functions, found by its name when the library is loaded.
template <class Pointer> Pointer find(GDExtensionInterfaceGetProcAddress look_up, const char* name) {
    return reinterpret_cast<Pointer>(reinterpret_cast<void (*)()>(look_up(name)));
}

struct Api {
    GDExtensionInterfaceGetProcAddress look_up = nullptr;
    GDExtensionClassLibraryPtr library = nullptr;

#define RIPOSTE_FUNCTION(Pointer, name)                                                                      \
    GDExtensionInterface##Pointer name = find<GDExtensionInterface##Pointer>(look_up, #name)
    RIPOSTE_FUNCTION(PrintError, print_error);
    RIPOSTE_FUNCTION(PrintWarning, print_warning);
    RIPOSTE_FUNCTION(VariantNewCopy, variant_new_copy);
    RIPOSTE_FUNCTION(VariantDestroy, variant_destroy);
    RIPOSTE_FUNCTION(VariantConstruct, variant_construct);
    RIPOSTE_FUNCTION(VariantCall, variant_call);
    RIPOSTE_FUNCTION(VariantEvaluate, variant_evaluate);
    RIPOSTE_FUNCTION(VariantGet, variant_get);
    RIPOSTE_FUNCTION(VariantSet, variant_set);
    RIPOSTE_FUNCTION(VariantGetTypeName, variant_get_type_name);
    RIPOSTE_FUNCTION(VariantGetObjectInstanceId, variant_get_object_instance_id);
    RIPOSTE_FUNCTION(VariantCanConvertStrict, variant_can_convert_strict);
    RIPOSTE_FUNCTION(VariantGetPtrDestructor, variant_get_ptr_destructor);
    RIPOSTE_FUNCTION(GetVariantFromTypeConstructor, get_variant_from_type_constructor);
    RIPOSTE_FUNCTION(GetVariantToTypeConstructor, get_variant_to_type_constructor);
    RIPOSTE_FUNCTION(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2);
    RIPOSTE_FUNCTION(StringToUtf8Chars, string_to_utf8_chars);
    RIPOSTE_FUNCTION(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len);
    RIPOSTE_FUNCTION(GlobalGetSingleton, global_get_singleton);
    RIPOSTE_FUNCTION(ObjectGetInstanceFromId, object_get_instance_from_id);
    RIPOSTE_FUNCTION(ObjectSetInstance, object_set_instance);
    RIPOSTE_FUNCTION(ObjectSetInstanceBinding, object_set_instance_binding);
    RIPOSTE_FUNCTION(ObjectGetInstanceBinding, object_get_instance_binding);
    RIPOSTE_FUNCTION(ObjectGetClassName, object_get_class_name);
    RIPOSTE_FUNCTION(ObjectMethodBindCall, object_method_bind_call);
    RIPOSTE_FUNCTION(ObjectMethodBindPtrcall, object_method_bind_ptrcall);
    RIPOSTE_FUNCTION(ClassdbGetMethodBind, classdb_get_method_bind);
    RIPOSTE_FUNCTION(ClassdbConstructObject2, classdb_construct_object2);
    RIPOSTE_FUNCTION(ClassdbRegisterExtensionClass4, classdb_register_extension_class4);
    RIPOSTE_FUNCTION(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method);
    RIPOSTE_FUNCTION(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property);
    RIPOSTE_FUNCTION(ClassdbRegisterExtensionClassPropertyGroup,
                     classdb_register_extension_class_property_group);
    RIPOSTE_FUNCTION(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal);
    RIPOSTE_FUNCTION(ClassdbRegisterExtensionClassIntegerConstant,
                     classdb_register_extension_class_integer_constant);
    RIPOSTE_FUNCTION(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class);
#undef RIPOSTE_FUNCTION
};

/// Set by the library's entry point before anything else runs.
extern const Api* api;

/// Ends the call that the engine made, which then prints it as a Godot error.
[[noreturn]] void refuse(const std::string& cause, const std::string& fix = {});
void warn(const std::string& text);
void report(const char* where, const char* text) noexcept;

template <class T> T must(Result<T> result) {
    if (!result) {
        refuse(result.error().text());
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

/// Runs `work` and prints what it throws, so that no exception reaches the engine. False if it threw.
template <class Work> bool guarded(const char* where, Work&& work) noexcept {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        report(where, error.what());
        return false;
    }
}

} // namespace riposte::godot
