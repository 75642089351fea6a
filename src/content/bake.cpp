#include "content/catalog_data.hpp"
#include "content/cycles.hpp"
#include "content/lookup.hpp"
#include "content/names.hpp"

#include <riposte/fields.hpp>
#include <riposte/limits.hpp>

#include <map>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace riposte {
namespace {

template <class Def, class Place> Result<> check_fields(const Def& def, Place place) {
    for (const Field<Def>& field : fields<Def>()) {
        if (const Result<> checked = field.check(field.get(def)); !checked) {
            return fail(place() + ", " + std::string(field.name), checked.error().cause, checked.error().fix);
        }
    }
    return {};
}

template <class Def> Result<> check_rows(std::string_view table, std::vector<Def>& rows) {
    if (rows.size() > limits::table_rows) {
        return fail(std::string(table), "the table has " + std::to_string(rows.size()) + " rows",
                    "keep at most " + std::to_string(limits::table_rows));
    }
    for (Def& row : rows) {
        if (row.id == no_def) {
            if (row.name.empty()) {
                return fail(std::string(table) + " at index " + std::to_string(&row - rows.data()),
                            "it has neither an id nor a name", "give it one");
            }
            row.id = id_from_name(row.name);
        }
        if (Result<> checked = check_fields(row, [&] { return row_place(table, row); }); !checked) {
            return checked;
        }
    }
    return {};
}

/// Sorts by id and keeps the first row of each id.
template <class Def>
Result<> sort_rows(std::string_view table, std::vector<Def>& rows, std::vector<Problem>& warnings) {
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
            return fail(row_place(table, row), "its name makes the id of '" + sorted.back().name + "'",
                        "give one of them an id");
        } else {
            warnings.push_back({row_place(table, row), "the id is used twice", "the first row counts"});
        }
    }
    rows = std::move(sorted);
    return {};
}

/// Turns references into ids.
class Resolver {
public:
    Resolver(const Content& content, std::vector<Problem>& warnings) : warnings_(warnings) {
        add(tables_["bullet"], content.bullets);
        add(tables_["attack"], content.attacks);
        add(tables_["attack"], content.npc_attacks);
    }

    template <class Def> void resolve_rows(std::string_view table, std::vector<Def>& rows) {
        for (const Field<Def>& field : fields<Def>()) {
            if (field.refers_to.empty()) {
                continue;
            }
            for (Def& row : rows) {
                const auto place = [&] { return row_place(table, row) + ", " + std::string(field.name); };
                FieldValue value = field.get(row);
                auto* one = std::get_if<Ref>(&value);
                for (Ref& ref : one != nullptr ? std::span(one, 1) : std::get<std::vector<Ref>>(value)) {
                    resolve(ref, field.refers_to, place);
                }
                field.set(row, value);
            }
        }
    }

private:
    struct Table {
        std::unordered_set<DefId> ids;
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
            table.ids.insert(row.id);
            table.names.emplace_back(row.name);
            table.named_ids.push_back(row.id);
        }
    }

    template <class Place> void resolve(Ref& ref, std::string_view refers_to, Place place) {
        if (!ref) {
            return;
        }
        const auto found = tables_.find(refers_to);
        if (found == tables_.end()) {
            ref.id = ref.id == no_def ? id_from_name(ref.name) : ref.id;
            return;
        }
        Table& table = found->second;
        const bool by_name = ref.id == no_def;
        const DefId id = by_name ? table.find(ref.name) : ref.id;
        ref.id = table.ids.contains(id) ? id : no_def;
        // A lone Bullet table has no attacks to join, which is no fault of its rows.
        if (ref.id == no_def && (by_name || !table.ids.empty())) {
            const bool suggests = by_name && suggestions_left_-- > 0;
            warnings_.push_back({place(),
                                 "there is no " + std::string(refers_to) + " " +
                                     (by_name ? "'" + ref.name + "'" : std::to_string(id)),
                                 suggests ? suggest(ref.name, table.names) : ""});
        }
    }

    std::map<std::string_view, Table> tables_;
    std::vector<Problem>& warnings_;
    int suggestions_left_ = 20; // Each reads every name of the table.
};

} // namespace

Result<Catalog> bake(Content content) {
    auto data = std::make_shared<Catalog::Data>();
    Result<> checked = check_fields(content.rules, [] { return std::string("rules"); });
    for_each_table(content, [&](std::string_view table, auto& rows) {
        checked = checked.and_then([&] { return check_rows(table, rows); }).and_then([&] {
            return sort_rows(table, rows, data->warnings);
        });
    });
    if (!checked) {
        return tl::unexpected(checked.error());
    }

    Resolver resolver(content, data->warnings);
    for_each_table(content, [&](std::string_view table, auto& rows) { resolver.resolve_rows(table, rows); });
    warn_of_cycles(content.bullets, data->warnings);
    data->content = std::move(content);
    return Catalog(std::move(data));
}

} // namespace riposte
