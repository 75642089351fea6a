#include "engine/classes.hpp"

#include "engine/direct.hpp"

#include <fmt/format.h>

#include <deque>
#include <list>

namespace riposte::godot {
namespace {

// From Godot's `PropertyUsageFlags`.
constexpr std::uint32_t usage_stored = 2;
constexpr std::uint32_t usage_shown = 4;
constexpr std::uint32_t usage_any_type = 1U << 17U;

struct Bound {
    std::string place; ///< "Class.method", for errors.
    std::vector<Type> arguments;
    std::vector<Variant> defaults; ///< Of the last arguments.
    std::optional<Type> result;
    Call call;

    Variant run(void* instance, std::span<const Variant> values) const {
        Variant value;
        if (!guarded(place.c_str(), [&] { value = call(*static_cast<Instance*>(instance), values); }) &&
            result.value_or(type::any) != type::any) {
            value = Variant::make(*result);
        }
        return value;
    }
};

void call_with_variants(void* method, void* instance, const GDExtensionConstVariantPtr* given,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
    const Bound& bound = *static_cast<const Bound*>(method);
    const auto most = static_cast<std::int32_t>(bound.arguments.size());
    const auto least = most - static_cast<std::int32_t>(bound.defaults.size());
    if (count < least || count > most) {
        *error = count < least ? GDExtensionCallError{GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least}
                               : GDExtensionCallError{GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
        return;
    }
    std::array<Variant, most_arguments> values;
    for (std::int32_t i = 0; i < most; ++i) {
        values.at(i) = i < count ? Variant::from(type::any, given[i]) : bound.defaults[i - least];
    }
    *error = {GDEXTENSION_CALL_OK};
    bound.run(instance, values).give(type::any, result);
}

void call_with_pointers(void* method, void* instance, const GDExtensionConstTypePtr* given,
                        GDExtensionTypePtr result) {
    const Bound& bound = *static_cast<const Bound*>(method);
    std::array<Variant, most_arguments> values;
    for (std::size_t i = 0; i < bound.arguments.size(); ++i) {
        values.at(i) = Variant::from(bound.arguments[i], given[i]);
    }
    const Variant value = bound.run(instance, values);
    if (!bound.result || result == nullptr) {
        return;
    }
    // The caller has put an empty value there.
    const auto destroy =
        *bound.result == type::any ? api->variant_destroy : api->variant_get_ptr_destructor(*bound.result);
    if (destroy != nullptr) {
        destroy(result);
    }
    value.give(*bound.result, result);
}

/// Keeps the strings that the engine's descriptions point at.
class Descriptions {
public:
    GDExtensionPropertyInfo of(const std::string& name, const Hint& hint) {
        const Type type = hint.type.value_or(type::any);
        return {type,
                names_.emplace_back(name).raw(),
                names_.emplace_back(type == type::object ? hint.class_name : "").raw(),
                hint.hint,
                texts_.emplace_back(hint.text).raw(),
                usage_stored | (hint.is_shown ? usage_shown : 0) | (type == type::any ? usage_any_type : 0)};
    }
    std::vector<GDExtensionPropertyInfo> of(const std::vector<Argument>& arguments) {
        std::vector<GDExtensionPropertyInfo> all;
        all.reserve(arguments.size());
        for (const Argument& argument : arguments) {
            all.push_back(of(argument.name, {.type = argument.type}));
        }
        return all;
    }

private:
    std::deque<Name> names_;
    std::deque<Text> texts_;
};

std::string xml(const std::string& text) {
    return Variant(text).call("xml_escape").as<std::string>();
}

/// As Godot's help shows it, where `code` is [code]code[/code].
std::string marked_up(const std::string& help) {
    std::string text;
    bool in_code = false;
    for (const char letter : xml(help)) {
        in_code = in_code != (letter == '`');
        const char* tag = in_code ? "[code]" : "[/code]";
        text += letter == '`' ? tag : std::string(1, letter);
    }
    return text;
}

std::string help_type(std::optional<Type> type) {
    return type.value_or(type::any) == type::any ? "Variant" : type_name(*type);
}

std::string help_of(const std::vector<Argument>& arguments, const std::string& help) {
    std::string text;
    for (const Argument& argument : arguments) {
        text += fmt::format(R"(<param index="{}" name="{}" type="{}"/>)", &argument - arguments.data(),
                            argument.name, help_type(argument.type));
    }
    return text + "<description>" + marked_up(help) + "</description>";
}

} // namespace

struct AnyClass::Entry {
    std::string name;
    std::string base;
    std::string help;
    Maker make;
    std::list<Bound> methods;
    std::string method_help;
    std::string member_help;
    std::string signal_help;
    std::string constant_help;

