// Loading, rows, baking and catalogs.

#include "tables.hpp"

#include <riposte/formats/sources.hpp>

#include <ranges>

namespace riposte::c {
namespace {

template <class Def> Table fields_table(std::string_view name) {
    Table table{name, {fields<Def>().begin(), fields<Def>().end()}};
    table.usual.values = list_of(fields<Def>(), [](const Field<Def>& field) { return field.get(Def{}); });
    table.get = [](const AnyRow& row, std::size_t field) {
        return fields<Def>()[field].get(*static_cast<const Def*>(row.def));
    };
    table.set = [](const AnyRow& row, std::size_t field, const FieldValue& value) {
        fields<Def>()[field].set(*static_cast<Def*>(row.def), value);
    };
    return table;
}

/// The rows of the table with this name, which holds `Def`s.
template <class Def> std::vector<Def>& rows_of(const Content& content, std::string_view table) {
    const std::vector<Def>* found = nullptr;
    for_each_table(content, [&]<class Row>(std::string_view name, const std::vector<Row>& rows) {
        if constexpr (std::is_same_v<Row, Def>) {
            found = found == nullptr || name == table ? &rows : found;
        }
    });
    return const_cast<std::vector<Def>&>(*found); // Rows of a catalog are only ever read.
}

template <class Def> Table rows_table(std::string_view name) {
    Table table = fields_table<Def>(name);
    table.size = [name](const Content& content) { return rows_of<Def>(content, name).size(); };
    table.row = [name](const Content& content, std::size_t index) {
        Def& def = rows_of<Def>(content, name)[index];
        return AnyRow{def.id, def.name.c_str(), &def};
    };
    table.add = [name](Content& content, DefId id, const char* row_name) {
        Def def{.id = id, .name = row_name};
        rows_of<Def>(content, name).push_back(std::move(def));
    };
    return table;
}

std::vector<Table> make_tables() {
    std::vector<Table> all;
    const Content none;
    for_each_table(none, [&]<class Def>(std::string_view name, const std::vector<Def>& /*rows*/) {
        all.push_back(rows_table<Def>(name));
    });
    Table& rules = all.emplace_back(fields_table<Rules>("rules"));
    rules.size = [](const Content& /*content*/) { return std::size_t{1}; };
    rules.row = [](const Content& content, std::size_t /*index*/) {
        return AnyRow{.def = const_cast<Rules*>(&content.rules)};
    };
    return all;
}

const Table& find_table(const char* name) {
    return tables()[index_of(tables(), "table", need_text(name, "table"))];
}

RiposteRow row_at(RiposteContent* content, const Table& table, std::size_t index) {
    return {content, static_cast<std::uint32_t>(&table - tables().data()), static_cast<std::uint32_t>(index)};
}

/// An id goes before a name that reads like it.
std::size_t find_row(const Content& content, const Table& table, const char* id_or_name) {
    if (!table.add) {
        return 0;
    }
    const std::string_view wanted = need_text(id_or_name, "id_or_name");
    std::vector<std::string_view> names(table.size(content));
    for (std::size_t i = 0; i < names.size(); ++i) {
        const AnyRow row = table.row(content, i);
        if (row.id != no_def && std::to_string(row.id) == wanted) {
            return i;
        }
        names[i] = row.name;
    }
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return !name.empty() && same_name(name, wanted); });
    if (found == names.end()) {
        refuse_name(table.name, wanted, names);
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<std::filesystem::path> paths_of(const RipostePaths& given) {
    return list_of(need_array(given.paths, given.count, "paths"), [](const char* path) {
        const std::string_view text = need_text(path, "a path");
        return std::filesystem::path(std::u8string(text.begin(), text.end()));
    });
}

formats::Sources stack(const RiposteSources& given) {
    const std::string table = given.table != nullptr ? given.table : "";
    formats::Sources sources;
    if (given.builtin) {
        value_of(sources.add_builtin());
    }
    value_of(sources.add_all({.sources = paths_of({given.paths, given.path_count}),
                              .table = table,
                              .tags = paths_of(given.tags)}));
    for (const RiposteFile& file : need_array(given.files, given.file_count, "files")) {
        const std::string name(need_text(file.name, "a file's name"));
        const auto bytes =
            need_array(static_cast<const char*>(file.bytes), file.size, "a file's bytes", limits::file_bytes);
        value_of(sources.add_bytes(name, {bytes.begin(), bytes.end()}, table));
    }
    value_of(sources.add_all({.definitions = paths_of(given.definitions),
                              .names = paths_of(given.names),
                              .rules = paths_of(given.rules)}));
    return sources;
}

void select(const formats::Sources& sources, std::span<RiposteWanted> given, RiposteContent& into) {
    const auto wanted = list_of(given, [](const RiposteWanted& one) {
        return formats::Wanted{std::string(find_table(one.table).name),
                               std::string(need_text(one.row, "row"))};
    });
    const formats::Selection selection = value_of(sources.select(wanted, into.warnings));
    into.content = selection.catalog.content();
    std::ranges::copy(selection.catalog.warnings(), std::back_inserter(into.warnings));
    for (std::size_t i = 0; i < given.size(); ++i) {
        given[i].id = selection.ids[i];
    }
}

} // namespace

const std::vector<Table>& tables() {
    static const std::vector<Table> all = make_tables();
    return all;
}

void refuse_name(std::string_view what, std::string_view name, std::span<const std::string_view> names) {
    refuse(RIPOSTE_ERROR_NOT_FOUND,
           {"", "there is no " + std::string(what) + " '" + std::string(name) + "'", suggest(name, names)});
}

OpenRow::OpenRow(const RiposteRow& given)
    : owner(use(given.content)), table(tables()[given.table % tables().size()]) {
    if (given.table >= tables().size() || given.index >= table.size(owner.content)) {
        refuse(RIPOSTE_ERROR_NOT_FOUND, {"", "the table has no row at index " + std::to_string(given.index)});
    }
    row = table.row(owner.content, given.index);
}

std::string OpenRow::place() const {
    const struct {
        DefId id;
        std::string name;
    } named{row.id, row.name};
    return table.add ? row_place(table.name, named) : std::string(table.name);
}

} // namespace riposte::c

