#include "content/names.hpp"

#include <riposte/fields.hpp>

#include <cmath>

namespace riposte {
namespace {

Result<> check_number(const FieldInfo& field, double value) {
    // As floats: 0.01F is less than 0.01.
    const auto rounded = [](double bound) {
        return std::abs(bound) < 1.0e6 ? static_cast<float>(bound) : bound;
    };
    if (value >= rounded(field.min) && value <= rounded(field.max)) {
        return {};
    }
    const std::string unit = field.unit.empty() ? "" : " " + std::string(field.unit);
    return fail("", number_text(value) + " is out of range",
                "use " + number_text(field.min) + " to " + number_text(field.max) + unit);
}

struct Check {
    const FieldInfo& field;

    Result<> operator()(bool /*value*/) const { return {}; }
    Result<> operator()(const Ref& /*value*/) const { return {}; }
    Result<> operator()(const std::string& /*value*/) const { return {}; }
    Result<> operator()(float value) const { return check_number(field, value); }
    Result<> operator()(std::int32_t value) const { return check_number(field, value); }
    Result<> operator()(Vec3 v) const {
        return (*this)(v.x).and_then([&] { return (*this)(v.y); }).and_then([&] { return (*this)(v.z); });
    }
    Result<> operator()(Quat rotation) const {
        if (std::abs(dot(rotation, rotation) - 1.0F) < 0.1F) {
            return {};
        }
        return fail("", "it is not a rotation", "give a quaternion of length 1");
    }
    Result<> operator()(Choice choice) const {
        if (choice.index < field.choices.size()) {
            return {};
        }
        return fail("", std::to_string(choice.index) + " is none of the field's choices");
    }
    Result<> operator()(const Record& record) const {
        const std::vector<FieldInfo>& inner = field.record().fields;
        for (std::size_t i = 0; i < inner.size(); ++i) {
            if (const Result<> checked = inner[i].check(record.values[i]); !checked) {
                return fail("." + std::string(inner[i].name) + checked.error().place, checked.error().cause,
                            checked.error().fix);
            }
        }
        return {};
    }
    template <class Item> Result<> operator()(const std::vector<Item>& list) const {
        if (list.size() > field.most_items) {
            return fail("", "the list has " + std::to_string(list.size()) + " entries",
                        "keep at most " + std::to_string(field.most_items));
        }
        for (std::size_t i = 0; i < list.size(); ++i) {
            if (Result<> checked = (*this)(list[i]); !checked) {
                checked.error().place.insert(0, field.record != nullptr ? item_place("", i) : "");
                return checked;
            }
        }
        return {};
    }
};

} // namespace

Result<> FieldInfo::check(const FieldValue& value) const {
    return std::visit(Check{*this}, value);
}

} // namespace riposte
