#include "model/tables.hpp"

#include "output/words.hpp"

#include <riposte/formats/listing.hpp>

#include <charconv>
#include <map>
#include <ranges>
#include <set>

namespace riposte::studio {
namespace {

constexpr auto large_tables =
    std::to_array<std::string_view>({"bullet", "attack", "npc_attack", "spell", "item", "behavior"});
constexpr std::int64_t behaviors_in_block = 1000;

template <class Def> class TableOf final : public Table {
public:
    TableOf(std::string_view table, std::span<Def> rows) : rows_(rows) {
        name = table;
        for (const Field<Def>& field : riposte::fields<Def>()) {
            fields.push_back(&field);
        }
    }

    [[nodiscard]] std::size_t size() const override { return rows_.size(); }
    [[nodiscard]] DefId id([[maybe_unused]] std::size_t row) const override {
        if constexpr (std::is_same_v<Def, Rules>) {
            return id_from_name(name);
        } else {
            return rows_[row].id;
        }
    }
    [[nodiscard]] std::string_view row_name([[maybe_unused]] std::size_t row) const override {
        if constexpr (std::is_same_v<Def, Rules>) {
            return name;
        } else {
            return rows_[row].name;
        }
    }
    [[nodiscard]] FieldValue get(std::size_t row, std::size_t field) const override {
        return at(field).get(rows_[row]);
    }
    void set(std::size_t row, std::size_t field, const FieldValue& value) override {
        at(field).set(rows_[row], value);
    }
    [[nodiscard]] FieldValue usual(std::size_t field) const override {
        static const Def defaults;
        return at(field).get(defaults);
    }

    [[nodiscard]] const Def& def(std::size_t row) const { return rows_[row]; }

private:
    [[nodiscard]] const Field<Def>& at(std::size_t field) const {
        return *static_cast<const Field<Def>*>(fields[field]);
    }

    std::span<Def> rows_;
};

std::vector<std::unique_ptr<Table>> tables_of(Content& content) {
    std::vector<std::unique_ptr<Table>> tables;
    for_each_table(content, [&]<class Def>(std::string_view name, std::vector<Def>& rows) {
        tables.push_back(std::make_unique<TableOf<Def>>(name, std::span(rows)));
    });
    tables.push_back(std::make_unique<TableOf<Rules>>("rules", std::span(&content.rules, 1)));
    return tables;
}

/// With an empty `table`, whether it refers to anything.
bool may_refer(const FieldInfo& field, std::string_view table) {
    if (field.record != nullptr) {
        return std::ranges::any_of(field.record().fields,
                                   [&](const FieldInfo& inner) { return may_refer(inner, table); });
    }
    return !field.refers_to.empty() &&
           (table.empty() || table_behind(field) == (table == "npc_attack" ? "attack" : table));
}

using RefVisit = std::function<void(const FieldInfo&, Ref&)>;

void visit_refs(const FieldInfo& field, FieldValue& value, const RefVisit& visit) {
    if (auto* records = std::get_if<std::vector<Record>>(&value)) {
        for (Record& record : *records) {
            for (std::size_t i = 0; i < record.values.size(); ++i) {
                visit_refs(field.record().fields[i], record.values[i], visit);
            }
        }
    } else if (auto* refs = std::get_if<std::vector<Ref>>(&value)) {
        for (Ref& ref : *refs) {
            visit(field, ref);
        }
    } else if (auto* ref = std::get_if<Ref>(&value); ref != nullptr && *ref) {
        visit(field, *ref);
    }
}

/// Calls `visit(table, row, field)` for each field of each row that may refer to `target`.
template <class Visit>
void for_each_referrer(std::span<const std::unique_ptr<Table>> tables, std::string_view target, Visit visit) {
    for (const auto& table : tables) {
        for (std::size_t field = 0; field < table->fields.size(); ++field) {
            const std::size_t rows = may_refer(*table->fields[field], target) ? table->size() : 0;
            for (std::size_t row = 0; row < rows; ++row) {
                visit(*table, row, field);
            }
        }
    }
}

void add_once(std::vector<Link>& links, const Link& link) {
    if (links.empty() || links.back().row != link.row || links.back().field != link.field) {
        links.push_back(link);
    }
}

/// A window's judge picks among them by number, so no reference leads there.
void add_behaviors(const Content& content, std::span<const std::int32_t> blocks, std::vector<RowKey>& rows) {
    for (const std::int32_t block : blocks) {
        for (auto row = std::ranges::lower_bound(content.behaviors, block, {}, &ActionDef::id);
             row != content.behaviors.end() && row->id < block + behaviors_in_block; ++row) {
            rows.push_back({"behavior", row->id});
        }
    }
}

/// Takes from `game_rows` those that `rows` has, and notes the new ids of the rows that make way.
template <class Def>
void make_room(std::string_view table, std::vector<Def>& rows, std::vector<Def>& game_rows,
               std::map<RowKey, DefId>& moved) {
    std::map<DefId, std::size_t> own;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        own.emplace(rows[row].id, row);
    }
    std::erase_if(game_rows, [&](const Def& row) {
        const auto same_id = own.find(row.id);
        if (same_id == own.end()) {
            return row.id == no_def;
        }
        Def& other = rows[same_id->second];
        const bool is_same_row = other.name == row.name || other.name.empty();
        if (!is_same_row) {
            moved[{table, row.id}] = other.id = id_from_name(other.name);
        }
        return is_same_row;
    });
}

void follow_moves(Content& content, const std::map<RowKey, DefId>& moved) {
    for_each_referrer(tables_of(content), "", [&](Table& table, std::size_t row, std::size_t field) {
        FieldValue value = table.get(row, field);
        visit_refs(*table.fields[field], value, [&](const FieldInfo& inner, Ref& ref) {
            const auto found = moved.find({table_behind(inner), ref.id});
            ref.id = found != moved.end() ? found->second : ref.id;
        });
        table.set(row, field, value);
    });
}

bool is_large(std::string_view table) {
    return std::ranges::count(large_tables, table) != 0;
}

} // namespace

