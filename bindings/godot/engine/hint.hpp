#pragma once

#include "engine/variant.hpp"

#include <optional>

namespace riposte::godot {

/// What a property or an argument holds, and how the inspector edits it.
struct Hint {
    std::optional<Type> type; ///< By default that of the C++ type.
    std::uint32_t hint = 0;   ///< A `PropertyHint`.
    std::string text;
    std::string class_name; ///< Of an object, or of an array's items. Others are refused.
    double min = -static_cast<double>(unlimited); ///< A number outside is refused.
    double max = static_cast<double>(unlimited);
    bool is_shown = true;

    [[nodiscard]] static Hint of(Type type) { return {.type = type}; }
    [[nodiscard]] static Hint range(double min, double max, double step, std::string_view unit = {});
    [[nodiscard]] static Hint choice(std::span<const std::string_view> names);
    [[nodiscard]] static Hint resource(const std::string& class_name);
    [[nodiscard]] static Hint resources(const std::string& class_name);
    /// A NodePath to one of these classes, which commas separate.
    [[nodiscard]] static Hint node(const std::string& class_names);
    [[nodiscard]] static Hint layers(bool planar);

    /// `value` as this type. Refuses one that is not allowed.
    [[nodiscard]] Variant checked(const Variant& value) const;
};

} // namespace riposte::godot
