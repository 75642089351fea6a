#include "formats/game_tables.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

using State = Sources::State;

/// The last definition of the table's type that fits its rows. One made for its game is preferred.
std::optional<souls::Layout> defined_layout(const State& state, const souls::Table& table,
                                            std::vector<Problem>& warnings) {
    const souls::Param& param = *table.param;
    const std::string_view type = table.known() != nullptr ? table.known()->type : param.type;
    const State::Definition* best = nullptr;
    std::tuple<bool, bool, bool> best_rank;
    for (const State::Definition& definition : state.definitions) {
        const souls::Paramdef& def = definition.paramdef;
        if (type.empty() ? !souls::mentions(definition.source, table.name) : def.type != type) {
            continue;
        }
        const std::tuple rank(param.fits(def.layout(table.regulation_version).row_size),
                              def.data_version == param.data_version,
                              (def.format_version > 200) == param.wide_offsets);
        if (rank >= best_rank) {
            best = &definition;
            best_rank = rank;
        }
    }
    if (best == nullptr) {
        return {};
    }
    souls::Layout layout = best->paramdef.layout(table.regulation_version);
    if (!param.fits(layout.row_size)) {
        warnings.push_back({best->source,
                            fmt::format("it makes rows of {} bytes, but those of {} have {}", layout.row_size,
                                        table.name, param.row_size),
                            "give the definitions of this game and version"});
        return {};
    }
    if (best->paramdef.data_version != param.data_version) {
        warnings.push_back({best->source,
                            fmt::format("it is for version {} of {}, not {}", best->paramdef.data_version,
                                        table.name, param.data_version),
                            "some fields may be misnamed"});
    }
    return layout;
}

std::vector<souls::BuiltInColumn> built_in_columns(const souls::Table& table) {
    // A loose table may be of a known type without a known name.
    const std::vector<std::string_view> names = souls::tables_of_type(table.param->type);
    souls::Table named = table;
    if (table.known() == nullptr && !table.param->type.empty() && !names.empty()) {
        named.name = names.front();
    }
    const Result<souls::Games> game = named.known() != nullptr ? named.game() : fail("", "");
    return game ? souls::built_in_columns(named.known()->role, souls::with_melee(named, *game))
                : std::vector<souls::BuiltInColumn>{};
}

} // namespace

std::optional<TableFields> fields_of(const State& state, const souls::Table& table,
                                     std::vector<Problem>& warnings) {
    TableFields fields{.built_in = built_in_columns(table)};
    const std::optional<souls::Layout> defined = defined_layout(state, table, warnings);
    if (!defined && fields.built_in.empty()) {
        return {};
    }
    fields.is_complete = defined.has_value();
    fields.layout = defined ? *defined : souls::layout_of(fields.built_in);
    souls::number_repeats(fields.layout.fields, &souls::Layout::Field::name);
    return fields;
}

} // namespace riposte::formats
