#include "engine/hint.hpp"

#include "engine/enums.hpp"

#include <fmt/format.h>

namespace riposte::godot {
namespace {

void check_class(const Variant& value, const std::string& class_name) {
    if (!value.is_nil() && value.type() != type::object) {
        refuse("it needs a " + class_name + ", not " + value.kind());
    }
    if (value.is_object() && !value.is_a(class_name)) {
        refuse("it needs a " + class_name + ", not a " + value.kind());
    }
}

} // namespace

Hint Hint::range(double min, double max, double step, std::string_view unit) {
    // A slider over a vast range is of no use, so such a range gets a plain box, open at that end.
    constexpr double vast = 10'000.0;
    const double low = std::max(min, -vast);
    const double high = std::min(max, vast);
    return {.hint = property_hint::range,
            .text = fmt::format("{},{},{}{}{}{}{}{}", low, high, step, low > min ? ",or_less" : "",
                                high < max ? ",or_greater" : "", high - low >= vast ? ",hide_slider" : "",
                                unit.empty() ? "" : ",suffix:", unit),
            .min = min,
            .max = max};
}

Hint Hint::choice(std::span<const std::string_view> names) {
    std::string titles;
    for (const std::string_view name : names) {
        titles += (titles.empty() ? "" : ",") + Variant(name).call("capitalize").as<std::string>();
    }
    return {.hint = property_hint::choice,
            .text = titles,
            .min = 0.0,
            .max = static_cast<double>(names.size()) - 1.0};
}

Hint Hint::resource(const std::string& class_name) {
    return {type::object, property_hint::resource, class_name, class_name};
}

Hint Hint::resources(const std::string& class_name) {
    return {type::array, property_hint::item_type,
            fmt::format("{}/{}:{}", static_cast<int>(type::object), property_hint::resource, class_name),
            class_name};
}

Hint Hint::node(const std::string& class_names) {
    return {type::path, property_hint::node_path, class_names};
}

Hint Hint::layers(bool planar) {
    return {.hint = planar ? property_hint::layers_2d : property_hint::layers_3d};
}

Variant Hint::checked(const Variant& value) const {
    if (type == type::object) {
        check_class(value, class_name);
        return value.is_object() ? value : Variant();
    }
    Variant converted = value.type() == type ? value : Variant::make(*type, {value});
    if (type == type::array && !class_name.empty()) {
        std::ranges::for_each(converted.items(), [&](const Variant& item) { check_class(item, class_name); });
    } else if (type == type::integer || type == type::real) {
        // In single precision, as it will be kept.
        const auto number = value.as<float>();
        if (!(number >= static_cast<float>(min) && number <= static_cast<float>(max))) {
            refuse(fmt::format("{} is out of range", number), fmt::format("use {} to {}", min, max));
        }
    }
    return converted;
}

} // namespace riposte::godot
