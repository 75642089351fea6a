// Lists game tables as they are stored, and our own tables as all the files together leave them.

#include "content/lookup.hpp"
#include "formats/souls/melee_rows.hpp"
#include "formats/stack/game_tables.hpp"

#include <fmt/format.h>

namespace riposte::formats {
namespace {

using State = Sources::State;

/// The index of the first row with that id or, failing that, name.
Result<std::size_t> find_row(std::string_view table, const std::vector<RowInfo>& rows,
                             std::string_view wanted) {
    const std::optional<DefId> id = whole_number<DefId>(wanted);
    auto found = std::ranges::find(rows, id, &RowInfo::id);
    if (found == rows.end() && !wanted.empty()) {
        found = std::ranges::find_if(rows, [&](const RowInfo& row) { return same_name(row.name, wanted); });
    }
    if (found != rows.end()) {
        return static_cast<std::size_t>(found - rows.begin());
    }
    const std::string near = id ? "" : suggest(wanted, names_of(rows));
    return fail("", fmt::format("{} has no row '{}'", table, wanted),
                near.empty() ? "leave out --row to list them" : near);
}

// Game tables

std::vector<RowInfo> rows_of(const souls::Table& table) {
    std::vector<RowInfo> rows;
    for (const souls::Param::Row& row : table.param->rows) {
        rows.push_back({row.id, table.row_name(row)});
    }
    return rows;
}

/// The built-in columns, under the names that `fields` gives them.
std::vector<StoredColumn> stored_columns(const TableFields& fields) {
    std::vector<StoredColumn> columns;
    for (const souls::BuiltInColumn& column : fields.built_in) {
        const auto named = std::ranges::find_if(fields.layout.fields, [&](const souls::Layout::Field& field) {
            return field.slot.starts_with(column.slot);
        });
        columns.push_back({named != fields.layout.fields.end() ? named->name : column.name,
                           std::string(column.field), column.idle, column.takes});
    }
    return columns;
}

TableListing list_table(const State& state, const souls::Table& table) {
    TableListing listing{.name = table.name, .rows = rows_of(table)};
    listing.content_table = table.known() != nullptr ? table.known()->content_table : "";
    listing.is_text = table.text.has_value();
    const std::vector<souls::Param::Row>& rows = table.param->rows;
    std::ranges::transform(rows, std::back_inserter(listing.bytes), &souls::Param::Row::data);
    const std::optional<TableFields> fields = fields_of(state, table, listing.warnings);
    if (const auto slot = souls::variation_slot(table, fields ? fields->layout : souls::Layout())) {
        listing.first_behavior = [&rows, slot](std::size_t row) {
            return souls::first_behavior(souls::read_number(rows[row].data, *slot));
        };
    }
    if (!fields) {
        listing.warnings.push_back({table.name, "its fields are not known",
                                    "give the game's definitions with --defs", WarningKind::unknown_fields});
        listing.cells = [&rows](std::size_t row) {
            const std::vector<std::uint8_t> bytes(rows[row].data.begin(), rows[row].data.end());
            return std::vector<Cell>{{"bytes", fmt::format("{:02x}", fmt::join(bytes, " "))}};
        };
        return listing;
    }
    listing.columns = stored_columns(*fields);
    listing.known_bits = souls::mask_of(fields->layout.fields, table.param->row_size, false);
    listing.cells = [&rows, layout = fields->layout](std::size_t row) {
        return souls::read_cells(rows[row].data, layout);
    };
    listing.number = [&rows, columns = fields->built_in](std::size_t row, std::size_t column) {
        return souls::read_number(rows[row].data, columns[column].slot);
    };
    return listing;
}

Result<RowListing> list_row(const State& state, const souls::Table& table, std::string_view wanted) {
    const TableListing all = list_table(state, table);
    return find_row(table.name, all.rows, wanted).map([&](std::size_t index) {
        RowListing listing{all.rows[index], all.cells(index)};
        if (const auto count = std::ranges::count(all.rows, listing.id, &RowInfo::id); count > 1) {
            listing.warnings.push_back({table.name, fmt::format("{} rows have the id {}", count, listing.id),
                                        "the first counts", WarningKind::repeated_id});
        }
        std::ranges::copy(all.warnings, std::back_inserter(listing.warnings));
        return listing;
    });
}

// Timelines and weapon models

std::vector<RowInfo> rows_of(const Timelines& timelines) {
    std::vector<RowInfo> rows;
    rows.reserve(timelines.read.clips.size());
    for (const souls::Tae::Clip& clip : timelines.read.clips) {
        rows.push_back({clip.id, ""});
    }
    return rows;
}

std::vector<Cell> cells_of(const Timelines& timelines, std::size_t index) {
    const souls::Tae::Clip& clip = timelines.read.clips[index];
    std::vector<Cell> cells;
    if (clip.same_as) {
        cells.push_back({"same as", std::int64_t{*clip.same_as}});
    }
    for (const souls::Tae::Event& event : clip.events) {
        std::string text = fmt::format("{:.3f} to {:.3f} s", event.start, event.end);
        for (const souls::Tae::Argument& known : timelines.read.arguments(event.type)) {
            const double value = souls::read_number(event.arguments, known.slot);
            text += known.slot.storage == souls::Storage::f32 ? fmt::format(", {} {:g}", known.name, value)
                                                              : fmt::format(", {} {}", known.name, value);
        }
        cells.push_back({souls::event_name(event.type), text});
    }
    souls::number_repeats(cells, &Cell::field);
    return cells;
}

std::vector<RowInfo> rows_of(const WeaponModel& model) {
    std::vector<RowInfo> rows;
    rows.reserve(model.read.points.size());
    for (const souls::Flver::Point& point : model.read.points) {
        rows.push_back({point.id, ""});
    }
    return rows;
}

std::vector<Cell> cells_of(const WeaponModel& model, std::size_t index) {
    const auto& [id, position, bone] = model.read.points[index];
    return {{"position", std::vector<Scalar>{position.x, position.y, position.z}}, {"bone", bone}};
}

template <class Read> TableListing list_table(const State& /*state*/, const Asset<Read>& asset) {
    return {asset.name, rows_of(asset), [&asset](std::size_t row) { return cells_of(asset, row); }};
}

template <class Read>
Result<RowListing> list_row(const State& /*state*/, const Asset<Read>& asset, std::string_view wanted) {
    const std::vector<RowInfo> rows = rows_of(asset);
    return find_row(asset.name, rows, wanted).map([&](std::size_t index) {
        return RowListing{rows[index], cells_of(asset, index)};
    });
}

// Halo tags

/// The tags of one group, which are listed as the rows of a table.
using TagTable = std::vector<const halo::TagFile*>;

std::vector<RowInfo> rows_of(const TagTable& tags) {
    std::vector<RowInfo> rows;
    for (const halo::TagFile* file : tags) {
        rows.push_back({id_from_name(file->name), file->name});
    }
    return rows;
}

TableListing list_table(const State& /*state*/, const TagTable& tags) {
    return {std::string(tags.front()->tag.group->table), rows_of(tags),
            [tags](std::size_t row) { return halo::cells_of(tags[row]->tag); }};
}

Result<RowListing> list_row(const State& /*state*/, const TagTable& tags, std::string_view wanted) {
    const std::vector<RowInfo> rows = rows_of(tags);
    return complete_tag_name(names_of(rows), wanted)
        .and_then(
            [&](const std::string& name) { return find_row(tags.front()->tag.group->table, rows, name); })
        .map([&](std::size_t index) {
            return RowListing{rows[index], halo::cells_of(tags[index]->tag), tags[index]->warnings()};
        });
}

// Our tables

template <class Def> std::vector<Cell> cells_of(const Def& def) {
    std::vector<Cell> cells;
    for (const Field<Def>& field : fields<Def>()) {
        std::ranges::move(formats::cells_of(field, field.get(def)), std::back_inserter(cells));
    }
    return cells;
}

/// The rules count as a table of one row.
std::vector<RowInfo> rows_of(const Content& content, std::string_view name) {
    std::vector<RowInfo> found;
    if (name == "rules") {
        found.push_back({0, "rules"});
    }
    for_each_table(content, [&](std::string_view table, const auto& rows) {
        for (std::size_t index = 0; table == name && index < rows.size(); ++index) {
            found.push_back({id_of(rows[index]), rows[index].name});
        }
    });
    return found;
}

std::vector<Cell> cells_of(const Content& content, std::string_view name, std::size_t index) {
    std::vector<Cell> cells = name == "rules" ? cells_of(content.rules) : std::vector<Cell>{};
    for_each_table(content, [&](std::string_view table, const auto& rows) {
        if (table == name) {
            cells = cells_of(rows[index]);
        }
    });
    return cells;
}

Result<RowListing> list_row(const Content& content, std::string_view name, std::string_view wanted) {
    const std::vector<RowInfo> infos = rows_of(content, name);
    return find_row(name, infos, wanted).map([&](std::size_t index) {
        return RowListing{infos[index], cells_of(content, name, index)};
    });
}

/// The last TOML or glTF file with rows of that table, or null.
const std::string* last_file_with(const State& state, std::string_view table) {
    const std::string* last = nullptr;
    for (const Character* model : state.all<Character>()) {
        last = table == "skeleton" || table == "clip" ? &model->source : last;
    }
    for (const ContentFile* file : state.all<ContentFile>()) {
        last = std::ranges::count(file->tables, table) != 0 ? &file->name : last;
    }
    return last;
}

/// Calls `list_game(table)` or `list_ours(content, name)`. "Bullet" is the game's table, and so is "bullet"
/// unless a TOML file has bullets too.
template <class ListGame, class ListOurs>
auto with_table(const Sources& sources, const State& state, std::string_view wanted, ListGame list_game,
                ListOurs list_ours) -> std::invoke_result_t<ListGame, const souls::Table&> {
    std::vector<std::string_view> names = own_tables();
    const auto ours =
        std::ranges::find_if(names, [&](std::string_view name) { return same_name(name, wanted); });
    const std::vector<const souls::Table*> tables = state.all<souls::Table>();
    const auto game = std::ranges::find_if(
        tables, [&](const souls::Table* table) { return same_name(table->name, wanted); });
    if (game != tables.end() && last_file_with(state, wanted) == nullptr) {
        return (*game)->param.and_then([&](const souls::Param& /*param*/) { return list_game(**game); });
    }
    for (const halo::Group& group : halo::groups()) {
        if (same_name(group.table, wanted) && !state.tags.of_group(group).empty()) {
            return list_game(state.tags.of_group(group));
        }
    }
    if (ours != names.end()) {
        std::vector<Problem> warnings;
        return sources.content(warnings).and_then(
            [&](Content&& content) { return list_ours(std::move(content), *ours); });
    }
    for (const State::Layer& layer : state.layers) {
        const auto* timelines = std::get_if<Timelines>(&layer);
        const auto* model = std::get_if<WeaponModel>(&layer);
        if (timelines != nullptr || model != nullptr || std::holds_alternative<souls::Table>(layer)) {
            names.push_back(
                std::visit([](const auto& held) -> std::string_view { return held.name; }, layer));
            if (same_name(names.back(), wanted) && (timelines != nullptr || model != nullptr)) {
                return timelines != nullptr ? list_game(*timelines) : list_game(*model);
            }
        }
    }
    const std::string near = suggest(wanted, names);
    return fail("", fmt::format("there is no table '{}'", wanted),
                near.empty() ? "leave out --table to list them" : near);
}

} // namespace

Result<std::vector<TableInfo>> Sources::tables() const {
    std::vector<TableInfo> infos;
    for (const souls::Table* table : state_->all<souls::Table>()) {
        if (table->param) {
            infos.push_back({table->name, table->param->rows.size(), table->param->type, table->source});
        } else {
            infos.push_back({.name = table->name, .source = table->source, .problem = table->param.error()});
        }
    }
    for (const Timelines* timelines : state_->all<Timelines>()) {
        infos.push_back({timelines->name, timelines->read.clips.size(), "TAE", timelines->source});
    }
    for (const WeaponModel* model : state_->all<WeaponModel>()) {
        infos.push_back({model->name, model->read.points.size(), "FLVER", model->source});
    }
    for (const halo::Group& group : halo::groups()) {
        if (const TagTable tags = state_->tags.of_group(group); !tags.empty()) {
            infos.push_back({std::string(group.table), tags.size(), "Halo tags", tags.back()->source});
        }
    }
    if (state_->all<ContentFile>().empty() && state_->all<Character>().empty()) {
        return infos;
    }
    std::vector<Problem> warnings;
    return content(warnings).map([&](const Content& all) {
        for (const std::string_view name : own_tables()) {
            if (const std::string* source = last_file_with(*state_, name)) {
                infos.push_back({std::string(name), rows_of(all, name).size(), "", *source});
            }
        }
        return infos;
    });
}

std::vector<TableInfo> Sources::definitions() const {
    std::vector<TableInfo> infos;
    for (const auto& [source, def] : state_->definitions) {
        infos.push_back({def.type, def.layout().fields.size(), def.type, source});
    }
    return infos;
}

std::vector<TableInfo> Sources::name_lists() const {
    std::vector<TableInfo> infos;
    for (const State::NameList& names : state_->name_lists) {
        infos.push_back({names.list->table, names.list->names.size(), "", names.source});
    }
    return infos;
}

Result<std::vector<RowInfo>> Sources::rows(std::string_view table) const {
    const auto list = [](const auto&... where) -> Result<std::vector<RowInfo>> { return rows_of(where...); };
    return with_table(*this, *state_, table, list, list);
}

Result<TableListing> Sources::table(std::string_view name) const {
    return with_table(
        *this, *state_, name,
        [&](const auto& found) -> Result<TableListing> { return list_table(*state_, found); },
        [](Content all, std::string_view ours) -> Result<TableListing> {
            const auto held = std::make_shared<const Content>(std::move(all));
            return TableListing{.name = std::string(ours),
                                .rows = rows_of(*held, ours),
                                .cells = [held, ours](std::size_t row) { return cells_of(*held, ours, row); },
                                .content_table = std::string(ours)};
        });
}

Result<RowListing> Sources::row(std::string_view table, std::string_view id_or_name) const {
    return with_table(
        *this, *state_, table, [&](const auto& found) { return list_row(*state_, found, id_or_name); },
        [&](const Content& all, std::string_view name) {
            return list_row(all, name, id_or_name).or_else([&](const Problem& problem) -> Result<RowListing> {
                std::vector<Problem> warnings; // A game's melee rows are imported only on request.
                const Result<Selection> one =
                    select({{std::string(name), std::string(id_or_name)}}, warnings);
                return one ? list_row(one->catalog.content(), name, std::to_string(one->ids.front()))
                           : tl::unexpected(problem);
            });
        });
}

} // namespace riposte::formats
