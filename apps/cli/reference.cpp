#include "reference.hpp"

#include <riposte/fields.hpp>

#include <fmt/format.h>

namespace riposte::cli {
namespace {

/// The default of a field and the values that it takes.
struct Describe {
    using Cells = std::pair<std::string, std::string>;
    const FieldInfo& field;

    [[nodiscard]] std::string bounds() const { return fmt::format("{} to {}", field.min, field.max); }

    Cells operator()(bool value) const { return {fmt::to_string(value), "true, false"}; }
    Cells operator()(float value) const { return {fmt::to_string(value), bounds()}; }
    Cells operator()(std::int32_t value) const { return {fmt::to_string(value), "whole, " + bounds()}; }
    Cells operator()(Choice value) const {
        return {fmt::format("`{}`", field.choices[value.index]),
                fmt::format("`{}`", fmt::join(field.choices, "`, `"))};
    }
    Cells operator()(const Ref& /*value*/) const {
        return {"none", fmt::format("{} name or id", field.refers_to)};
    }
    Cells operator()(const std::vector<Ref>& /*value*/) const {
        return {"[]", fmt::format("list of {} names or ids", field.refers_to)};
    }
    Cells operator()(const std::vector<std::int32_t>& value) const {
        return {fmt::format("[{}]", fmt::join(value, ", ")), "list of whole numbers, " + bounds()};
    }
    /// The help of any other kind of field tells its form.
    template <class Other> Cells operator()(const Other& /*value*/) const { return {}; }
};

template <class Def> void print_fields(std::string_view heading) {
    fmt::print("\n## {}\n\n| Field | Unit | Default | Values | Meaning |\n|---|---|---|---|---|\n", heading);
    for (const Field<Def>& field : fields<Def>()) {
        const auto [usual, values] = std::visit(Describe{field}, field.get(Def{}));
        fmt::print("| `{}` | {} | {} | {} | {} |\n", field.name, field.unit, usual, values, field.help);
    }
}

} // namespace

void print_reference() {
    fmt::print(
        "# Fields\n\n"
        "`riposte fields` prints this page from the field tables in `src/content/`.\n"
        "A field's name is its key in TOML and its member's path in C++. Each row also has a `name` and\n"
        "an `id`; one of them is enough. [bullets.md](bullets.md) tells how the fields work together.\n");
    print_fields<BulletDef>("`[[bullet]]`");
    print_fields<AttackDef>("`[[attack]]` and `[[npc_attack]]`");
    print_fields<ActionDef>("`[[spell]]`, `[[item]]` and `[[behavior]]`");
    print_fields<Rules>("`[rules]`");
}

} // namespace riposte::cli
