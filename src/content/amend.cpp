// A few rows are baked alone, with stand-ins for those that they refer to, and laid over the rest.
// Whatever that cannot settle goes to a whole bake, which also words every error.

#include "content/catalog_data.hpp"
#include "content/digest.hpp"
#include "content/references.hpp"

#include <set>

namespace riposte {
namespace {

template <class Def> DefId id_of(const Def& row) {
    return row.id == no_def ? id_from_name(row.name) : row.id;
}

/// Such a row needs no index of names.
template <class Def> bool is_found_by_id(const Def& row) {
    return row.name.empty() || id_of(row) == id_from_name(row.name);
}

/// Calls `visit(key)` for each reference of baked rows to an amendable table.
template <class Def, class Visit> void for_each_use(std::span<const Def> rows, Visit visit) {
    for_each_reference("", rows, [&](const Ref& ref, std::string_view refers_to, const RefPlace& /*place*/) {
        if (ref.id != no_def && is_amendable(refers_to)) {
            visit(packed({refers_to, ref.id}));
        }
    });
}

std::unordered_map<std::uint64_t, Uses> count_uses(const Content& content) {
    std::unordered_map<std::uint64_t, Uses> all;
    for_each_table(content, [&](std::string_view table, const auto& rows) {
        for_each_use(std::span(rows), [&](std::uint64_t key) {
            ++all[key].count;
            all[key].are_by_other_tables |= !is_amendable(table);
        });
    });
    return all;
}

class Amender {
public:
    explicit Amender(Catalog::Data& data)
        : data_(data), base_(data.baked->content), made_(*data.amendments) {}

    /// False if it takes a whole bake.
    bool amend(const Content& rows, std::span<const RowAddress> removed) {
        for (const RowAddress& key : removed) {
            is_quick_ = is_quick_ && is_amendable(key.table);
            with_table(key.table, [&](const auto& baked) { remove(key, baked); });
        }
        for_each_table(rows, [&](std::string_view table, const auto& some) {
            is_quick_ = is_quick_ && (some.empty() || is_amendable(table));
        });
        for_each_amendable_table(rows, [&](std::string_view table, const auto& some) { admit(table, some); });
        if (is_quick_ && !new_.empty()) {
            bake_and_put(rows);
        }
        return is_quick_ &&
               std::ranges::none_of(removed, [&](const RowAddress& key) { return is_missed(key); });
    }

private:
    template <class Visit> void with_table(std::string_view wanted, Visit visit) const {
        for_each_amendable_table(base_, [&](std::string_view table, const auto& rows) {
            if (table == wanted) {
                visit(rows);
            }
        });
    }

    template <class Def> [[nodiscard]] const std::vector<Def>& baked_table() const {
        return *std::get<const std::vector<Def>*>(
            std::tuple(&base_.bullets, &base_.attacks, &base_.patterns, &base_.areas, &base_.sprite_sheets));
    }

    [[nodiscard]] Uses baked_uses(RowAddress key) const {
        const auto& all = data_.baked->uses.get([&] { return count_uses(base_); });
        const auto found = all.find(packed(key));
        return found != all.end() ? found->second : Uses{};
    }

    [[nodiscard]] bool is_missed(RowAddress removed) const {
        const std::int64_t* more = made_.uses.find(packed(removed));
        return !new_.contains(removed) && baked_uses(removed).count + (more != nullptr ? *more : 0) > 0;
    }

    /// Enters a row into the sums, or with `sign` negative takes it out of them.
    template <class Def> void count(std::string_view table, const Def& row, std::int64_t sign) {
        if constexpr (!std::is_same_v<Def, SpriteSheetDef>) {
            made_.hash += static_cast<std::uint64_t>(sign) * digest_of(table, row);
        }
        for_each_use(std::span<const Def>(&row, 1), [&](std::uint64_t key) {
            const std::int64_t* before = made_.uses.find(key);
            const std::int64_t after = (before != nullptr ? *before : 0) + sign;
            after != 0 ? made_.uses.set(key, after) : made_.uses.erase(key);
        });
    }

    /// Fighters point into their attacks, and particles into their sheets.
    void expect_unpinned(RowAddress key) {
        const bool may_be = key.table == "attack" || key.table == "sprite_sheet";
        is_quick_ = is_quick_ && !(may_be && baked_uses(key).are_by_other_tables);
    }

    template <class Def> void remove(RowAddress key, const std::vector<Def>& baked) {
        if (const Def* row = data_.row(key.table, baked, key.id)) {
            is_quick_ = is_quick_ && is_found_by_id(*row);
            expect_unpinned(key);
            count(key.table, *row, -1);
            find_by_id(baked, key.id) != nullptr ? made_.rows.set(packed(key), nullptr)
                                                 : made_.rows.erase(packed(key));
        }
    }

