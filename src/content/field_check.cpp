#include <riposte/fields.hpp>

#include <array>
#include <charconv>

namespace riposte {
namespace {

std::string number_text(double value) {
    std::array<char, 32> text{};
    constexpr int digits = 7;
    return {
        text.data(),
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

Result<> check_number(const FieldInfo& field, double value) {
    if (value >= field.min && value <= field.max) {
        return {};
    }
    const std::string unit = field.unit.empty() ? "" : " " + std::string(field.unit);
    return fail("", number_text(value) + " is out of range",
                "use " + number_text(field.min) + " to " + number_text(field.max) + unit);
}

} // namespace

Result<> FieldInfo::check(const FieldValue& value) const {
    if (const auto* real = std::get_if<float>(&value)) {
        return check_number(*this, *real);
    }
    if (const auto* whole = std::get_if<std::int32_t>(&value)) {
        return check_number(*this, *whole);
    }
    if (const auto* list = std::get_if<std::vector<std::int32_t>>(&value)) {
        for (const std::int32_t item : *list) {
            if (Result<> checked = check_number(*this, item); !checked) {
                return checked;
            }
        }
    }
    if (const auto* choice = std::get_if<Choice>(&value);
        choice != nullptr && choice->index >= choices.size()) {
        return fail("", std::to_string(choice->index) + " is none of the field's choices");
    }
    if (const auto* refs = std::get_if<std::vector<Ref>>(&value);
        refs != nullptr && refs->size() > max_hit_effects) {
        return fail("", "the list has " + std::to_string(refs->size()) + " entries",
                    "keep at most " + std::to_string(max_hit_effects));
    }
    return {};
}

} // namespace riposte