std::string_view table_behind(const FieldInfo& field) {
    return field.refers_to == "cue" ? "effect" : formats::referred_table(field);
}

std::optional<std::size_t> Table::find(DefId wanted) const {
    const auto rows = std::views::iota(0U, static_cast<unsigned>(size()));
    const auto found = std::ranges::lower_bound(rows, wanted, {}, [&](std::size_t row) { return id(row); });
    return found != rows.end() && id(*found) == wanted ? std::optional<std::size_t>(*found) : std::nullopt;
}

std::optional<std::size_t> Table::find(std::string_view id_or_name) const {
    DefId number = 0;
    if (const auto [end, error] = std::from_chars(id_or_name.begin(), id_or_name.end(), number);
        error == std::errc{} && end == id_or_name.end()) {
        return find(number);
    }
    std::optional<std::size_t> found = find(id_from_name(id_or_name));
    for (std::size_t row = 0; !found && row < size(); ++row) {
        found = same_name(row_name(row), id_or_name) ? std::optional(row) : std::nullopt;
    }
    return found;
}

std::size_t Table::field_named(std::string_view field) const {
    return std::ranges::find(fields, field, &FieldInfo::name) - fields.begin();
}

Tables::Tables(Content content)
    : content_(std::make_unique<Content>(std::move(content))), tables_(tables_of(*content_)) {}

Table& Tables::operator[](std::string_view table) const {
    return *tables_.at(std::ranges::find(tables_, table, &Table::name) - tables_.begin());
}

bool Tables::has(RowKey row) const {
    return std::ranges::count(tables_, row.table, &Table::name) != 0 && (*this)[row.table].find(row.id);
}

std::string_view Tables::name_of(RowKey row) const {
    const Table& table = (*this)[row.table];
    return table.row_name(table.find(row.id).value());
}

FieldValue Tables::get(FieldKey key) const {
    const Table& table = (*this)[key.row.table];
    return table.get(table.find(key.row.id).value(), key.field);
}

void Tables::set(FieldKey key, const FieldValue& value) { // NOLINT(readability-make-member-function-const)
    Table& table = (*this)[key.row.table];
    table.set(table.find(key.row.id).value(), key.field, value);
}

std::string Tables::label(RowKey row) const {
    return cli::label(row.id, has(row) ? name_of(row) : "");
}

Ref Tables::ref_to(RowKey row) const {
    Ref ref(row.id);
    if (const std::string_view name = name_of(row); !name.empty() && id_from_name(name) == row.id) {
        ref.name = name;
    }
    return ref;
}

std::string Tables::mention_of(RowKey row) const {
    const Ref ref = ref_to(row);
    return ref.name.empty() ? std::to_string(ref.id) : ref.name;
}