using namespace riposte;
using namespace riposte::c;

RiposteStatus riposte_content_create(RiposteContent** content) {
    return create(__func__, content, [] { return std::make_unique<RiposteContent>(); });
}

RiposteStatus riposte_content_load(const RiposteSources* sources, RiposteContent** content) {
    return create(__func__, content, [&] {
        const RiposteSources& given = need(sources, "sources");
        auto loaded = std::make_unique<RiposteContent>();
        if (given.wanted_count > 0) {
            select(stack(given), need_array(given.wanted, given.wanted_count, "wanted"), *loaded);
        } else {
            loaded->content = value_of(stack(given).content(loaded->warnings));
        }
        return loaded;
    });
}

RiposteStatus riposte_content_destroy(RiposteContent* content) {
    return destroy(__func__, content);
}

RiposteStatus riposte_row_add(RiposteContent* content, const char* table, RiposteDefId id, const char* name,
                              RiposteRow* row) {
    return call(__func__, [&] {
        Content& rows = use(content).content;
        RiposteRow& output = need(row, "row");
        const Table& found = find_table(table);
        const char* row_name = name != nullptr ? name : "";
        if (!found.add) {
            refuse(RIPOSTE_ERROR_INVALID, {table, "it has only one row", "use riposte_row_find"});
        }
        if (id == no_def && *row_name == '\0') {
            refuse(RIPOSTE_ERROR_INVALID, {table, "the row has neither an id nor a name", "give it one"});
        }
        found.add(rows, id != no_def ? id : id_from_name(row_name), row_name);
        output = row_at(content, found, found.size(rows) - 1);
    });
}

RiposteStatus riposte_row_find(RiposteContent* content, const char* table, const char* id_or_name,
                               RiposteRow* row) {
    return call(__func__, [&] {
        const Table& found = find_table(table);
        need(row, "row") = row_at(content, found, find_row(use(content).content, found, id_or_name));
    });
}

