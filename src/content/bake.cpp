#include "content/catalog_data.hpp"
#include "content/cycles.hpp"
#include "content/effect_checks.hpp"
#include "content/lookup.hpp"
#include "content/melee_checks.hpp"
#include "content/names.hpp"
#include "content/references.hpp"

#include <riposte/fields.hpp>
#include <riposte/limits.hpp>

#include <map>
#include <numeric>
#include <unordered_map>

namespace riposte {
namespace {

using Problems = std::vector<Problem>;

/// An invalid value gives way to the default, so that later checks can go on.
template <class Def, class Place> void check_fields(Def& def, Place place, Problems& errors) {
    for (const Field<Def>& field : fields<Def>()) {
        if (const Result<> checked = field.check(field.get(def)); !checked) {
            errors.push_back({place() + ", " + std::string(field.name) + checked.error().place,
                              checked.error().cause, checked.error().fix});
            field.set(def, field.get(Def{}));
        }
    }
}

template <class Def> void check_rows(std::string_view table, std::vector<Def>& rows, Problems& errors) {
    if (rows.size() > limits::table_rows) {
        errors.push_back({std::string(table), "the table has " + std::to_string(rows.size()) + " rows",
                          "keep at most " + std::to_string(limits::table_rows)});
        rows.clear();
    }
    for (Def& row : rows) {
        if (row.id == no_def) {
            if (row.name.empty()) {
                errors.push_back({std::string(table) + " at index " + std::to_string(&row - rows.data()),
                                  "it has neither an id nor a name", "give it one"});
            }
            row.id = id_from_name(row.name);
        }
        check_fields(row, [&] { return row_place(table, row); }, errors);
    }
}

/// Sorts by id and keeps the first row of each id.
template <class Def>
void sort_rows(std::string_view table, std::vector<Def>& rows, Problems& errors, Problems& warnings) {
    std::vector<std::size_t> order(rows.size()); // Rows are large: move each only once.
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return rows[index].id; });

    std::vector<Def> sorted;
    sorted.reserve(rows.size());
    for (const std::size_t index : order) {
        Def& row = rows[index];
        if (sorted.empty() || sorted.back().id != row.id) {
            sorted.push_back(std::move(row));
        } else if (row.id == id_from_name(row.name) && !same_name(row.name, sorted.back().name)) {
            errors.push_back({row_place(table, row), "its name makes the id of '" + sorted.back().name + "'",
                              "give one of them an id"});
        } else {
            warnings.push_back({row_place(table, row), "the id is used twice", "the first row counts",
                                WarningKind::repeated_id});
        }
    }
    rows = std::move(sorted);
}

/// Turns references into ids.
class Resolver {
public:
    Resolver(const Content& content, Problems& errors, Problems& warnings)
        : errors_(errors), warnings_(warnings) {
        for_each_table(content, [&](std::string_view table, const auto& rows) {
            add(tables_[table == "npc_attack" ? "attack" : table], rows);
        });
    }

    template <class Def> void resolve_rows(std::string_view table, std::vector<Def>& rows) {
        for_each_reference(
            table, std::span(rows),
            [this](Ref& ref, std::string_view to, const RefPlace& place) { resolve(ref, to, place); });
    }

private:
    struct Table {
        std::vector<DefId> ids; // Sorted.
        std::vector<std::string_view> names;
        std::vector<DefId> named_ids;
        std::unordered_map<std::string, DefId> by_name; // Filled on first use: game tables refer by id.

        DefId find(const std::string& name) {
            if (by_name.empty()) {
                for (std::size_t i = 0; i < names.size(); ++i) {
                    by_name.emplace(fold_name(names[i]), named_ids[i]);
                }
            }
            const auto found = by_name.find(fold_name(name));
            return found != by_name.end() ? found->second : no_def;
        }
    };

    template <class Def> static void add(Table& table, const std::vector<Def>& rows) {
        for (const Def& row : rows) {
            table.ids.push_back(row.id);
            table.names.emplace_back(row.name);
            table.named_ids.push_back(row.id);
        }
        std::ranges::inplace_merge(table.ids, table.ids.end() - std::ssize(rows));
    }

    void resolve(Ref& ref, std::string_view refers_to, const RefPlace& place) {
        const bool by_name = ref.id == no_def;
        const bool is_status = refers_to == "effect"; // What a hit does, not a row of the effect table.
        const auto found = tables_.find(refers_to);
        if (is_status || found == tables_.end()) {
            ref.id = by_name && is_status ? tables_["status"].find(ref.name) : ref.id;
            ref.id = ref.id == no_def ? id_from_name(ref.name) : ref.id;
            return;
        }
        Table& table = found->second;
        const DefId id = by_name ? table.find(ref.name) : ref.id;
        ref.id = std::ranges::binary_search(table.ids, id) ? id : no_def;
        if (ref.id == no_def && !by_name) {
            ref.name.clear(); // Else the next bake of this content would look for it.
        }
        if (ref.id == no_def && by_name) {
            constexpr std::size_t most_suggestions = 50; // Each one searches the whole table.
            const std::size_t searched = errors_.size() < most_suggestions ? table.names.size() : 0;
            errors_.push_back(missing(place(), refers_to, ref.name, {table.names.data(), searched}).value());
        } else if (ref.id == no_def && !table.ids.empty()) {
            // A lone Bullet table has no attacks to join, which is no fault of its rows.
            const WarningKind unless_bullet =
                refers_to == "attack" ? WarningKind::missing_attack : WarningKind::missing_row;
            const WarningKind kind = refers_to == "bullet" ? WarningKind::missing_bullet : unless_bullet;
            warnings_.push_back(
                {place(), "there is no " + std::string(refers_to) + " " + std::to_string(id), "", kind});
        }
    }

    std::map<std::string_view, Table> tables_;
    Problems& errors_;
    Problems& warnings_;
};

/// `catalog` shows `baked`, whose content this sorts and resolves. Returns the errors.
Problems prepare(Baked& baked, const Catalog& catalog) {
    Content& content = baked.content;
    Problems& warnings = baked.warnings;
    Problems errors;
    check_fields(content.rules, [] { return std::string("rules"); }, errors);
    for_each_table(content, [&](std::string_view table, auto& rows) {
        check_rows(table, rows, errors);
        sort_rows(table, rows, errors, warnings);
    });
    Resolver resolver(content, errors, warnings);
    for_each_table(content, [&](std::string_view table, auto& rows) { resolver.resolve_rows(table, rows); });
    if (const Result<> checked = check_effects(content, warnings); !checked) {
        errors.push_back(checked.error());
    }
    baked.compiled = compile(content, errors);
    warn_of_cycles(content, warnings);
    check_melee(catalog, errors);
    return errors;
}

} // namespace

Result<Catalog> bake(Content content) {
    const auto baked = std::make_shared<Baked>();
    baked->content = std::move(content);
    const Catalog catalog(std::make_shared<Catalog::Data>(baked));
    const Problems errors = prepare(*baked, catalog);
    return errors.empty() ? Result<Catalog>(catalog) : tl::unexpected(errors.front());
}

Inspection inspect(Content content) {
    const auto baked = std::make_shared<Baked>();
    baked->content = std::move(content);
    Problems errors = prepare(*baked, Catalog(std::make_shared<Catalog::Data>(baked)));
    return {std::move(baked->content), std::move(errors), std::move(baked->warnings)};
}

} // namespace riposte