    template <class Def> void admit(std::string_view table, const std::vector<Def>& rows) {
        for (const Def& row : rows) {
            const Def* old = data_.row(table, baked_table<Def>(), id_of(row));
            is_quick_ = is_quick_ && new_.insert({table, id_of(row)}).second &&
                        (old != nullptr ? same_name(old->name, row.name) : is_found_by_id(row));
            expect_unpinned({table, id_of(row)});
        }
    }

    /// False if there is no such row.
    template <class Def>
    bool stand_in(std::string_view table, const std::vector<Def>& baked, const Ref& ref,
                  std::vector<Def>& few) {
        const Def* row =
            ref.id == no_def ? data_.named(table, baked, ref.name) : data_.row(table, baked, ref.id);
        if (row != nullptr && !new_.contains({table, row->id}) &&
            standing_in_.insert({table, row->id}).second) {
            few.push_back({.id = row->id, .name = row->name});
        }
        return row != nullptr || new_.contains({table, ref.id});
    }

    void stand_in(const Ref& ref, std::string_view table, Content& few) {
        bool is_found = true;
        if (table == "bullet") {
            is_found = stand_in(table, base_.bullets, ref, few.bullets);
        } else if (table == "pattern") {
            is_found = stand_in(table, base_.patterns, ref, few.patterns);
        } else if (table == "sprite_sheet") {
            is_found = stand_in(table, base_.sprite_sheets, ref, few.sprite_sheets);
        } else if (table == "attack") {
            is_found = stand_in(table, base_.attacks, ref, few.attacks) ||
                       stand_in("npc_attack", base_.npc_attacks, ref, few.npc_attacks);
        } else if (table == "status" || table == "effect") { // An effect may be the host's own.
            is_found = stand_in("status", base_.statuses, ref, few.statuses) || table == "effect";
        }
        is_quick_ = is_quick_ && (is_found || ref.id == no_def); // The bake refuses a name that is missing.
    }

    void bake_and_put(const Content& rows) {
        Content few = rows;
        few.rules = {};
        for_each_amendable_table(rows, [&](std::string_view table, const auto& some) {
            for_each_reference(
                table, std::span(some),
                [&](const Ref& ref, std::string_view to, const RefPlace&) { stand_in(ref, to, few); });
        });
        const Result<Catalog> baked = bake(std::move(few));
        is_quick_ = is_quick_ && baked;
        if (is_quick_) {
            for_each_amendable_table(baked->content(), [&](std::string_view table, const auto& some) {
                for (const auto& row : some) {
                    if (new_.contains({table, row.id})) {
                        put(table, row, *baked);
                    }
                }
            });
        }
    }

    template <class Def> void put(std::string_view table, const Def& row, const Catalog& few) {
        if (const Def* old = data_.row(table, baked_table<Def>(), row.id)) {
            count(table, *old, -1);
        }
        count(table, row, 1);
        const auto made = std::make_shared<AmendedRow>(AmendedRow{row});
        if constexpr (std::is_same_v<Def, PatternDef>) {
            made->outline = Catalog::Compiled::outline(few, row.id);
        } else if constexpr (std::is_same_v<Def, BulletDef>) {
            if (const Course* course = Catalog::Compiled::course(few, row.id)) {
                made->course = *course;
            }
        }
        made_.rows.set(packed({table, row.id}), made);
    }

    const Catalog::Data& data_;
    const Content& base_;
    Amendments& made_;
    std::set<RowAddress> new_;
    std::set<RowAddress> standing_in_;
    bool is_quick_ = true;
};

Content merged(Content content, const Content& rows, std::span<const RowAddress> removed) {
    const std::set<RowAddress> gone(removed.begin(), removed.end());
    std::map<std::string_view, const void*> tables;
    for_each_table(rows, [&](std::string_view table, const auto& some) { tables[table] = &some; });
    for_each_table(content, [&]<class Def>(std::string_view table, std::vector<Def>& all) {
        const auto& some = *static_cast<const std::vector<Def>*>(tables[table]);
        std::map<DefId, const Def*> by_id;
        for (const Def& row : some) {
            by_id.emplace(id_of(row), &row);
        }
        std::erase_if(all, [&](const Def& old) {
            // Two names that make one id are for the bake to refuse.
            const auto heir = by_id.find(old.id);
            return gone.contains({table, old.id}) ||
                   (heir != by_id.end() &&
                    (heir->second->id != no_def || same_name(heir->second->name, old.name)));
        });
        all.insert(all.end(), some.begin(), some.end());
    });
    return content;
}

} // namespace

Result<Catalog> amend(const Catalog& catalog, const Content& rows, std::span<const RowAddress> removed) {
    const auto data = std::make_shared<Catalog::Data>(catalog.data_->baked);
    data->amendments = catalog.data_->amendments.value_or(Amendments{});
    if (Amender(*data).amend(rows, removed)) {
        return Catalog(data);
    }
    return bake(merged(catalog.content(), rows, removed));
}

} // namespace riposte