RiposteStatus riposte_row_count(RiposteContent* content, const char* table, size_t* count) {
    return call(__func__, [&] { need(count, "count") = find_table(table).size(use(content).content); });
}

RiposteStatus riposte_row_at(RiposteContent* content, const char* table, size_t index, RiposteRow* row) {
    return call(__func__, [&] {
        const RiposteRow found = row_at(content, find_table(table), std::min<size_t>(index, UINT32_MAX));
        const OpenRow checked(found);
        need(row, "row") = found;
    });
}

RiposteStatus riposte_row_identity(RiposteRow row, RiposteDefId* id, const char** name) {
    return call(__func__, [&] {
        const AnyRow found = OpenRow(row).row;
        give(id, found.id == no_def && *found.name != '\0' ? id_from_name(found.name) : found.id);
        give(name, found.name);
    });
}

RiposteStatus riposte_row_add_image(RiposteRow row, const RiposteImage* image) {
    return call(__func__, [&] {
        const OpenRow sheet(row);
        const auto [width, height, texels] = need(image, "image");
        if (sheet.table.name != "sprite_sheet") {
            refuse(RIPOSTE_ERROR_INVALID, {sheet.place(), "only a sprite_sheet has images"});
        }
        if (std::min(width, height) == 0 || std::max(width, height) > limits::image_side) {
            refuse(RIPOSTE_ERROR_INVALID, {sheet.place(), "a side of the image is out of range",
                                           "use 1 to " + std::to_string(limits::image_side) + " texels"});
        }
        const auto bytes = need_array(texels, std::size_t{4} * width * height, "texels");
        static_cast<SpriteSheetDef*>(sheet.row.def)
            ->images.push_back({width, height, {bytes.begin(), bytes.end()}});
    });
}

RiposteStatus riposte_bake(RiposteContent* content, RiposteCatalog** catalog) {
    return create(__func__, catalog, [&] {
        const RiposteContent& source = use(content);
        auto baked = std::make_unique<RiposteCatalog>(RiposteCatalog{value_of(bake(source.content))});
        std::vector<std::string> warnings;
        for (const auto problems : {std::span(source.warnings), baked->catalog.warnings()}) {
            std::ranges::transform(problems, std::back_inserter(warnings), &Problem::text);
        }
        baked->warnings.hold(std::move(warnings));
        return baked;
    });
}

RiposteStatus riposte_catalog_destroy(RiposteCatalog* catalog) {
    return destroy(__func__, catalog);
}

RiposteStatus riposte_catalog_find(RiposteCatalog* catalog, const char* table, const char* id_or_name,
                                   RiposteDefId* id) {
    return call(__func__, [&] {
        const Content& content = use(catalog).catalog.content();
        const Table& found = find_table(table);
        need(id, "id") = found.row(content, find_row(content, found, id_or_name)).id;
    });
}

RiposteStatus riposte_catalog_name(RiposteCatalog* catalog, const char* table, RiposteDefId id,
                                   const char** name) {
    return call(__func__, [&] {
        const Content& content = use(catalog).catalog.content();
        const Table& found = find_table(table);
        const auto indices = std::views::iota(0U, static_cast<unsigned>(found.size(content)));
        const auto id_at = [&](unsigned index) { return found.row(content, index).id; };
        const auto index = std::ranges::lower_bound(indices, id, {}, id_at);
        if (index == indices.end() || id_at(*index) != id) {
            refuse_name(found.name, std::to_string(id), {});
        }
        need(name, "name") = found.row(content, *index).name;
    });
}

RiposteStatus riposte_catalog_warnings(RiposteCatalog* catalog, const char* const** warnings, size_t* count) {
    return call(__func__, [&] { ArrayOutput(warnings, count).give(use(catalog).warnings.pointers); });
}

RiposteStatus riposte_catalog_hash(RiposteCatalog* catalog, uint64_t* hash) {
    return call(__func__, [&] { need(hash, "hash") = use(catalog).catalog.hash(); });
}

RiposteStatus riposte_catalog_content(RiposteCatalog* catalog, RiposteContent** content) {
    return create(__func__, content, [&] {
        return std::make_unique<RiposteContent>(RiposteContent{use(catalog).catalog.content()});
    });
}
