#include "formats/stack/game_tables.hpp"

#include "formats/souls/exchange.hpp"
#include "formats/souls/export.hpp"
#include "formats/souls/import.hpp"
#include "formats/store.hpp"

#include <fmt/core.h>

namespace riposte::formats {
namespace {

using State = Sources::State;

/// The last definition of the table's type that fits its rows. One made for its game is preferred.
std::optional<souls::Layout> defined_layout(const State& state, const souls::Table& table,
                                            std::vector<Problem>& warnings) {
    if (table.text) {
        const souls::Paramdef* def = definition_for_text(state, table);
        return def != nullptr ? std::optional(def->layout()) : std::nullopt;
    }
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
                              def.has_wide_offsets() == param.wide_offsets);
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
                            "some fields may be misnamed", WarningKind::other_version});
    }
    return layout;
}

struct BuiltIn {
    const souls::KnownTable* table;
    souls::Games game;
};

std::optional<BuiltIn> built_in_for(const souls::Table& table) {
    // A loose table may be of a known type without a known name.
    const std::vector<std::string_view> names = souls::tables_of_type(table.param->type);
    std::optional<souls::Table> renamed;
    if (table.known() == nullptr && !table.param->type.empty() && !names.empty()) {
        renamed.emplace(table).name = names.front();
    }
    const souls::Table& named = renamed ? *renamed : table;
    const Result<souls::Games> game = named.known() != nullptr ? named.game() : fail("", "");
    return game ? std::optional(BuiltIn{named.known(), souls::with_melee(named, *game)}) : std::nullopt;
}

/// Word by word, so that no number is put together from the bytes of several.
std::string commonest_row(const souls::Param& param, std::size_t row_size) {
    std::string row(row_size, '\0');
    for (std::size_t offset = 0; offset + sizeof(std::uint32_t) <= row_size;
         offset += sizeof(std::uint32_t)) {
        std::unordered_map<std::uint32_t, std::size_t> uses;
        std::size_t most = 0;
        for (const souls::Param::Row& other : param.rows) {
            const auto word = load<std::uint32_t>(other.data, offset);
            if (++uses[word] > most) {
                ++most;
                store(row, offset, word);
            }
        }
    }
    return row;
}

} // namespace

std::optional<TableFields> fields_of(const State& state, const souls::Table& table,
                                     std::vector<Problem>& warnings) {
    TableFields fields;
    if (const std::optional<BuiltIn> known = built_in_for(table)) {
        fields.built_in = souls::built_in_columns(known->table->role, known->game);
    }
    if (table.text) {
        fields.layout = table.text->columns;
        return fields;
    }
    const std::optional<souls::Layout> defined = defined_layout(state, table, warnings);
    if (!defined && fields.built_in.empty()) {
        return {};
    }
    fields.layout = defined ? *defined : souls::layout_of(fields.built_in);
    souls::number_repeats(fields.layout.fields, &souls::Layout::Field::name);
    return fields;
}

ExchangeFields exchange_fields(const State& state, const souls::Table& table) {
    ExchangeFields fields{.row_size = table.param->row_size};
    const bool knows_size = table.text || table.param->rows.size() > 1;
    if (const std::optional<BuiltIn> known = built_in_for(table)) {
        const souls::Role role = known->table->role;
        fields.game = known->game;
        fields.built_in = souls::built_in_columns(role, fields.game);
        fields.other_names = souls::other_names(role, fields.game);
        fields.is_complete = role == souls::Role::bullet;
        fields.layout =
            fields.is_complete ? souls::whole_bullet_layout(fields.game) : souls::layout_of(fields.built_in);
        fields.row_size =
            knows_size ? fields.row_size : known->table->row_sizes[std::countr_zero(fields.game)];
    }
    std::vector<Problem> shown_by_listing;
    if (std::optional<souls::Layout> defined = defined_layout(state, table, shown_by_listing);
        defined && defined->row_size <= souls::largest_row) {
        if (!knows_size && std::exchange(fields.row_size, defined->row_size) != defined->row_size) {
            fields = {.row_size = defined->row_size}; // The game was a guess from too few rows.
        }
        fields.layout = std::move(*defined);
        fields.is_complete = true;
    }
    souls::number_repeats(fields.layout.fields, &souls::Layout::Field::name);
    if (table.text) {
        std::ranges::copy(table.text->columns.fields, std::back_inserter(fields.other_names));
    }
    return fields;
}

const souls::Paramdef* definition_for_text(const State& state, const souls::Table& table) {
    const souls::Param& param = *table.param;
    const souls::Paramdef* last = nullptr;
    for (const auto& [source, def] : state.definitions) {
        if (def.type == param.type && def.has_wide_offsets() == param.wide_offsets &&
            (param.data_version == 0 || def.data_version == param.data_version) &&
            def.layout().row_size == table.text->stored_size) {
            last = &def;
        }
    }
    return last;
}

std::string new_row(const souls::Table& table, const ExchangeFields& fields) {
    std::string row = fields.is_complete || table.text ? std::string(fields.row_size, '\0')
                                                       : commonest_row(*table.param, fields.row_size);
    for (std::size_t index = 0; index < fields.layout.defaults.size(); ++index) {
        if (const souls::Slot& slot = fields.layout.fields[index].slot; slot.count == 1 && !slot.is_text()) {
            souls::write_number(row, slot, fields.layout.defaults[index]);
        }
    }
    if (const auto codec =
            table.known() != nullptr ? souls::RowCodec::of(*table.known(), fields.game, {}) : nullptr) {
        codec->reset(row);
    }
    return row;
}

void list_changed_columns(souls::Table& table, const ExchangeFields& fields) {
    const std::string usual = new_row(table, fields);
    std::vector<souls::Layout::Field>& listed = table.text->columns.fields;
    for (const souls::Layout::Field& field : fields.layout.fields) {
        const auto is_it = [&](const souls::Layout::Field& other) { return other.slot.overlaps(field.slot); };
        const auto differs = [&](const souls::Param::Row& row) {
            return !souls::same_cell(row.data, usual, field.slot);
        };
        if (std::ranges::none_of(listed, is_it) && std::ranges::any_of(table.param->rows, differs)) {
            listed.push_back(field);
        }
    }
}

souls::Context context_of(const State& state) {
    souls::Context context;
    for (const ContentFile* file : state.all<ContentFile>()) {
        for (const Patch& patch : file->patches) {
            if (patch.table == "rules") {
                set_values(patch, context.rules);
            }
        }
    }
    for (const souls::Table* table : state.all<souls::Table>()) {
        const souls::KnownTable* known = table->known();
        if (known != nullptr && known->role == souls::Role::think && table->game()) {
            context.sights = souls::import_sights(*table, *table->game());
        }
    }
    return context;
}

} // namespace riposte::formats