    void bind(const Method& method, const std::string& place, Call call);
};

namespace {

/// Never freed: at exit its variants would call an engine that is gone.
std::list<AnyClass::Entry>& entries() {
    static auto* const all = new std::list<AnyClass::Entry>;
    return *all;
}

} // namespace

bool Instance::is_heard(const Name& signal) const {
    return direct::has_connections(object_, signal);
}

Instance* Instance::behind(const Variant& value) {
    Object object = value.object();
    return object == nullptr
               ? nullptr
               : static_cast<Instance*>(api->object_get_instance_binding(object, api->library, nullptr));
}

Object AnyClass::create(void* entry, GDExtensionBool notifies) {
    const Entry& of = *static_cast<const Entry*>(entry);
    Instance* instance = of.make().release();
    Object object = api->classdb_construct_object2(Name(of.base).raw());
    instance->object_ = object;
    instance->class_name_ = of.name.c_str();
    static constexpr GDExtensionInstanceBindingCallbacks no_callbacks{};
    api->object_set_instance(object, Name(of.name).raw(), instance);
    api->object_set_instance_binding(object, api->library, instance, &no_callbacks);
    if (notifies != 0) {
        // Not through a Variant, which would take the only reference to a new Resource and so free it.
        guarded(of.name.c_str(), [&] { direct::notify(object, notification::created, false); });
    }
    return object;
}

void AnyClass::notify(GDExtensionClassInstancePtr instance, std::int32_t what, GDExtensionBool /*reversed*/) {
    auto* notified = static_cast<Instance*>(instance);
    guarded(notified->class_name_, [&] { notified->notify(what); });
}

AnyClass::AnyClass(const std::string& name, const std::string& base, const std::string& help, Maker make)
    : entry_(&entries().emplace_back(Entry{name, base, help, std::move(make)})) {
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.notification_func = notify;
    info.create_instance_func = create;
    info.free_instance_func = [](void* /*entry*/, void* instance) {
        delete static_cast<Instance*>(instance);
    };
    info.class_userdata = entry_;
    api->classdb_register_extension_class4(api->library, Name(name).raw(), Name(base).raw(), &info);
}

void AnyClass::Entry::bind(const Method& method, const std::string& place, Call call) {
    Bound& bound = methods.emplace_back(Bound{name + "." + place, {}, {}, method.result, std::move(call)});
    for (const Argument& argument : method.arguments) {
        bound.arguments.push_back(argument.type.value_or(type::any));
        if (argument.usual) {
            bound.defaults.push_back(*argument.usual);
        }
    }
    std::vector<GDExtensionVariantPtr> defaults(bound.defaults.size());
    std::ranges::transform(bound.defaults, defaults.begin(), &Variant::raw);
    Descriptions descriptions;
    GDExtensionPropertyInfo result = descriptions.of("", {.type = method.result});
    std::vector<GDExtensionPropertyInfo> arguments = descriptions.of(method.arguments);
    std::vector<GDExtensionClassMethodArgumentMetadata> metadata(arguments.size());
    const Name method_name(method.name);
    const GDExtensionClassMethodInfo info{method_name.raw(),
                                          &bound,
                                          call_with_variants,
                                          call_with_pointers,
                                          GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                          static_cast<GDExtensionBool>(method.result.has_value()),
                                          &result,
                                          {},
                                          static_cast<std::uint32_t>(arguments.size()),
                                          arguments.data(),
                                          metadata.data(),
                                          static_cast<std::uint32_t>(defaults.size()),
                                          defaults.data()};
    api->classdb_register_extension_class_method(api->library, Name(name).raw(), &info);
}

void AnyClass::add_method(const Method& method, Call call) {
    entry_->bind(method, method.name, std::move(call));
    entry_->method_help += fmt::format(R"(<method name="{}"><return type="{}"/>{}</method>)", method.name,
                                       method.result ? help_type(method.result) : "void",
                                       help_of(method.arguments, method.help));
}

void AnyClass::add_property(const std::string& name, const Hint& hint, const std::string& help,
                            std::function<Variant(Instance&)> get,
                            std::function<void(Instance&, const Variant&)> set) {
    const Type passed = hint.type == type::object ? type::any : *hint.type;
    entry_->bind({.name = "get_" + name, .result = passed}, name,
                 [get = std::move(get)](Instance& instance, auto /*none*/) { return get(instance); });
    entry_->bind({.name = "set_" + name, .arguments = {{"value", passed}}}, name,
                 [set = std::move(set), hint](Instance& instance, std::span<const Variant> arguments) {
                     set(instance, hint.checked(arguments[0]));
                     return Variant();
                 });
    Descriptions descriptions;
    const GDExtensionPropertyInfo info = descriptions.of(name, hint);
    api->classdb_register_extension_class_property(api->library, Name(entry_->name).raw(), &info,
                                                   Name("set_" + name).raw(), Name("get_" + name).raw());
    entry_->member_help +=
        fmt::format(R"(<member name="{0}" type="{1}" setter="set_{0}" getter="get_{0}">{2}</member>)", name,
                    hint.type == type::object ? hint.class_name : help_type(hint.type), marked_up(help));
}

void AnyClass::group(const std::string& title, const std::string& prefix) {
    api->classdb_register_extension_class_property_group(api->library, Name(entry_->name).raw(),
                                                         Text(title).raw(), Text(prefix).raw());
}

void AnyClass::signal(const std::string& name, const std::string& help,
                      const std::vector<Argument>& arguments) {
    Descriptions descriptions;
    api->classdb_register_extension_class_signal(api->library, Name(entry_->name).raw(), Name(name).raw(),
                                                 descriptions.of(arguments).data(), std::ssize(arguments));
    entry_->signal_help += fmt::format(R"(<signal name="{}">{}</signal>)", name, help_of(arguments, help));
}

void AnyClass::constant(const std::string& enumeration, const std::string& name, std::int64_t value,
                        const std::string& help) {
    api->classdb_register_extension_class_integer_constant(
        api->library, Name(entry_->name).raw(), Name(enumeration).raw(), Name(name).raw(), value, 0);
    entry_->constant_help += fmt::format(R"(<constant name="{}" value="{}" enum="{}">{}</constant>)", name,
                                         value, enumeration, marked_up(help));
}

void load_help() {
    const auto load = find<void (*)(const char*)>(api->look_up, "editor_help_load_xml_from_utf8_chars");
    for (const AnyClass::Entry& entry : entries()) {
        load(fmt::format(R"(<?xml version="1.0" encoding="UTF-8" ?><class name="{}" inherits="{}">)"
                         "<brief_description>{}</brief_description><description>{}</description>"
                         "<methods>{}</methods><members>{}</members><signals>{}</signals>"
                         "<constants>{}</constants></class>",
                         entry.name, entry.base, marked_up(entry.help.substr(0, entry.help.find('.') + 1)),
                         marked_up(entry.help), entry.method_help, entry.member_help, entry.signal_help,
                         entry.constant_help)
                 .c_str());
    }
}

void unregister_classes(std::size_t most) {
    for (; most > 0 && !entries().empty(); --most, entries().pop_back()) {
        api->classdb_unregister_extension_class(api->library, Name(entries().back().name).raw());
    }
}

} // namespace riposte::godot
