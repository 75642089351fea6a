#pragma once

#include <riposte/content.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace riposte {

struct Inspection;

/// A row, with its table as `for_each_table` names it.
struct RowAddress {
    std::string_view table;
    DefId id = no_def;

    auto operator<=>(const RowAddress&) const = default;
};

/// Checked, immutable content. Copies share their data, so any number of worlds and threads can use one.
class Catalog {
public:
    /// Every table is sorted by id. Each `Ref` holds an id, or `no_def` where its row is missing.
    /// After `amend` the first call copies it all.
    [[nodiscard]] const Content& content() const;
    /// The content as it was last baked whole. Only the five tables that are quick to `amend` can be behind.
    [[nodiscard]] const Content& base() const;
    [[nodiscard]] const Rules& rules() const { return base().rules; }

    /// Missing rows, repeated ids and cycles: faults that shipped games have too. They are those of `base`.
    [[nodiscard]] std::span<const Problem> warnings() const;

    /// Null if there is no such row.
    [[nodiscard]] const BulletDef* bullet(DefId id) const;
    [[nodiscard]] const AttackDef* attack(DefId id, Side side) const;

    /// For the tables from `Content::statuses` on, as in `row<WeaponDef>(id)`.
    template <class Def> [[nodiscard]] const Def* row(DefId id) const {
        if constexpr (std::is_same_v<Def, BulletDef> || std::is_same_v<Def, PatternDef> ||
                      std::is_same_v<Def, AreaDef> || std::is_same_v<Def, SpriteSheetDef>) {
            return amendable_row<Def>(id);
        }
        const std::vector<Def>& rows = *table<Def>().second;
        const auto found = std::ranges::lower_bound(rows, id, {}, &Def::id);
        return found != rows.end() && found->id == id ? &*found : nullptr;
    }

    /// Look up an id in digits or a name. The error suggests the nearest names.
    [[nodiscard]] Result<DefId> find_bullet(std::string_view id_or_name) const;
    [[nodiscard]] Result<ActionDef> find_spell(std::string_view id_or_name) const;
    [[nodiscard]] Result<ActionDef> find_item(std::string_view id_or_name) const;
    [[nodiscard]] Result<ActionDef> find_behavior(std::string_view id_or_name) const;
    template <class Def> [[nodiscard]] Result<const Def*> find(std::string_view id_or_name) const {
        return find_id(table<Def>().first, id_or_name).map([this](DefId id) { return row<Def>(id); });
    }

    /// A digest of everything that can affect play.
    [[nodiscard]] std::uint64_t hash() const;

    /// The rows that have come, gone or been replaced. None unless the two have one `base`.
    [[nodiscard]] std::optional<std::vector<RowAddress>> changes_since(const Catalog& other) const;

    // Only the runtime can read these.
    struct Compiled; ///< What baking made of equations, paths and outlines.
    struct Data;

private:
    explicit Catalog(std::shared_ptr<const Data> data);
    friend Result<Catalog> bake(Content content);
    friend Result<Catalog> amend(const Catalog& catalog, const Content& rows,
                                 std::span<const RowAddress> removed);
    friend Inspection inspect(Content content);

    template <class Def> [[nodiscard]] const Def* amendable_row(DefId id) const;
    [[nodiscard]] Result<DefId> find_id(std::string_view table, std::string_view id_or_name) const;
    template <class Def> [[nodiscard]] auto table() const {
        std::pair<std::string_view, const std::vector<Def>*> found;
        for_each_table(base(), [&]<class Row>(std::string_view name, const std::vector<Row>& rows) {
            if constexpr (std::is_same_v<Row, Def>) {
                found = {name, &rows};
            }
        });
        return found;
    }

    std::shared_ptr<const Data> data_;
};

/// Checks every field and resolves references. Of rows with one id, the first counts.
/// A name that no row has is an error; an id that no row has is a warning.
[[nodiscard]] Result<Catalog> bake(Content content);

/// A bake of the catalog's content without the `removed`, and with `rows` added or in place of those that
/// have their ids. The rules stay.
///
/// For bullets, attacks, patterns, areas and sprite sheets it costs only those rows, and so does giving the
/// result to a world. It bakes everything for other tables, for an attack or a sheet that those use, for a
/// fault or a missing row, and when a name comes or goes that has an id other than `id_from_name` gives.
[[nodiscard]] Result<Catalog> amend(const Catalog& catalog, const Content& rows,
                                    std::span<const RowAddress> removed = {});

struct Inspection {
    Content content; ///< Sorted and resolved as a catalog's is, with defaults in place of invalid values.
    std::vector<Problem> errors;
    std::vector<Problem> warnings;
};

/// Checks as `bake` does, but goes on after an error, for tools that list them all.
[[nodiscard]] Inspection inspect(Content content);

} // namespace riposte