std::vector<RowKey> Tables::targets(const FieldInfo& field, const Ref& ref) const {
    std::vector<RowKey> rows{{table_behind(field), ref.id}};
    if (field.refers_to == "attack") {
        rows.push_back({"npc_attack", ref.id});
    } else if (field.refers_to == "cue" && !has(rows[0]) && !ref.name.empty()) {
        const Table& effects = (*this)["effect"];
        const std::optional<std::size_t> named = effects.find(ref.name);
        rows[0].id = named ? effects.id(*named) : no_def;
    }
    std::erase_if(rows, [&](RowKey row) { return !has(row); });
    return rows;
}

std::vector<Link> Tables::links_from(RowKey row) const {
    std::vector<Link> links;
    const Table& table = (*this)[row.table];
    for (std::size_t field = 0; field < table.fields.size(); ++field) {
        FieldValue value = may_refer(*table.fields[field], "") ? get({row, field}) : FieldValue();
        visit_refs(*table.fields[field], value, [&](const FieldInfo& inner, const Ref& ref) {
            for (const RowKey target : targets(inner, ref)) {
                add_once(links, {target, table.fields[field]->name});
            }
        });
    }
    return links;
}

std::vector<Link> Tables::links_to(RowKey target) const {
    std::vector<Link> links;
    for_each_referrer(tables_, target.table, [&](const Table& table, std::size_t row, std::size_t field) {
        FieldValue value = table.get(row, field);
        visit_refs(*table.fields[field], value, [&](const FieldInfo& inner, const Ref& ref) {
            if ((ref.id == target.id || !ref.name.empty()) &&
                std::ranges::count(targets(inner, ref), target) != 0) {
                add_once(links, {{table.name, table.id(row)}, table.fields[field]->name});
            }
        });
    });
    return links;
}

Content Tables::needed_by(std::vector<RowKey> roots) const {
    for (const auto& table : tables_) {
        for (std::size_t row = 0; !is_large(table->name) && row < table->size(); ++row) {
            roots.push_back({table->name, table->id(row)});
        }
    }
    for (const WeaponDef& weapon : content_->weapons) {
        add_behaviors(*content_, weapon.behaviors, roots);
    }
    for (const FighterDef& fighter : content_->fighters) {
        add_behaviors(*content_, fighter.behaviors, roots);
    }
    std::map<std::string_view, std::set<std::size_t>> kept;
    while (!roots.empty()) {
        const RowKey row = roots.back();
        roots.pop_back();
        if (has(row) && kept[row.table].insert(*(*this)[row.table].find(row.id)).second) {
            std::ranges::transform(links_from(row), std::back_inserter(roots), &Link::row);
        }
    }
    Content needed{.rules = content_->rules};
    for_each_table(needed, [&]<class Def>(std::string_view name, std::vector<Def>& rows) {
        const auto& table = static_cast<const TableOf<Def>&>((*this)[name]);
        for (const std::size_t row : kept[name]) {
            rows.push_back(table.def(row));
        }
    });
    return needed;
}

std::vector<FieldKey> Tables::differences(const Tables& other) const {
    std::vector<FieldKey> keys;
    for (const auto& table : tables_) {
        const Table& theirs = other[table->name];
        for (std::size_t row = 0; row < table->size(); ++row) {
            const std::optional<std::size_t> their_row = theirs.find(table->id(row));
            for (std::size_t field = 0; their_row && field < table->fields.size(); ++field) {
                if (table->get(row, field) != theirs.get(*their_row, field)) {
                    keys.push_back({{table->name, table->id(row)}, field});
                }
            }
        }
    }
    return keys;
}

void add_game_rows(Content& content, Content game) {
    const auto for_each_pair = [&](const auto& visit) {
        visit("bullet", content.bullets, game.bullets);
        visit("attack", content.attacks, game.attacks);
        visit("npc_attack", content.npc_attacks, game.npc_attacks);
        visit("spell", content.spells, game.spells);
        visit("item", content.items, game.items);
        visit("behavior", content.behaviors, game.behaviors);
    };
    std::map<RowKey, DefId> moved;
    for_each_pair([&](std::string_view table, auto& rows, auto& game_rows) {
        make_room(table, rows, game_rows, moved);
    });
    if (!moved.empty()) {
        follow_moves(content, moved);
    }
    for_each_pair([](std::string_view /*table*/, auto& rows, auto& game_rows) {
        std::ranges::move(game_rows, std::back_inserter(rows));
    });
}

} // namespace riposte::studio
