#include "engine/variant.hpp"

#include "engine/direct.hpp"

#include <map>

namespace riposte::godot {
namespace {

std::array<GDExtensionConstVariantPtr, most_arguments> pointers_to(std::span<const Variant> arguments) {
    std::array<GDExtensionConstVariantPtr, most_arguments> pointers{};
    std::size_t count = 0;
    for (const Variant& argument : arguments) {
        pointers.at(count++) = argument.raw();
    }
    return pointers;
}

} // namespace

const Api* api = nullptr;

void refuse(const std::string& cause, const std::string& fix) {
    throw std::runtime_error(Problem{{}, cause, fix}.text());
}

void warn(const std::string& text) {
    api->print_warning(text.c_str(), "Riposte", "addons/riposte", 0, 0);
}

void report(const char* where, const char* text) noexcept {
    api->print_error((std::string(where) + ": " + text).c_str(), where, "addons/riposte", 0, 0);
}

std::string type_name(Type type) {
    const Text name;
    api->variant_get_type_name(type, name.raw());
    return type == type::any ? "null" : name.utf8();
}

Name::Name(std::string_view text) {
    api->string_name_new_with_utf8_chars_and_len(raw(), text.empty() ? "" : text.data(), std::ssize(text));
}

Name::~Name() {
    api->variant_get_ptr_destructor(type::name)(raw());
}

Text::Text(std::string_view text) {
    api->string_new_with_utf8_chars_and_len2(raw(), text.empty() ? "" : text.data(), std::ssize(text));
}

Text::~Text() {
    api->variant_get_ptr_destructor(type::string)(raw());
}

std::string Text::utf8() const {
    std::string text(api->string_to_utf8_chars(raw(), nullptr, 0), '\0');
    api->string_to_utf8_chars(raw(), text.data(), std::ssize(text));
    return text;
}

void Variant::take(Type type, const void* native) {
    if (type == type::any) {
        api->variant_new_copy(raw(), native);
    } else {
        api->get_variant_from_type_constructor(type)(raw(), const_cast<void*>(native));
    }
}

void Variant::give(Type wanted, void* native) const {
    if (wanted == type::any) {
        api->variant_new_copy(native, raw());
    } else if (type() == wanted || (!is_nil() && api->variant_can_convert_strict(type(), wanted) != 0)) {
        api->get_variant_to_type_constructor(wanted)(native, raw());
    } else {
        refuse("it needs " + type_name(wanted) + ", not " + kind());
    }
}

Variant Variant::from(Type type, const void* native) {
    Variant value;
    value.take(type, native);
    return value;
}

Variant Variant::make(Type type, std::initializer_list<Variant> arguments) {
    Variant value;
    GDExtensionCallError error{};
    api->variant_construct(type, value.raw(), pointers_to(arguments).data(),
                           static_cast<std::int32_t>(arguments.size()), &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        refuse("it needs " + type_name(type) + ", not " + arguments.begin()->kind());
    }
    return value;
}

Variant Variant::array(std::span<const Variant> items) {
    Variant list = make(type::array);
    for (const Variant& item : items) {
        list.call("append"_n, item);
    }
    return list;
}

Variant Variant::dictionary(std::initializer_list<std::pair<Variant, Variant>> entries) {
    Variant made = make(type::dictionary);
    for (const auto& [key, value] : entries) {
        made.set(key, value);
    }
    return made;
}

Variant Variant::singleton(const Name& name) {
    Object found = api->global_get_singleton(name.raw());
    return from(type::object, static_cast<const void*>(&found));
}

Variant Variant::create(std::string_view class_name,
                        std::initializer_list<std::pair<Variant, Variant>> properties) {
    Variant made = singleton("ClassDB").call("instantiate", class_name);
    for (const auto& [key, value] : properties) {
        made.set(key, value);
    }
    return made;
}

Object Variant::object() const {
    return type() == type::object
               ? api->object_get_instance_from_id(api->variant_get_object_instance_id(raw()))
               : nullptr;
}

bool Variant::is_a(std::string_view class_name) const {
    return is_object() && call("is_class"_n, class_name).as<bool>();
}

std::string Variant::kind() const {
    if (type() != type::object) {
        return type_name(type());
    }
    return is_object() ? call("get_class"_n).as<std::string>() : "a freed object";
}

Variant Variant::call_with(const Name& method, std::initializer_list<Variant> arguments) const {
    Variant result;
    GDExtensionCallError error{GDEXTENSION_CALL_ERROR_INSTANCE_IS_NULL};
    if (type() != type::object || is_object()) {
        api->variant_call(raw(), method.raw(), pointers_to(arguments).data(), std::ssize(arguments),
                          result.raw(), &error);
    }
    if (error.error != GDEXTENSION_CALL_OK) {
        refuse("cannot call " + from(type::name, method.raw()).as<std::string>() + " on " + kind());
    }
    return result;
}

Variant Variant::operator[](const Variant& key) const {
    Variant result;
    GDExtensionBool found = 0;
    api->variant_get(raw(), key.raw(), result.raw(), &found);
    return found != 0 ? result : Variant();
}

bool Variant::equals(const Variant& other) const {
    const Variant result;
    GDExtensionBool is_valid = 0;
    api->variant_evaluate(GDEXTENSION_VARIANT_OP_EQUAL, raw(), other.raw(), result.raw(), &is_valid);
    return is_valid != 0 && result.as<bool>();
}

void Variant::set(const Variant& key, const Variant& value) const {
    GDExtensionBool done = 0;
    api->variant_set(raw(), key.raw(), value.raw(), &done);
    if (done == 0) {
        refuse("cannot set " + key.as<std::string>() + " of " + kind() + " to " + value.kind());
    }
}

std::size_t Variant::size() const {
    return call("size"_n).as<std::size_t>();
}

std::vector<Variant> Variant::items() const {
    if (type() < type::array) {
        refuse("it needs an array, not " + kind());
    }
    std::vector<Variant> list(size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        list[i] = (*this)[i];
    }
    return list;
}

std::pair<void*, std::size_t> Variant::packed_items(Type packed) const {
    using Index = void* (*)(void* array, GDExtensionInt index);
    const auto index_of = [](const std::string& item) {
        return find<Index>(api->look_up, ("packed_" + item + "_array_operator_index").c_str());
    };
    static const std::map<Type, Index> indexers{
        {type::packed<std::byte>, index_of("byte")},     {type::packed<std::int32_t>, index_of("int32")},
        {type::packed<std::int64_t>, index_of("int64")}, {type::packed<float>, index_of("float32")},
        {type::packed<Vec2>, index_of("vector2")},       {type::packed<Vec3>, index_of("vector3")}};
    static const auto inside =
        find<GDExtensionVariantGetInternalPtrFunc (*)(Type)>(api->look_up, "variant_get_ptr_internal_getter");
    if (type() != packed) {
        refuse("it needs " + type_name(packed) + ", not " + kind());
    }
    const std::size_t count = size();
    return {count == 0 ? nullptr : indexers.at(packed)(inside(packed)(raw()), 0), count};
}

Variant direct::AnyMethod::call(Object object, std::span<const Variant> arguments) const {
    Variant result;
    GDExtensionCallError error{};
    api->object_method_bind_call(bind(), object, pointers_to(arguments).data(), std::ssize(arguments),
                                 result.raw(), &error);
    if (error.error != GDEXTENSION_CALL_OK) {
        refuse(std::string("cannot call ") + name_);
    }
    return result;
}

GDExtensionMethodBindPtr direct::AnyMethod::look_up() const {
    bind_ = api->classdb_get_method_bind(Name(class_name_).raw(), Name(name_).raw(), hash_);
    if (bind_ == nullptr) {
        refuse(std::string("this Godot lacks ") + class_name_ + "." + name_, "update the add-on");
    }
    return bind_;
}

} // namespace riposte::godot
