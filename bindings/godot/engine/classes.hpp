#pragma once

// Makes C++ classes known to Godot, with their help pages.

#include "engine/enums.hpp"
#include "engine/hint.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace riposte::godot {

/// The C++ half of a Godot object, which owns it.
class Instance {
public:
    Instance() = default;
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    virtual ~Instance() = default;

    virtual void notify(int /*what*/) {}

    /// Not for use in a constructor or a destructor.
    [[nodiscard]] Variant self() const {
        return Variant::from(type::object, static_cast<const void*>(&object_));
    }
    [[nodiscard]] Object object() const { return object_; }
    /// Whether it is worth making a signal's arguments.
    [[nodiscard]] bool is_heard(const Name& signal) const;
    /// Null unless `value` is a live object with a `T` behind it.
    template <class T> [[nodiscard]] static T* of(const Variant& value) {
        return dynamic_cast<T*>(behind(value));
    }

private:
    friend class AnyClass;
    [[nodiscard]] static Instance* behind(const Variant& value);

    Object object_ = nullptr;
    const char* class_name_ = "";
};

/// Godot's type for a C++ type. Objects pass as `Variant`, because that can tell when one was freed.
template <class T> constexpr Type type_of() {
    if constexpr (std::is_same_v<T, bool>) {
        return type::boolean;
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return type::integer;
    } else if constexpr (std::is_floating_point_v<T>) {
        return type::real;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return type::string;
    } else if constexpr (requires { typename T::allocator_type; }) {
        return type::packed<typename T::value_type>;
    } else {
        return type::plain<T>;
    }
}

struct Argument {
    std::string name;
    std::optional<Type> type; ///< By default that of the C++ parameter.
    std::optional<Variant> usual;
};

struct Method {
    std::string name;
    std::string help;
    std::vector<Argument> arguments;
    std::optional<Type> result; ///< By default that of the C++ function.
};

using Call = std::function<Variant(Instance&, std::span<const Variant> arguments)>;

/// A class that is being registered. What a refused method returns is its type's zero.
class AnyClass {
public:
    using Maker = std::function<std::unique_ptr<Instance>()>;
    struct Entry;

    AnyClass(const std::string& name, const std::string& base, const std::string& help, Maker make);

    void add_method(const Method& method, Call call);
    void add_property(const std::string& name, const Hint& hint, const std::string& help,
                      std::function<Variant(Instance&)> get,
                      std::function<void(Instance&, const Variant&)> set);
    /// Holds the properties that follow.
    void group(const std::string& title, const std::string& prefix = {});
    void signal(const std::string& name, const std::string& help,
                const std::vector<Argument>& arguments = {});
    void constant(const std::string& enumeration, const std::string& name, std::int64_t value,
                  const std::string& help);

private:
    static Object create(void* entry, GDExtensionBool notifies);
    static void notify(GDExtensionClassInstancePtr instance, std::int32_t what, GDExtensionBool reversed);

    Entry* entry_;
};

template <class T> class Class : public AnyClass {
public:
    /// `made_with` goes to each instance's constructor.
    template <class... With>
    Class(const std::string& name, const std::string& base, const std::string& help, With... made_with)
        : AnyClass(name, base, help, [=] { return std::make_unique<T>(made_with...); }) {}

    template <class Owner, class Out, class... In>
    void method(const Method& about, Out (Owner::*function)(In...)) {
        bind<Out, std::remove_cvref_t<In>...>(about, function, std::index_sequence_for<In...>{});
    }
    template <class Owner, class Out, class... In>
    void method(const Method& about, Out (Owner::*function)(In...) const) {
        bind<Out, std::remove_cvref_t<In>...>(about, function, std::index_sequence_for<In...>{});
    }

    /// A data member. `changed` is called after it was set.
    template <class Owner, class Value>
    void property(const std::string& name, Value Owner::* member, Hint hint, const std::string& help,
                  void (T::*changed)() = nullptr) {
        hint.type = hint.type.value_or(type_of<Value>());
        add_property(
            name, hint, help, [=](Instance& instance) { return Variant(static_cast<T&>(instance).*member); },
            [=](Instance& instance, const Variant& value) {
                static_cast<T&>(instance).*member = value.as<Value>();
                if (changed != nullptr) {
                    (static_cast<T&>(instance).*changed)();
                }
            });
    }

private:
    template <class Out, class... In, class Function, std::size_t... Index>
    void bind(const Method& given, Function function, std::index_sequence<Index...> /*indices*/) {
        Method about{given.name, given.help, given.arguments, given.result};
        ((about.arguments.at(Index).type = about.arguments.at(Index).type.value_or(type_of<In>())), ...);
        if constexpr (!std::is_void_v<Out>) {
            about.result = about.result.value_or(type_of<Out>());
        }
        add_method(about, [=](Instance& instance, [[maybe_unused]] std::span<const Variant> arguments) {
            const auto run = [&] {
                return (static_cast<T&>(instance).*function)(arguments[Index].template as<In>()...);
            };
            if constexpr (std::is_void_v<Out>) {
                run();
                return Variant();
            } else {
                return Variant(run());
            }
        });
    }
};

/// Hands the editor the help of every class.
void load_help();
/// The latest first.
void unregister_classes(std::size_t most = std::numeric_limits<std::size_t>::max());

} // namespace riposte::godot
