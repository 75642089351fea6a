#include "reference.hpp"

#include "command.hpp"

#include <riposte/content.hpp>
#include <riposte/formats/scene.hpp>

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
    Cells operator()(const std::string& value) const {
        return {value.empty() ? "none" : "`" + value + "`", "text"};
    }
    Cells operator()(Vec3 value) const {
        return {fmt::format("[{}, {}, {}]", value.x, value.y, value.z), "vector"};
    }
    Cells operator()(Quat /*value*/) const { return {"[0, 0, 0]", "rotation"}; }
    Cells operator()(const std::vector<Record>& /*value*/) const {
        return {"[]", "list of records, as below"};
    }
    template <class Item> Cells operator()(const std::vector<Item>& /*value*/) const {
        return {"[]", "list, each " + (*this)(Item{}).second};
    }
};

/// The fields of a list's records follow it, as `windows[].start`.
void print_field(const std::string& prefix, const FieldInfo& field, const FieldValue& value) {
    const auto [usual, values] = std::visit(Describe{field}, value);
    fmt::print("| `{}{}` | {} | {} | {} | {} |\n", prefix, field.name, field.unit, usual, values, field.help);
    for (std::size_t i = 0; field.record != nullptr && i < field.record().fields.size(); ++i) {
        print_field(fmt::format("{}{}[].", prefix, field.name), field.record().fields[i],
                    field.record().usual.values[i]);
    }
}

template <class Def> void print_fields(std::string_view heading) {
    fmt::print("\n## {}\n\n| Field | Unit | Default | Values | Meaning |\n|---|---|---|---|---|\n", heading);
    for (const Field<Def>& field : fields<Def>()) {
        print_field("", field, field.get(Def{}));
    }
}

} // namespace

void print_reference() {
    fmt::print(
        "# Fields\n\n"
        "`riposte fields` prints this page from the field tables in `src/content/`.\n"
        "A field's name is its key in TOML and its member's path in C++. Each row also has a `name` and\n"
        "an `id`; one of them is enough. [bullets.md](bullets.md) and [melee.md](melee.md) tell how the "
        "fields work together.\n\n"
        "A vector is `[x, y, z]`. A rotation is `[x, y, z]` in degrees, applied about Z, then X, then Y, or "
        "a quaternion\n"
        "`[x, y, z, w]`. Seconds may be written as frames, `\"14f\"`, at 30 a second or the file's "
        "`frame_rate`.\n");
    print_fields<BulletDef>("`[[bullet]]`");
    print_fields<AttackDef>("`[[attack]]` and `[[npc_attack]]`");
    print_fields<ActionDef>("`[[spell]]`, `[[item]]` and `[[behavior]]`");
    const Content tables;
    for_each_table(tables, []<class Def>(std::string_view table, const std::vector<Def>& /*rows*/) {
        if constexpr (!std::is_same_v<Def, BulletDef> && !std::is_same_v<Def, AttackDef> &&
                      !std::is_same_v<Def, ActionDef>) {
            print_fields<Def>(fmt::format("`[[{}]]`", table));
        }
    });
    print_fields<Rules>("`[rules]`");
    print_fields<formats::Scene>("A scene file");
}

void declare_fields(Command& command) {
    command.runs([] { return Result<>().map(print_reference); });
    command.examples({"fields > fields.md"});
}

} // namespace riposte::cli
